package io.github.warptally.diagnosis;

import io.github.warptally.metric.Quantity;
import io.github.warptally.metric.Tally;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * The counts of the measured iterations, and of further sets that were read at other times. Whatever was not counted is
 * NaN, for which every comparison is false.
 */
public record Evidence(Tally measured, List<Tally> further) {
    /** The clock moves by a few percent as a GPU warms up. */
    private static final double SAME_WORK = 0.1;
    /** Another order of accesses saves this much of DRAM's traffic, even where the data stays the same. */
    private static final double SPARED_TRAFFIC = 0.2;

    /** The host notices the end of a longer kernel later, by up to this share of its time. */
    private static final double LATE_NOTICE = 0.02;

    /** No operation that launches a kernel and waits for it is quicker. */
    private static final double LAUNCH_NANOS = 4000;

    /** Whether a further set saw kernels that ran like the measured ones. */
    boolean agreesWith(Tally set) {
        Quantity anchor = measured.counted(Quantity.INSTRUCTIONS) > 0 ? Quantity.INSTRUCTIONS : Quantity.DISPATCHES;
        return Math.abs(rate(set, anchor) / rate(measured, anchor) - 1) <= SAME_WORK;
    }

    private static double rate(Tally tally, Quantity quantity) {
        return tally.counted(quantity) / tally.counted(Quantity.BUSY_NANOS);
    }

    /** For each nanosecond in which kernels ran. */
    double rate(Quantity quantity) {
        return withinOneSet(quantity, Quantity.BUSY_NANOS);
    }

    /** From one set where one has both, since their errors then cancel. */
    double ratio(Quantity numerator, Quantity denominator) {
        double direct = withinOneSet(numerator, denominator);
        double ratio = Double.isNaN(direct) ? rate(numerator) / rate(denominator) : direct;
        return Double.isFinite(ratio) ? ratio : Double.NaN;
    }

    private double withinOneSet(Quantity numerator, Quantity denominator) {
        return Stream.concat(Stream.of(measured), further.stream())
                .mapToDouble(tally -> tally.counted(numerator) / tally.counted(denominator))
                .filter(Double::isFinite)
                .findFirst()
                .orElse(Double.NaN);
    }

    /** The share of the measured time in which kernels ran. */
    double busy() {
        return Math.min(1, measured.counted(Quantity.BUSY_NANOS) / measured.counted(Quantity.MEASURED_NANOS));
    }

    /** The share of the measured time that one launch for each operation would take. */
    double launchShare() {
        return LAUNCH_NANOS * measured.counted(Quantity.OPERATIONS) / measured.counted(Quantity.MEASURED_NANOS);
    }

    double kernelNanos() {
        return 1 / rate(Quantity.DISPATCHES);
    }

    /** The share of the kernels' time in which a multiprocessor has a block. */
    double active() {
        return rate(Quantity.SM_ACTIVE_NANOS);
    }

    /** The share of the kernels' time that moving their data would still take after any fix that keeps the data. */
    double dataFloor() {
        return (1 - SPARED_TRAFFIC) * Resource.DRAM.share(this);
    }

    /**
     * The benchmark's speed-up if its kernels shrank to the largest of these shares of their time. One that was not
     * counted is left out, which only loosens the bound. NaN if none was.
     */
    double gain(double... floors) {
        double outside = 1 - busy();
        double staying = largest(outside - LATE_NOTICE * busy(), Math.min(outside, launchShare()), 0);
        return 1 / (staying + (1 - staying) * Math.min(1, largest(floors)));
    }

    /** Of those that were counted, or NaN. */
    static double largest(double... shares) {
        return Arrays.stream(shares).filter(share -> !Double.isNaN(share)).max().orElse(Double.NaN);
    }
}
