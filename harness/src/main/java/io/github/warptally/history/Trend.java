package io.github.warptally.history;

import io.github.warptally.result.Series;
import java.util.List;

/** A score or a counter over all runs. */
public final class Trend {
    private final String name;
    private final Series latest;
    private final double[] values;
    private final List<Step> steps;

    Trend(String name, Series latest, double[] values, List<Step> steps) {
        this.name = name;
        this.latest = latest;
        this.values = values;
        this.steps = steps;
    }

    public String name() {
        return name;
    }

    /** From the last run that has it. All values are in its unit. */
    public Series latest() {
        return latest;
    }

    /** One for each run, or NaN. The caller must not change them. */
    public double[] values() {
        return values;
    }

    public List<Step> steps() {
        return steps;
    }
}
