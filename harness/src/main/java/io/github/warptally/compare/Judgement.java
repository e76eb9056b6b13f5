package io.github.warptally.compare;

import io.github.warptally.stats.Interval;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A verdict on one quantity, with the figures that decided it.
 *
 * @param ratio head's score over base's, as reports show them. It is NaN where one has none.
 * @param interval holds the ratio. It is null where it would say nothing.
 * @param forksNeeded for an inconclusive one, the forks a side that would settle it if the figures held, or else 0
 */
public record Judgement(
        Verdict verdict, double ratio, @Nullable Interval interval, Basis basis, Estimates estimates, int forksNeeded) {
    /** What decided, and so what the interval is of. */
    public enum Basis {
        /** Each fork's mean. */
        MEANS,
        /** Each fork's best iteration. */
        BEST,
        /** The extremes of both sides. */
        RANGE,
        /** The scores alone, so there is no interval. */
        SCORES;

        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /**
     * Head over base as the two tests see it.
     *
     * @param error the standard error of the logarithm of the one that decided
     * @param masked head's best fork over base's median one, if another of base's blinds both tests; otherwise NaN
     */
    public record Estimates(double means, double best, double error, double masked) {
        static final Estimates NONE = new Estimates(Double.NaN, Double.NaN, 0, Double.NaN);
    }

    /** {@link #forksNeeded} is this when no practical number will do. */
    public static final int TOO_MANY_FORKS = 200;

    static final Judgement IDENTICAL = new Judgement(Verdict.SAME, 1, new Interval(1, 1), Basis.RANGE);

    Judgement(Verdict verdict, double ratio, @Nullable Interval interval, Basis basis) {
        this(verdict, ratio, interval, basis, Estimates.NONE, 0);
    }

    public boolean hasStatistics() {
        return !Double.isNaN(estimates.means);
    }

    public double meansRatio() {
        return estimates.means;
    }

    public double bestRatio() {
        return estimates.best;
    }

    /** 0 without statistics. */
    public double error() {
        return estimates.error;
    }

    /** Whether there was too little to apply statistics to. */
    public boolean unjudged() {
        return verdict == Verdict.INCONCLUSIVE && basis == Basis.SCORES;
    }

    Judgement needing(int forks) {
        return new Judgement(verdict, ratio, interval, basis, estimates, forks);
    }

    Judgement unproven() {
        return verdict == Verdict.REGRESSION
                ? new Judgement(Verdict.INCONCLUSIVE, ratio, interval, basis, estimates, 0)
                : this;
    }

    /** Where the difference is known to mean nothing, whatever was measured. */
    Judgement dismissed() {
        return new Judgement(Verdict.SAME, ratio, null, Basis.SCORES);
    }

    Judgement reciprocal() {
        return new Judgement(
                verdict,
                1 / ratio,
                interval == null ? null : interval.reciprocal(),
                basis,
                new Estimates(1 / estimates.means, 1 / estimates.best, estimates.error, 1 / estimates.masked),
                forksNeeded);
    }
}
