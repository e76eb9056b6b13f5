package io.github.warptally.policy;

import io.github.warptally.metric.Direction;
import io.github.warptally.metric.Metric;
import io.github.warptally.result.ScoreUnit;

/** Which way a gate or a budget faces. */
public final class Better {
    private Better() {}

    /** A metric that nobody declared is worse when it rises, unless it is a throughput. */
    public static boolean whenHigher(String name, String unit) {
        return Metric.labelled(name)
                .map(metric -> metric.better() == Direction.HIGHER || metric == Metric.CLOCK)
                .orElseGet(() -> name.equals("IPC")
                        || ScoreUnit.of(unit).filter(ScoreUnit::throughput).isPresent());
    }
}
