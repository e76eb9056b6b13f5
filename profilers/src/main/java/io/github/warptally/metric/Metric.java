package io.github.warptally.metric;

import static io.github.warptally.metric.Direction.HIGHER;
import static io.github.warptally.metric.Direction.LOWER;
import static io.github.warptally.metric.Direction.NEITHER;
import static io.github.warptally.metric.Quantity.BUSY_NANOS;
import static io.github.warptally.metric.Quantity.OPERATIONS;
import static io.github.warptally.metric.Unit.BYTES;
import static io.github.warptally.metric.Unit.COUNT;
import static io.github.warptally.metric.Unit.PERCENT;

import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The one declaration of each metric. Where counters compete for the hardware, the earlier metric gets them. */
public enum Metric {
    TIME(
            "gpu.time",
            "GPU time",
            Role.EFFECT,
            Unit.TIME,
            LOWER,
            BUSY_NANOS,
            OPERATIONS,
            "time in which the GPU ran kernels"),
    BUSY(
            "gpu.busy",
            "busy share",
            Role.EFFECT,
            PERCENT,
            HIGHER,
            BUSY_NANOS,
            Quantity.MEASURED_NANOS,
            "that time's share of the measured time"),
    DISPATCHES(
            "gpu.dispatches",
            "dispatches",
            Role.EXACT,
            COUNT,
            LOWER,
            Quantity.DISPATCHES,
            OPERATIONS,
            "one for each kernel; a graph may add one"),
    BLOCKS("gpu.blocks", "blocks", Role.EXACT, COUNT, NEITHER, Quantity.BLOCKS, OPERATIONS, "thread blocks launched"),
    WARPS("gpu.warps", "warps", Role.EXACT, COUNT, NEITHER, Quantity.WARPS, OPERATIONS, "warps launched"),
    INSTRUCTIONS(
            "gpu.instructions",
            "instructions",
            Role.EXACT,
            COUNT,
            LOWER,
            Quantity.INSTRUCTIONS,
            OPERATIONS,
            "warp instructions executed"),
    OCCUPANCY(
            "gpu.occupancy",
            "occupancy",
            Role.CAUSE,
            PERCENT,
            HIGHER,
            Quantity.WARP_CYCLES,
            Quantity.WARP_CYCLES_PEAK,
            "warp slots in use on the active multiprocessors"),
    DRAM_READ(
            "gpu.dram.read",
            "DRAM reads",
            Role.CAUSE,
            BYTES,
            LOWER,
            Quantity.DRAM_READ_BYTES,
            OPERATIONS,
            "read from device memory"),
    DRAM_WRITE(
            "gpu.dram.write",
            "DRAM writes",
            Role.CAUSE,
            BYTES,
            LOWER,
            Quantity.DRAM_WRITE_BYTES,
            OPERATIONS,
            "written to device memory"),
    L2_BYTES(
            "gpu.l2.bytes",
            "L2 traffic",
            Role.CAUSE,
            BYTES,
            LOWER,
            Quantity.L2_BYTES,
            OPERATIONS,
            "traffic through the L2 cache"),
    DRAM_BANDWIDTH(
            "gpu.dram.bandwidth",
            "DRAM bandwidth",
            Role.EFFECT,
            Unit.GIGABYTES_PER_SECOND,
            HIGHER,
            Quantity.DRAM_BUSY_BYTES,
            BUSY_NANOS,
            "reads and writes, while busy"),
    DRAM_UTILIZATION(
            "gpu.dram.utilization",
            "DRAM utilisation",
            Role.EFFECT,
            PERCENT,
            HIGHER,
            Quantity.DRAM_BUSY_BYTES,
            Quantity.DRAM_BUSY_BYTES_PEAK,
            "that bandwidth's share of the peak"),
    FP32_UTILIZATION(
            "gpu.fp32.utilization",
            "FP32 utilisation",
            Role.EFFECT,
            PERCENT,
            HIGHER,
            Quantity.FP32_WORK,
            Quantity.FP32_WORK_PEAK,
            "FP32 pipe, with its integer products and half-precision work, while busy"),
    FP64_UTILIZATION(
            "gpu.fp64.utilization",
            "FP64 utilisation",
            Role.EFFECT,
            PERCENT,
            HIGHER,
            Quantity.FP64_WORK,
            Quantity.FP64_WORK_PEAK,
            "FP64 pipe, while busy"),
    TENSOR_UTILIZATION(
            "gpu.tensor.utilization",
            "tensor utilisation",
            Role.EFFECT,
            PERCENT,
            HIGHER,
            Quantity.TENSOR_WORK,
            Quantity.TENSOR_WORK_PEAK,
            "tensor cores, while busy"),
    L1_HIT_RATE(
            "gpu.l1.hit.rate",
            "L1 hit rate",
            Role.CAUSE,
            PERCENT,
            HIGHER,
            Quantity.L1_HIT_SECTORS,
            Quantity.L1_SECTORS,
            "sectors found in L1"),
    L2_HIT_RATE(
            "gpu.l2.hit.rate",
            "L2 hit rate",
            Role.CAUSE,
            PERCENT,
            HIGHER,
            Quantity.L2_HITS,
            Quantity.L2_LOOKUPS,
            "sectors found in L2"),
    PCIE_IN(
            "gpu.pcie.in",
            "PCIe uploads",
            Role.CAUSE,
            BYTES,
            LOWER,
            Quantity.PCIE_IN_BYTES,
            OPERATIONS,
            "to the device, with commands and packet headers"),
    PCIE_OUT(
            "gpu.pcie.out",
            "PCIe downloads",
            Role.CAUSE,
            BYTES,
            LOWER,
            Quantity.PCIE_OUT_BYTES,
            OPERATIONS,
            "from the device, with packet headers"),
    CLOCK(
            "gpu.clock",
            "GPU clock",
            Role.CAUSE,
            Unit.MEGAHERTZ,
            NEITHER,
            Quantity.SM_CYCLES,
            Quantity.SAMPLED_NANOS,
            "mean clock of the multiprocessors"),
    ENERGY(
            "gpu.energy",
            "energy",
            Role.EFFECT,
            Unit.MILLIJOULES,
            LOWER,
            Quantity.MILLIJOULES,
            OPERATIONS,
            "used by the whole board, idle power included"),
    SHARED_CONFLICTS(
            "gpu.shared.conflicts",
            "bank conflicts",
            Role.CAUSE,
            Unit.COUNT,
            LOWER,
            Quantity.BANK_CONFLICTS,
            Quantity.OPERATIONS,
            "bank conflicts in shared memory"),
    LOAD_SECTORS(
            "gpu.load.sectors",
            "sectors a load",
            Role.CAUSE,
            Unit.PER_REQUEST,
            LOWER,
            Quantity.LOAD_SECTORS,
            Quantity.LOAD_REQUESTS,
            "of a warp's global load; 4 is coalesced for floats"),
    STORE_SECTORS(
            "gpu.store.sectors",
            "sectors a store",
            Role.CAUSE,
            Unit.PER_REQUEST,
            LOWER,
            Quantity.STORE_SECTORS,
            Quantity.STORE_REQUESTS,
            "of a warp's global store"),
    LOCAL_BYTES(
            "gpu.local.bytes",
            "spills",
            Role.CAUSE,
            Unit.BYTES,
            LOWER,
            Quantity.LOCAL_BYTES,
            Quantity.OPERATIONS,
            "local memory traffic, as from spilled registers"),
    BRANCH_DIVERGENCE(
            "gpu.branch.divergence",
            "divergent branches",
            Role.CAUSE,
            Unit.PERCENT,
            LOWER,
            Quantity.DIVERGENT_BRANCHES,
            Quantity.BRANCHES,
            "branches on which a warp's threads part"),
    FLOPS(
            "gpu.flops",
            "FLOPs",
            Role.EXACT,
            Unit.COUNT,
            NEITHER,
            Quantity.FLOPS,
            Quantity.OPERATIONS,
            "in single and double precision; an FMA is two"),
    FP16_FLOPS(
            "gpu.flops.fp16",
            "FP16 FLOPs",
            Role.EFFECT,
            Unit.COUNT,
            NEITHER,
            Quantity.FP16_FLOPS,
            Quantity.OPERATIONS,
            "in half precision, where that is most of the work"),
    FP32_FLOPS(
            "gpu.flops.fp32",
            "FP32 FLOPs",
            Role.EXACT,
            Unit.COUNT,
            NEITHER,
            Quantity.FP32_FLOPS,
            Quantity.OPERATIONS,
            "those in single precision"),
    FP64_FLOPS(
            "gpu.flops.fp64",
            "FP64 FLOPs",
            Role.EXACT,
            Unit.COUNT,
            NEITHER,
            Quantity.FP64_FLOPS,
            Quantity.OPERATIONS,
            "those in double precision"),
    PEAK_FLOPS(
            "gpu.flops.peak",
            "peak FLOP rate",
            Role.EFFECT,
            Unit.GIGAFLOPS,
            NEITHER,
            Quantity.FP32_FLOPS_PEAK,
            Quantity.PASS_NANOS,
            "what the FP32 pipe could do at this clock"),
    TENSOR_OPERATIONS(
            "gpu.tensor.ops",
            "tensor operations",
            Role.EXACT,
            Unit.COUNT,
            NEITHER,
            Quantity.TENSOR_OPERATIONS,
            Quantity.OPERATIONS,
            "multiplications and additions on the tensor cores"),
    STALL_MEMORY(
            "gpu.stall.memory",
            "memory stalls",
            Role.EFFECT,
            Unit.PERCENT,
            NEITHER,
            Quantity.STALLED_ON_MEMORY,
            Quantity.RESIDENT_WARP_CYCLES,
            "a warp waits for global or local memory (long scoreboard)"),
    STALL_SHARED(
            "gpu.stall.shared",
            "shared stalls",
            Role.EFFECT,
            Unit.PERCENT,
            NEITHER,
            Quantity.STALLED_ON_SHARED,
            Quantity.RESIDENT_WARP_CYCLES,
            "a warp waits for shared memory or a special function (short scoreboard)"),
    STALL_MEMORY_QUEUE(
            "gpu.stall.memory.queue",
            "memory queue stalls",
            Role.EFFECT,
            Unit.PERCENT,
            NEITHER,
            Quantity.STALLED_ON_MEMORY_QUEUE,
            Quantity.RESIDENT_WARP_CYCLES,
            "a warp waits for room in the global memory queue (LG throttle)"),
    STALL_SHARED_QUEUE(
            "gpu.stall.shared.queue",
            "shared queue stalls",
            Role.EFFECT,
            Unit.PERCENT,
            NEITHER,
            Quantity.STALLED_ON_SHARED_QUEUE,
            Quantity.RESIDENT_WARP_CYCLES,
            "a warp waits for room in the shared memory queue (MIO throttle)"),
    STALL_BARRIER(
            "gpu.stall.barrier",
            "barrier stalls",
            Role.EFFECT,
            Unit.PERCENT,
            NEITHER,
            Quantity.STALLED_ON_BARRIER,
            Quantity.RESIDENT_WARP_CYCLES,
            "a warp waits for the rest of the block"),
    STALL_MATH(
            "gpu.stall.math",
            "math stalls",
            Role.EFFECT,
            Unit.PERCENT,
            NEITHER,
            Quantity.STALLED_ON_MATH,
            Quantity.RESIDENT_WARP_CYCLES,
            "a warp waits for an arithmetic pipe"),
    STALL_DEPENDENCY(
            "gpu.stall.dependency",
            "dependency stalls",
            Role.EFFECT,
            Unit.PERCENT,
            NEITHER,
            Quantity.STALLED_ON_DEPENDENCY,
            Quantity.RESIDENT_WARP_CYCLES,
            "a warp waits for a result of fixed latency"),
    STALL_BRANCH(
            "gpu.stall.branch",
            "branch stalls",
            Role.EFFECT,
            Unit.PERCENT,
            NEITHER,
            Quantity.STALLED_ON_BRANCH,
            Quantity.RESIDENT_WARP_CYCLES,
            "a warp waits for a branch's target"),
    STALL_FETCH(
            "gpu.stall.fetch",
            "fetch stalls",
            Role.EFFECT,
            Unit.PERCENT,
            NEITHER,
            Quantity.STALLED_ON_FETCH,
            Quantity.RESIDENT_WARP_CYCLES,
            "a warp waits for its next instruction"),
    STALL_SCHEDULER(
            "gpu.stall.scheduler",
            "scheduler stalls",
            Role.EFFECT,
            Unit.PERCENT,
            NEITHER,
            Quantity.STALLED_ON_SCHEDULER,
            Quantity.RESIDENT_WARP_CYCLES,
            "a warp waits only for its turn"),
    LAUNCHES(
            "gpu.launches",
            "launches",
            Role.EXACT,
            Unit.COUNT,
            LOWER,
            Quantity.LAUNCHES,
            Quantity.OPERATIONS,
            "kernels, also those in graphs"),
    KERNEL_TIME(
            "gpu.kernel.time",
            "kernel time",
            Role.EFFECT,
            Unit.TIME,
            LOWER,
            Quantity.KERNEL_NANOS,
            Quantity.OPERATIONS,
            "the kernels' traced durations, added up"),
    REGISTERS(
            "gpu.registers",
            "registers",
            Role.CAUSE,
            Unit.PER_THREAD,
            LOWER,
            Quantity.REGISTER_NANOS,
            Quantity.KERNEL_NANOS,
            "the mean over the kernels, weighted by their time"),
    COPIES(
            "gpu.copies",
            "copies",
            Role.EXACT,
            Unit.COUNT,
            LOWER,
            Quantity.COPIES,
            Quantity.OPERATIONS,
            "to, from and within the device"),
    PAGEABLE_COPIES(
            "gpu.copies.pageable",
            "pageable copies",
            Role.EXACT,
            Unit.COUNT,
            LOWER,
            Quantity.PAGEABLE_COPIES,
            Quantity.OPERATIONS,
            "those whose host memory is not pinned"),
    SYNCHRONISATIONS(
            "gpu.syncs",
            "synchronisations",
            Role.CAUSE,
            Unit.COUNT,
            LOWER,
            Quantity.SYNCHRONISATIONS,
            Quantity.OPERATIONS,
            "waits for a stream, an event or a context"),
    COPY_IN(
            "gpu.copy.in",
            "uploads",
            Role.CAUSE,
            Unit.BYTES,
            LOWER,
            Quantity.COPIED_IN,
            Quantity.OPERATIONS,
            "copied to the device"),
    COPY_OUT(
            "gpu.copy.out",
            "downloads",
            Role.CAUSE,
            Unit.BYTES,
            LOWER,
            Quantity.COPIED_OUT,
            Quantity.OPERATIONS,
            "copied from the device"),
    COPY_WITHIN(
            "gpu.copy.within",
            "device copies",
            Role.CAUSE,
            Unit.BYTES,
            LOWER,
            Quantity.COPIED_WITHIN,
            Quantity.OPERATIONS,
            "copied within or between devices"),
    ALLOCATIONS(
            "gpu.allocations",
            "allocations",
            Role.EXACT,
            Unit.COUNT,
            LOWER,
            Quantity.ALLOCATIONS,
            Quantity.OPERATIONS,
            "of device or pinned memory"),
    ALLOCATED(
            "gpu.allocated",
            "allocated bytes",
            Role.CAUSE,
            Unit.BYTES,
            LOWER,
            Quantity.ALLOCATED_BYTES,
            Quantity.OPERATIONS,
            "their size"),
    CPU_TIME(
            "cpu.time",
            "CPU time",
            Role.EFFECT,
            Unit.TIME,
            LOWER,
            Quantity.CPU_NANOS,
            OPERATIONS,
            "time on a processor, in user and kernel mode"),
    CPU_CYCLES(
            "cpu.cycles",
            "CPU cycles",
            Role.EFFECT,
            COUNT,
            LOWER,
            Quantity.CPU_CYCLES,
            OPERATIONS,
            "cycles in user mode"),
    CPU_INSTRUCTIONS(
            "cpu.instructions",
            "CPU instructions",
            Role.CAUSE,
            COUNT,
            LOWER,
            Quantity.CPU_INSTRUCTIONS,
            OPERATIONS,
            "instructions retired in user mode"),
    CPU_IPC(
            "cpu.ipc",
            "instructions a cycle",
            Role.EFFECT,
            Unit.PER_CYCLE,
            HIGHER,
            Quantity.CPU_INSTRUCTIONS,
            Quantity.CPU_CYCLES,
            "those instructions over those cycles"),
    BRANCH_MISSES(
            "cpu.branch.misses",
            "branch misses",
            Role.CAUSE,
            COUNT,
            LOWER,
            Quantity.BRANCH_MISSES,
            OPERATIONS,
            "branches that were predicted wrongly"),
    CACHE_MISSES(
            "cpu.cache.misses",
            "cache misses",
            Role.CAUSE,
            COUNT,
            LOWER,
            Quantity.CACHE_MISSES,
            OPERATIONS,
            "the kernel's generic event, usually of the last level"),
    PAGE_FAULTS(
            "cpu.page.faults",
            "page faults",
            Role.CAUSE,
            COUNT,
            LOWER,
            Quantity.PAGE_FAULTS,
            OPERATIONS,
            "minor and major ones, in user and kernel mode");

    /** What gpu-counters shows by default. */
    public static final Set<Metric> SAMPLED = Collections.unmodifiableSet(EnumSet.range(TIME, ENERGY));

    /** All that gpu-counters can show. Those after the sampled ones take further passes. */
    public static final Set<Metric> COUNTED = Collections.unmodifiableSet(EnumSet.range(TIME, STALL_SCHEDULER));

    /** The names in metrics= that stand for several. */
    public static final Map<String, Set<Metric>> GROUPS = Map.of(
            "memory",
                    EnumSet.of(
                            DRAM_READ,
                            DRAM_WRITE,
                            L2_BYTES,
                            DRAM_BANDWIDTH,
                            DRAM_UTILIZATION,
                            L1_HIT_RATE,
                            L2_HIT_RATE,
                            SHARED_CONFLICTS,
                            LOAD_SECTORS,
                            STORE_SECTORS,
                            LOCAL_BYTES),
            "compute",
                    EnumSet.of(
                            INSTRUCTIONS,
                            OCCUPANCY,
                            FP32_UTILIZATION,
                            FP64_UTILIZATION,
                            TENSOR_UTILIZATION,
                            BRANCH_DIVERGENCE,
                            FLOPS,
                            FP16_FLOPS,
                            FP32_FLOPS,
                            FP64_FLOPS,
                            PEAK_FLOPS,
                            TENSOR_OPERATIONS),
            "stalls", EnumSet.range(STALL_MEMORY, STALL_SCHEDULER),
            "all", COUNTED);

    /** What gpu-kernels shows. */
    public static final Set<Metric> TRACED = Collections.unmodifiableSet(EnumSet.range(LAUNCHES, ALLOCATED));

    public static final Set<Metric> CPU = Collections.unmodifiableSet(EnumSet.range(CPU_TIME, PAGE_FAULTS));

    private static final Map<String, Metric> BY_LABEL = new HashMap<>();

    static {
        for (Metric metric : values()) {
            BY_LABEL.put(metric.label, metric);
        }
    }

    private final String label;
    private final String noun;
    private final Role role;
    private final Unit unit;
    private final Direction better;
    private final Quantity numerator;
    private final Quantity denominator;
    private final String meaning;

    Metric(
            String label,
            String noun,
            Role role,
            Unit unit,
            Direction better,
            Quantity numerator,
            Quantity denominator,
            String meaning) {
        this.label = label;
        this.noun = noun;
        this.role = role;
        this.unit = unit;
        this.better = better;
        this.numerator = numerator;
        this.denominator = denominator;
        this.meaning = meaning;
    }

    public static Optional<Metric> labelled(String label) {
        return Optional.ofNullable(BY_LABEL.get(label));
    }

    public String label() {
        return label;
    }

    /** Its name in a sentence. */
    public String noun() {
        return noun;
    }

    public Role role() {
        return role;
    }

    public Unit unit() {
        return unit;
    }

    public Direction better() {
        return better;
    }

    public Quantity numerator() {
        return numerator;
    }

    public Quantity denominator() {
        return denominator;
    }

    public String meaning() {
        return meaning;
    }
}
