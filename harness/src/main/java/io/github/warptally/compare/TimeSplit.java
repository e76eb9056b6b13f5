package io.github.warptally.compare;

import io.github.warptally.policy.Timing;
import io.github.warptally.result.Measurement;
import io.github.warptally.stats.Digits;
import java.util.Optional;

/**
 * Whether a GPU benchmark's time moved in its kernels or on the host, which is all else: launches, copies and Java.
 *
 * @param hostNanos what the host added to an operation
 */
record TimeSplit(boolean kernelsMoved, double kernelRatio, boolean hostMoved, double hostNanos) {
    /** A part that made less of the score's change is not where to look. */
    private static final double LEAST_PART = 0.2;

    private static final double LEAST_CHANGE = Math.log(1.01);

    /** Empty unless both sides have {@code gpu.time}. */
    static Optional<TimeSplit> of(Measurement base, Measurement head, Judgement time, Timing timing) {
        Timing gpu = Timing.GPU_TIME;
        if (gpu.orScore(base).orScore(head) != gpu) {
            return Optional.empty();
        }
        Judgement score = timing == gpu ? Judge.EXPLAINING.time(base, head, Timing.SCORE) : time;
        Judgement kernels = timing == gpu ? time : Judge.EXPLAINING.time(base, head, gpu);
        double added = wallNanos(head) - wallNanos(base);
        double inKernels = gpu.nanos(head) - gpu.nanos(base);
        boolean scoreMoved = score.verdict().changed();
        return Optional.of(new TimeSplit(
                (scoreMoved && inKernels / added >= LEAST_PART)
                        || (kernels.verdict().changed() && Math.abs(Math.log(kernels.ratio())) >= LEAST_CHANGE),
                kernels.ratio(),
                scoreMoved && 1 - inKernels / added >= LEAST_PART && Double.isFinite(added),
                added - inKernels));
    }

    /** The GPU's time is divided by the operations of all threads, and so is only a throughput. */
    private static double wallNanos(Measurement measurement) {
        return measurement.nanosPerOperation()
                / (measurement.scoreUnit().throughput()
                        ? 1
                        : Math.max(1, measurement.key().threads()));
    }

    boolean onlyKernels() {
        return kernelsMoved && !hostMoved;
    }

    boolean onlyHost() {
        return hostMoved && !kernelsMoved;
    }

    /** Empty if neither moved. */
    String text() {
        String kernels = "in the kernels (GPU time " + Digits.change(kernelRatio) + ")";
        if (!hostMoved) {
            return kernelsMoved ? kernels : "";
        }
        String host = "on the host (" + micros(hostNanos) + ")";
        return kernelsMoved ? kernels + " and " + host : host + ", not in the kernels";
    }

    static String micros(double nanos) {
        return (nanos > 0 ? "+" : "") + Digits.significant(nanos / 1000, 3) + " us";
    }
}
