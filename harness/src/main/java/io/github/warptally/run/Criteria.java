package io.github.warptally.run;

import io.github.warptally.compare.Row;
import io.github.warptally.compare.Rules;
import io.github.warptally.compare.StoppingRule;
import io.github.warptally.result.Measurement;
import org.jspecify.annotations.Nullable;

/**
 * How a run's forks are judged, while it runs and afterwards.
 *
 * @param pairs of the whole suite, which share the false alarms
 * @param ranks whether it ranks variants, of which none can fail
 */
record Criteria(Rules rules, StoppingRule stoppingRule, int pairs, boolean ranks) {
    /** At the look that so many forks a side belong to. */
    Row row(@Nullable Measurement base, Measurement head, int forks) {
        return Row.of(
                base, head, rules, rules.judge(pairs, stoppingRule.next(forks).share()));
    }

    /** The threads are known only once a fork has run, and builds can differ in them. */
    static boolean comparable(Measurement base, Measurement head) {
        return base.key().threads() == head.key().threads();
    }
}
