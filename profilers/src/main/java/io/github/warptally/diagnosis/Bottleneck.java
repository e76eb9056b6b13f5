package io.github.warptally.diagnosis;

import io.github.warptally.metric.Metric;
import io.github.warptally.metric.Quantity;
import io.github.warptally.metric.Tally;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** Says in one line what limits a benchmark. */
public final class Bottleneck {
    /** Under this share of the time, the GPU mostly waits for the host. */
    private static final double BUSY_PERCENT = 50;
    /** Real kernels saturate a unit well short of its nominal peak. */
    private static final double SATURATED_PERCENT = 60;
    /** A launch and the wait for it take about 10 us, so longer gaps are the host's own work. */
    private static final double LAUNCH_GAP_NANOS = 30_000;
    /** An empty kernel keeps the GPU busy for about 1 us. */
    private static final double SHORT_KERNEL_NANOS = 3000;
    /** Launching alone moves under 1 GB/s over PCIe. */
    private static final double TRANSFER_GIGABYTES_PER_SECOND = 2;
    /** A kernel that streams through memory has L2 move up to twice its DRAM bytes. */
    private static final double L2_AMPLIFICATION = 3;

    private static final double LOW_OCCUPANCY_PERCENT = 30;
    private static final double L2_HEAVY_GIGABYTES_PER_SECOND = 200;

    private final Tally tally;

    private Bottleneck(Tally tally) {
        this.tally = tally;
    }

    /** Empty if the kernels' time is withheld. */
    public static Optional<String> of(Tally tally) {
        var bottleneck = new Bottleneck(tally);
        double busy = bottleneck.value(Metric.BUSY);
        if (Double.isNaN(busy)) {
            return Optional.empty();
        }
        return Optional.of(busy < BUSY_PERCENT ? bottleneck.outsideKernels(busy) : bottleneck.insideKernels(busy));
    }

    private String outsideKernels(double busy) {
        double nanos = tally.amount(Quantity.MEASURED_NANOS);
        double dispatches = tally.amount(Quantity.DISPATCHES);
        double pcieRate = (orZero(Quantity.PCIE_IN_BYTES) + orZero(Quantity.PCIE_OUT_BYTES)) / nanos;
        if (pcieRate >= TRANSFER_GIGABYTES_PER_SECOND) {
            return format(
                    "transfer-bound: %s over PCIe, and the GPU is busy %.0f %% of the time", rate(pcieRate), busy);
        }
        if (dispatches == 0) {
            return "no kernels: the benchmark launched nothing on the GPU";
        }
        double gap = (nanos - tally.amount(Quantity.BUSY_NANOS)) / dispatches;
        return format(
                "%s-bound: the GPU is busy %.0f %% of the time", gap < LAUNCH_GAP_NANOS ? "launch" : "host", busy);
    }

    private String insideKernels(double busy) {
        Optional<Metric> fullest = Stream.of(
                        Metric.DRAM_UTILIZATION,
                        Metric.FP32_UTILIZATION,
                        Metric.FP64_UTILIZATION,
                        Metric.TENSOR_UTILIZATION)
                .filter(metric -> value(metric) >= SATURATED_PERCENT)
                .max(Comparator.comparingDouble(this::value));
        if (fullest.isPresent()) {
            double percent = value(fullest.get());
            return switch (fullest.get()) {
                case DRAM_UTILIZATION ->
                    format("memory-bound: %s, %.0f %% of peak", rate(value(Metric.DRAM_BANDWIDTH)), percent);
                case FP32_UTILIZATION -> format("compute-bound: the FP32 pipe is at %.0f %% of peak", percent);
                case FP64_UTILIZATION -> format("compute-bound: the FP64 pipe is at %.0f %% of peak", percent);
                default -> format("compute-bound: the tensor cores are at %.0f %% of peak", percent);
            };
        }
        double issue = 100 * tally.amount(Quantity.INSTRUCTIONS) / tally.amount(Quantity.INSTRUCTIONS_PEAK);
        if (issue >= SATURATED_PERCENT) {
            return format("instruction-bound: warps issue at %.0f %% of peak", Math.min(issue, 100));
        }
        double kernelNanos = tally.amount(Quantity.BUSY_NANOS) / tally.amount(Quantity.DISPATCHES);
        if (kernelNanos < SHORT_KERNEL_NANOS) {
            return format("launch-bound: a kernel lasts only %.1f us", kernelNanos / 1000);
        }
        double dram = value(Metric.DRAM_UTILIZATION);
        double fp32 = value(Metric.FP32_UTILIZATION);
        if (Double.isNaN(dram + fp32)) {
            return format("kernel-bound: the GPU is busy %.0f %% of the time", busy);
        }
        return format(
                "cache- or latency-bound: DRAM is at %.0f %% of peak and the FP32 pipe at %.0f %%%s",
                dram, fp32, clue());
    }

    private String clue() {
        double l2Rate = tally.amount(Quantity.L2_BYTES) / tally.amount(Quantity.BUSY_NANOS);
        if (l2Rate >= L2_HEAVY_GIGABYTES_PER_SECOND && l2Rate >= L2_AMPLIFICATION * value(Metric.DRAM_BANDWIDTH)) {
            return ", while L2 moves " + rate(l2Rate);
        }
        double occupancy = value(Metric.OCCUPANCY);
        return occupancy < LOW_OCCUPANCY_PERCENT ? format(", with only %.0f %% occupancy", occupancy) : "";
    }

    private double value(Metric metric) {
        return tally.figure(metric).orNaN();
    }

    private double orZero(Quantity quantity) {
        return Double.isNaN(tally.amount(quantity)) ? 0 : tally.amount(quantity);
    }

    private static String rate(double gigabytesPerSecond) {
        return gigabytesPerSecond >= 1000
                ? format("%.1f TB/s", gigabytesPerSecond / 1000)
                : format("%.0f GB/s", gigabytesPerSecond);
    }

    @SuppressWarnings("AnnotateFormatMethod") // The annotation would be a dependency.
    private static String format(String pattern, Object... arguments) {
        return String.format(Locale.ROOT, pattern, arguments);
    }
}
