package io.github.warptally.metric;

/** The reasons that need no details. */
public enum Obstacle implements Reason {
    NO_OPERATION("No operation ran."),
    NO_KERNEL("No kernel ran."),
    UNIT_UNUSED("The kernels did not use this unit."),
    OVER_FULL("The counters gave more than 100 %."),

    LOOP_NOT_FOUND(
            "The measured loop was not found. Build the benchmark with JMH 1.21 or later, and start its forks with java itself."),
    LATE_THREAD("One thread was still in its set-up when the others began. Raise JMH's timeout with -to."),
    INTERRUPTED("JMH interrupted the iteration. Raise its timeout with -to."),
    DEFERRED("It is counted after the fork, in a JVM that is not timed."),

    INVOCATION_FIXTURE(
            "A Level.Invocation fixture runs between the operations, and sampling cannot tell its work from the benchmark's. Move it to Level.Iteration to get these too."),
    FIXTURES_OF_OTHER_THREADS(
            "One thread's Level.Invocation fixture runs beside another's operation, and the GPU's counters cannot tell them apart. Use one thread."),
    FIXTURE_FOR_EACH_BATCH(
            "In sample mode JMH runs a Level.Invocation fixture once for a whole batch, which the untimed JVM cannot repeat. Use another mode, or a batch size of 1."),
    FIXTURE_WITH_ALL_THREADS(
            "A Level.Invocation fixture runs between the operations, and threads=all cannot leave it out. Move it to Level.Iteration."),

    NEVER_IDLE(
            "The GPU did not fall idle between iterations, so their work cannot be told apart. Look for a kernel that never ends, a thread that keeps launching, or another process."),
    NEW_DEVICE("The benchmark opened another GPU in the middle of the iteration. Give it a warm-up iteration."),
    UNKNOWN_DEVICE(
            "Several GPUs were opened while the fork ran, and this container hides by whom. Name the benchmark's with device=."),
    SAMPLES_LOST(
            "Samples were lost while the recorder could not read them. Leave it a free core, or ask for fewer metrics."),
    COPIES_SHARE_DRAM("Copies to or from the host share DRAM with the kernels. Measure the kernels without them."),
    SAMPLER_SHARES_PCIE("Too little leaves the GPU to tell it from the sampler's own records."),
    ENERGY_TOO_SHORT("The energy counter moves ten times a second, so it needs iterations of 1 s or more."),
    NO_ENERGY_METER("This GPU has no energy meter."),
    ENERGY_UNREAD("NVML failed to read the energy during the iteration."),

    WORK_DIFFERS(
            "It takes several passes, and the benchmark's work differs from one to the next. Make each operation do the same."),
    UNPATCHED(
            "It is counted by patching the kernels, which CUPTI does not do in a graph. Launch them directly to get it."),
    CONSTANT_LOADS(
            "The compiler loads constants with half-precision instructions, and these kernels have too few others to tell them apart."),
    TOO_LITTLE_WRITTEN("Too little is written to tell it from the profiler's own records."),
    MORE_PASSES("CUPTI wanted more passes than it had planned."),
    NO_VALUE("CUPTI gave it no value."),
    OPENCL("The benchmark uses OpenCL, whose work CUPTI can only sample. Use gpu-counters with its default metrics."),
    GRAPHICS_API(
            "The benchmark uses Vulkan or OpenGL, whose work CUPTI can only sample. Use gpu-counters with its default metrics."),
    NO_CONTEXT("The benchmark's threads have no CUDA context, and these counters see only theirs."),
    NO_PAPI_EVENT("PAPI has no event that gives it on this GPU."),

    VIRTUAL_WORKERS(
            "The workers are virtual threads, which have no counters of their own. Count without events=, threads=workers and Level.Invocation fixtures."),
    COUNTERS_HELD("Other events held the processor's counters throughout."),
    THREADS_ENDED(
            "Threads ended during the iteration, and without perf events their work cannot be told from the JVM's own. Open perf events, or use threads=all."),
    TOO_SHORT(
            "What is measured is too short: reading the counters would be over 1 % of it. Use longer operations, or a larger batch."),
    FLOATING_POINT_EVENT("PAPI gives it as a floating-point value, and only counts can be divided by operations.");

    private final String sentence;

    Obstacle(String sentence) {
        this.sentence = sentence;
    }

    @Override
    public String sentence() {
        return sentence;
    }
}
