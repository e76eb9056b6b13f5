package io.github.warptally.compare;

import io.github.warptally.stats.Forks;
import io.github.warptally.stats.Student;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.util.MathArrays;

/**
 * Head less base in the logarithm of one figure of each fork.
 *
 * @param variance between forks, pooled over both sides
 * @param pairedVariance the same without what forks that ran next to each other share, or NaN if none did
 * @param leastVariance what the iterations' own noise says that it must be at least
 * @param unseenSpread is added as though one more fork had shown it, since a few forks often agree by luck
 * @param rounding how far printing may have moved the difference
 */
record Difference(
        double centre,
        double variance,
        double pairedVariance,
        double leastVariance,
        double unseenSpread,
        double rounding) {
    /** The difference with its standard error and half the width of its interval. */
    record Estimate(double centre, double error, double reach) {
        /** Whether the whole interval lies beyond this share, on either side. */
        boolean exceeds(double margin) {
            return Math.abs(centre) - reach > Math.log1p(margin);
        }
    }

    private static final int USUAL_SUITE = 20;
    /** Pairs are a second try, so they get a stricter level. Where the machine drifts, they win by far more. */
    private static final double PAIRED_SHARE = 0.5;

    /** With {@code paired}, each side's first forks ran next to each other, and so on. */
    static Difference of(
            double[] base, double[] head, boolean paired, double leastVariance, double unseenSpread, double rounding) {
        double[] baseLogs = Forks.logs(base);
        double[] headLogs = Forks.logs(head);
        double squares =
                StatUtils.variance(baseLogs) * (base.length - 1) + StatUtils.variance(headLogs) * (head.length - 1);
        return new Difference(
                StatUtils.mean(headLogs) - StatUtils.mean(baseLogs),
                squares / (base.length + head.length - 2),
                paired && base.length == head.length
                        ? StatUtils.variance(MathArrays.ebeSubtract(headLogs, baseLogs)) / 2
                        : Double.NaN,
                leastVariance,
                unseenSpread,
                rounding);
    }

    /** With so many forks, as one of so many tests, missing on each side with the probability {@code tail}. */
    Estimate estimate(double tail, int baseForks, int headForks, int tests) {
        Estimate pooled = estimate(variance, baseForks + headForks - 2, tail, baseForks, headForks, tests);
        if (Double.isNaN(pairedVariance)) {
            return pooled;
        }
        Estimate paired = estimate(pairedVariance, headForks - 1, PAIRED_SHARE * tail, baseForks, headForks, tests);
        return paired.reach < pooled.reach ? paired : pooled;
    }

    private Estimate estimate(double seen, int freedom, double tail, int baseForks, int headForks, int tests) {
        double unseen = unseenSpread * unseenSpread * crowding(baseForks, headForks, tests) / freedom;
        double error = Math.sqrt(Math.max(seen + unseen, leastVariance) * (1.0 / baseForks + 1.0 / headForks));
        return new Estimate(centre, error, Student.above(tail, freedom) * error + rounding);
    }

    /**
     * Forks often settle at one of two levels. Once a suite has more tests than there are ways to deal the forks to the
     * sides, one of them will have its levels sorted by side, and no level of Student's test allows for that.
     */
    private static double crowding(int baseForks, int headForks, int tests) {
        double ways = 1;
        for (int i = 1; i <= headForks && ways < tests; i++) {
            ways *= (double) (baseForks + i) / i;
        }
        return Math.max(1, tests / Math.max(ways, USUAL_SUITE));
    }
}
