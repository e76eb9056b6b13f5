package io.github.warptally.counter;

/** An amount that adds up over samples, devices and iterations. Every {@link Metric} is a ratio of two. */
public enum Quantity {
    OPERATIONS,
    /** From the first operation until the last one's work is done. */
    MEASURED_NANOS,
    /** The measured time and the idle edges around it. */
    SAMPLED_NANOS,
    BUSY_NANOS,
    SM_CYCLES,
    DISPATCHES,
    BLOCKS,
    WARPS,
    INSTRUCTIONS,
    INSTRUCTIONS_PEAK,
    /** Resident warps, added up over every cycle of every multiprocessor. */
    WARP_CYCLES,
    WARP_CYCLES_PEAK,
    DRAM_READ_BYTES,
    DRAM_WRITE_BYTES,
    /** Read and written while kernels ran. */
    DRAM_BUSY_BYTES,
    DRAM_BUSY_BYTES_PEAK,
    L1_SECTORS,
    L1_HIT_SECTORS,
    L2_BYTES,
    L2_HITS,
    L2_LOOKUPS,
    FP32_WORK,
    FP32_WORK_PEAK,
    FP64_WORK,
    FP64_WORK_PEAK,
    TENSOR_WORK,
    TENSOR_WORK_PEAK,
    PCIE_IN_BYTES,
    PCIE_OUT_BYTES,
    MILLIJOULES,
    CPU_NANOS,
    CPU_CYCLES,
    CPU_INSTRUCTIONS,
    BRANCH_MISSES,
    CACHE_MISSES,
    PAGE_FAULTS
}
