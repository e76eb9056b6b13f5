package io.github.warptally.compare;

import io.github.warptally.stats.Interval;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A verdict on one quantity, with the figures that decided it.
 *
 * @param ratio head over base. It is NaN where neither has a value.
 * @param error the standard error of the ratio's logarithm, or 0 if no statistics were applied
 * @param forksNeeded for an inconclusive one, the forks a side that would settle it if the figures held, or else 0
 */
public record Judgement(
        Verdict verdict, double ratio, @Nullable Interval interval, Basis basis, double error, int forksNeeded) {
    /** What the ratio and its interval are of. */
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

    /** {@link #forksNeeded} is this when no practical number will do. */
    public static final int TOO_MANY_FORKS = 200;

    static final Judgement IDENTICAL = new Judgement(Verdict.SAME, 1, new Interval(1, 1), Basis.RANGE);

    Judgement(Verdict verdict, double ratio, @Nullable Interval interval, Basis basis) {
        this(verdict, ratio, interval, basis, 0, 0);
    }

    Judgement needing(int forks) {
        return new Judgement(verdict, ratio, interval, basis, error, forks);
    }

    /** Whether there was too little to apply statistics to. */
    public boolean unjudged() {
        return verdict == Verdict.INCONCLUSIVE && basis == Basis.SCORES;
    }

    Judgement reciprocal() {
        return new Judgement(
                verdict, 1 / ratio, interval == null ? null : interval.reciprocal(), basis, error, forksNeeded);
    }
}
