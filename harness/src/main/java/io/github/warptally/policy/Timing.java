package io.github.warptally.policy;

import io.github.warptally.metric.Metric;
import io.github.warptally.result.Measurement;
import io.github.warptally.result.ScoreUnit;
import io.github.warptally.result.Series;

/** The time by which a benchmark is judged and ranked. */
public enum Timing {
    SCORE("score"),
    /** Where launches dominate, it is a hundred times as steady as the score. */
    GPU_TIME(Metric.TIME.label());

    private final String label;

    Timing(String label) {
        this.label = label;
    }

    /** This one, or the score if the benchmark lacks it. */
    public Timing orScore(Measurement measurement) {
        Series series = measurement.metrics().get(label);
        return this == GPU_TIME
                        && series != null
                        && series.score() > 0
                        && ScoreUnit.of(series.unit())
                                .filter(scoreUnit -> !scoreUnit.throughput())
                                .isPresent()
                ? this
                : SCORE;
    }

    public Series of(Measurement measurement) {
        return orScore(measurement) == SCORE
                ? measurement.score()
                : measurement.metrics().getOrDefault(label, measurement.score());
    }

    public double nanos(Measurement measurement) {
        Series series = of(measurement);
        return ScoreUnit.of(series.unit()).orElseThrow().nanosPerOperation(series.score());
    }

    @Override
    public String toString() {
        return label;
    }
}
