package io.github.warptally.compare;

import io.github.warptally.stats.Forks;
import io.github.warptally.stats.Student;
import org.apache.commons.math3.stat.StatUtils;

/**
 * Head less base in the logarithm of one figure of each fork.
 *
 * @param variance between forks, pooled over both sides
 * @param leastVariance what the iterations' own noise says that it must be at least
 * @param unseenSpread is added as though one more fork had shown it, since a few forks often agree by luck
 * @param rounding how far printing may have moved the difference
 */
record Difference(double centre, double variance, double leastVariance, double unseenSpread, double rounding) {
    /** The difference with its standard error and half the width of its interval. */
    record Estimate(double centre, double error, double reach) {
        /** Whether the whole interval lies beyond this share, on either side. */
        boolean exceeds(double margin) {
            return Math.abs(centre) - reach > Math.log1p(margin);
        }
    }

    private static final int USUAL_SUITE = 20;

    static Difference of(double[] base, double[] head, double leastVariance, double unseenSpread, double rounding) {
        double[] baseLogs = Forks.logs(base);
        double[] headLogs = Forks.logs(head);
        double squares =
                StatUtils.variance(baseLogs) * (base.length - 1) + StatUtils.variance(headLogs) * (head.length - 1);
        return new Difference(
                StatUtils.mean(headLogs) - StatUtils.mean(baseLogs),
                squares / (base.length + head.length - 2),
                leastVariance,
                unseenSpread,
                rounding);
    }

    /** With so many forks, as one of so many tests, missing on each side with the probability {@code tail}. */
    Estimate estimate(double tail, int baseForks, int headForks, int tests) {
        int freedom = baseForks + headForks - 2;
        double unseen = unseenSpread * unseenSpread * crowding(baseForks, headForks, tests) / freedom;
        double error = Math.sqrt(Math.max(variance + unseen, leastVariance) * (1.0 / baseForks + 1.0 / headForks));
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
