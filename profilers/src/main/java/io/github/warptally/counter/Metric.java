package io.github.warptally.counter;

import static io.github.warptally.counter.Direction.HIGHER;
import static io.github.warptally.counter.Direction.LOWER;
import static io.github.warptally.counter.Direction.NEITHER;
import static io.github.warptally.counter.Quantity.BUSY_NANOS;
import static io.github.warptally.counter.Quantity.OPERATIONS;
import static io.github.warptally.counter.Unit.BYTES;
import static io.github.warptally.counter.Unit.COUNT;
import static io.github.warptally.counter.Unit.PERCENT;

/** The one declaration of each metric. Where counters compete for the hardware, the earlier metric gets them. */
public enum Metric {
    TIME("gpu.time", Unit.TIME, LOWER, BUSY_NANOS, OPERATIONS, "time in which the GPU ran kernels"),
    BUSY("gpu.busy", PERCENT, HIGHER, BUSY_NANOS, Quantity.MEASURED_NANOS, "that time's share of the measured time"),
    DISPATCHES(
            "gpu.dispatches",
            COUNT,
            LOWER,
            Quantity.DISPATCHES,
            OPERATIONS,
            "one for each kernel; a graph may add one"),
    BLOCKS("gpu.blocks", COUNT, NEITHER, Quantity.BLOCKS, OPERATIONS, "thread blocks launched"),
    WARPS("gpu.warps", COUNT, NEITHER, Quantity.WARPS, OPERATIONS, "warps launched"),
    INSTRUCTIONS("gpu.instructions", COUNT, LOWER, Quantity.INSTRUCTIONS, OPERATIONS, "warp instructions executed"),
    OCCUPANCY(
            "gpu.occupancy",
            PERCENT,
            HIGHER,
            Quantity.WARP_CYCLES,
            Quantity.WARP_CYCLES_PEAK,
            "warp slots in use on the active multiprocessors"),
    DRAM_READ("gpu.dram.read", BYTES, LOWER, Quantity.DRAM_READ_BYTES, OPERATIONS, "read from device memory"),
    DRAM_WRITE("gpu.dram.write", BYTES, LOWER, Quantity.DRAM_WRITE_BYTES, OPERATIONS, "written to device memory"),
    L2_BYTES("gpu.l2.bytes", BYTES, LOWER, Quantity.L2_BYTES, OPERATIONS, "traffic through the L2 cache"),
    DRAM_BANDWIDTH(
            "gpu.dram.bandwidth",
            Unit.GIGABYTES_PER_SECOND,
            HIGHER,
            Quantity.DRAM_BUSY_BYTES,
            BUSY_NANOS,
            "reads and writes, while busy"),
    DRAM_UTILIZATION(
            "gpu.dram.utilization",
            PERCENT,
            HIGHER,
            Quantity.DRAM_BUSY_BYTES,
            Quantity.DRAM_BUSY_BYTES_PEAK,
            "that bandwidth's share of the peak"),
    FP32_UTILIZATION(
            "gpu.fp32.utilization",
            PERCENT,
            HIGHER,
            Quantity.FP32_WORK,
            Quantity.FP32_WORK_PEAK,
            "FP32 pipe, which also multiplies integers, while busy"),
    FP64_UTILIZATION(
            "gpu.fp64.utilization",
            PERCENT,
            HIGHER,
            Quantity.FP64_WORK,
            Quantity.FP64_WORK_PEAK,
            "FP64 pipe, while busy"),
    TENSOR_UTILIZATION(
            "gpu.tensor.utilization",
            PERCENT,
            HIGHER,
            Quantity.TENSOR_WORK,
            Quantity.TENSOR_WORK_PEAK,
            "tensor cores, while busy"),
    L1_HIT_RATE(
            "gpu.l1.hit.rate", PERCENT, HIGHER, Quantity.L1_HIT_SECTORS, Quantity.L1_SECTORS, "sectors found in L1"),
    L2_HIT_RATE("gpu.l2.hit.rate", PERCENT, HIGHER, Quantity.L2_HIT_BYTES, Quantity.L2_BYTES, "sectors found in L2"),
    PCIE_IN(
            "gpu.pcie.in",
            BYTES,
            LOWER,
            Quantity.PCIE_IN_BYTES,
            OPERATIONS,
            "to the device, with commands and packet headers"),
    PCIE_OUT("gpu.pcie.out", BYTES, LOWER, Quantity.PCIE_OUT_BYTES, OPERATIONS, "from the device, with packet headers"),
    CLOCK(
            "gpu.clock",
            Unit.MEGAHERTZ,
            NEITHER,
            Quantity.SM_CYCLES,
            Quantity.SAMPLED_NANOS,
            "mean clock of the multiprocessors"),
    ENERGY(
            "gpu.energy",
            Unit.MILLIJOULES,
            LOWER,
            Quantity.MILLIJOULES,
            OPERATIONS,
            "used by the whole board, idle power included");

    private final String label;
    private final Unit unit;
    private final Direction better;
    private final Quantity numerator;
    private final Quantity denominator;
    private final String meaning;

    Metric(String label, Unit unit, Direction better, Quantity numerator, Quantity denominator, String meaning) {
        this.label = label;
        this.unit = unit;
        this.better = better;
        this.numerator = numerator;
        this.denominator = denominator;
        this.meaning = meaning;
    }

    public String label() {
        return label;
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
