package io.github.warptally.run;

import io.github.warptally.compare.Judge;
import io.github.warptally.compare.Row;
import io.github.warptally.compare.Rules;
import io.github.warptally.compare.StoppingRule;
import io.github.warptally.result.Measurement;
import io.github.warptally.run.Evidence.Warmth;
import org.jspecify.annotations.Nullable;

/**
 * How a run's forks are judged, while it runs and afterwards.
 *
 * @param pairs of the whole suite, which share the false alarms
 * @param ranks whether it ranks variants, of which none can fail
 */
record Criteria(Rules rules, StoppingRule stoppingRule, int pairs, boolean ranks) {
    /** Short forks only screen for regressions, and warm ones then reject most false alarms. So they may raise more. */
    private static final double SCREENING = 6;

    /** At the look that so many forks a side belong to. */
    Row row(@Nullable Measurement base, Measurement head, int forks, Warmth warmth) {
        double share = stoppingRule.next(forks).share();
        Row row = Row.of(base, head, rules, judge(share));
        if (warmth == Warmth.WARM || ranks || row.fails()) {
            return row;
        }
        Row screened = Row.of(base, head, rules, judge(SCREENING * share));
        return screened.fails() ? screened : row;
    }

    /** A baseline goes on after a variant has settled, so their forks do not stay in pairs. */
    private Judge judge(double share) {
        Judge judge = rules.judge(pairs, share);
        return ranks ? judge : judge.inPairs();
    }

    /** The threads are known only once a fork has run, and builds can differ in them. */
    static boolean comparable(Measurement base, Measurement head) {
        return base.key().threads() == head.key().threads();
    }
}
