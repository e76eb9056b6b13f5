package io.github.warptally.compare;

import io.github.warptally.metric.Unit;
import io.github.warptally.policy.Better;
import io.github.warptally.policy.Budget;
import io.github.warptally.policy.Timing;
import io.github.warptally.result.Measurement;
import io.github.warptally.result.Series;
import io.github.warptally.stats.Interval;
import org.jspecify.annotations.Nullable;

/**
 * A score or a counter of head's, held against its budget.
 *
 * @param series null if head lacks it
 */
public record Spending(String name, Budget budget, @Nullable Series series, State state) {
    public enum State {
        WITHIN,
        /** On average, but not in every fork. */
        NEAR,
        OVER,
        /** It was not measured, or in a unit that the budget does not convert to. */
        UNKNOWN
    }

    static Spending of(String name, Budget budget, Measurement head) {
        Series series = name.equals(Timing.SCORE.toString())
                ? head.score()
                : head.metrics().get(name);
        double limit = series == null || !Double.isFinite(series.typical())
                ? Double.NaN
                : budget.in(series.unit()).orElse(Double.NaN);
        if (series == null || Double.isNaN(limit)) {
            return new Spending(name, budget, series, State.UNKNOWN);
        }
        double slack = series.rounding()
                + (series.unit().equals(Unit.BYTES.symbol())
                        ? CounterChange.LEAST_BYTES / 2
                        : Judge.EXACT_WITHIN * limit);
        Interval means = series.forks().rangeOfMeans();
        boolean floor = Better.whenHigher(name, series.unit());
        double usual = floor ? limit - series.typical() : series.typical() - limit;
        double least = floor ? limit - means.high() : means.low() - limit;
        return new Spending(
                name, budget, series, usual <= slack ? State.WITHIN : least > slack ? State.OVER : State.NEAR);
    }
}
