package io.github.warptally.e2e.figures;

import io.github.warptally.e2e.rig.Jmh;
import io.github.warptally.e2e.rig.Row;
import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Memory, processor time and energy over many iterations and over a long one. */
final class Endurance {
    /** A heap that is resident from the start, so that its growth is not taken for the profiler's. */
    private static final Jmh FIXED_HEAP = Figures.JMH.with("JAVA_TOOL_OPTIONS", "-Xms64m -Xmx64m -XX:+AlwaysPreTouch");

    private static final String WORKLOAD = "Workload -p kernel=fp64 ";

    private Endurance() {}

    static void measure() throws IOException {
        Row bare = FIXED_HEAP.run(WORKLOAD + "-i 2 -r 1s" + Footprint.OPTION).row();
        // The last iteration ends after the benchmark has given up its context.
        double bareMegabytes = bare.values("resident").getFirst();
        double bareAtEnd = bare.values("resident").getLast();
        Figures.printHeader("What", "Measured");

        List<Double> resident = counted("-i 1001 -r 10ms").values("resident");
        Figures.printRow(
                "Memory added to the fork after 10, 250, 500, 750 and 1,000 iterations",
                Stream.of(10, 250, 500, 750, 1000)
                        .map(n -> "%.0f".formatted(resident.get(n - 1) - bareMegabytes))
                        .collect(Collectors.joining(", ", "", " MB")));

        Process meter = new ProcessBuilder(
                        "nvidia-smi", "--query-gpu=power.draw", "--format=csv,noheader,nounits", "-lms", "500")
                .start();
        Row minute = counted("-wi 1 -w 2s -i 1 -r 60s");
        meter.toHandle().destroy();
        List<Double> watts = meter.inputReader().lines().map(Double::valueOf).toList();
        // The measured minute is the last of the run, but for the fork's exit.
        double reference = Figures.interval(watts.subList(watts.size() - 118, watts.size() - 4))[0];
        Figures.printRow(
                "Memory added to the fork after a 60 s iteration",
                "%.0f MB".formatted(minute.mean("resident") - bareAtEnd));
        Figures.printRow("Dispatches for each operation in it", minute.mean("gpu.dispatches"));
        Figures.printRow(
                "Processor time added to the fork",
                "%.2f cores"
                        .formatted(minute.mean("cores") - bare.values("cores").getLast()));
        Figures.printRow(
                "gpu.energy over the score, and NVML's power",
                "%.1f W and %.1f W".formatted(1000 * minute.mean("gpu.energy") / minute.score(), reference));
    }

    private static Row counted(String arguments) {
        return FIXED_HEAP
                .run(WORKLOAD + arguments + Footprint.OPTION + " -prof gpu-counters")
                .row();
    }
}
