package io.github.warptally.selfcheck;

import static io.github.warptally.selfcheck.KnownKernel.ARRAY_BYTES;
import static io.github.warptally.selfcheck.KnownKernel.THREADS;

import io.github.warptally.metric.Metric;
import java.util.EnumMap;
import java.util.Map;
import java.util.Set;

/** What a metric must be for one launch of the {@link KnownKernel}. */
record KnownAnswer(double low, double high) {
    /** The metrics that have one. */
    static final Set<Metric> METRICS = of(1, 1).keySet();

    /**
     * The bounds hold on any chip, and still catch a counter that is dead, counts something else, or is off by half.
     *
     * @param nanos what a launch took by the host's clock
     */
    static Map<Metric, KnownAnswer> of(int warpSize, double nanos) {
        double warps = (double) THREADS / warpSize;
        double fp32 = 2.0 * KnownKernel.FP32_FMAS * THREADS;
        double fp64 = 2.0 * KnownKernel.FP64_FMAS * THREADS;
        var answers = new EnumMap<Metric, KnownAnswer>(Metric.class);
        answers.put(Metric.TIME, between(0.6, 1.2, nanos));
        answers.put(Metric.DISPATCHES, exactly(1));
        answers.put(Metric.BLOCKS, exactly((double) THREADS / KnownKernel.BLOCK));
        answers.put(Metric.WARPS, exactly(warps));
        // The driver's compiler adds 20 to 50 instructions to the FMAs.
        answers.put(Metric.INSTRUCTIONS, between(1, 2.2, KnownKernel.FP32_FMAS * warps));
        answers.put(Metric.OCCUPANCY, new KnownAnswer(25, 100));
        // L2 keeps up to a quarter from one launch to the next, and ECC adds up to as much.
        answers.put(Metric.DRAM_READ, between(0.7, 1.3, 2.0 * ARRAY_BYTES));
        answers.put(Metric.DRAM_WRITE, between(0.7, 1.3, (double) ARRAY_BYTES));
        // Traffic between the halves of a split L2 counts twice.
        answers.put(Metric.L2_BYTES, between(0.9, 2.5, 3.0 * ARRAY_BYTES));
        answers.put(Metric.DRAM_BANDWIDTH, between(0.6, 2, 3.0 * ARRAY_BYTES / nanos));
        answers.put(Metric.DRAM_UTILIZATION, new KnownAnswer(10, 100));
        answers.put(Metric.FP32_UTILIZATION, new KnownAnswer(2, 100));
        answers.put(Metric.FP64_UTILIZATION, new KnownAnswer(0.1, 100));
        answers.put(Metric.TENSOR_UTILIZATION, new KnownAnswer(0.01, 100));
        answers.put(Metric.CLOCK, new KnownAnswer(100, 4000));
        answers.put(Metric.LOAD_SECTORS, exactly(4));
        answers.put(Metric.STORE_SECTORS, exactly(4));
        answers.put(Metric.FLOPS, exactly(fp32 + fp64));
        answers.put(Metric.FP32_FLOPS, exactly(fp32));
        answers.put(Metric.FP64_FLOPS, exactly(fp64));
        answers.put(Metric.TENSOR_OPERATIONS, exactly(KnownKernel.TENSOR_OPERATIONS_A_WARP * warps));
        return answers;
    }

    private static KnownAnswer exactly(double value) {
        return between(0.99, 1.01, value);
    }

    private static KnownAnswer between(double least, double most, double value) {
        return new KnownAnswer(least * value, most * value);
    }

    boolean admits(double value) {
        return value >= low && value <= high;
    }
}
