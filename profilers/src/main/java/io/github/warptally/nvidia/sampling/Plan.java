package io.github.warptally.nvidia.sampling;

import io.github.warptally.metric.Metric;
import io.github.warptally.metric.Quantity;
import io.github.warptally.metric.Reason;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;

/** The counters that one pass reads on a chip, and the reason for each quantity that it cannot give. */
public record Plan(String chip, EnumMap<Signal, String> counters, EnumMap<Quantity, Reason> gaps, long intervalNanos)
        implements Serializable {
    /** Each edge of a window waits for up to two intervals, and each sample costs 40 us to evaluate. */
    public static final long USUAL_INTERVAL_NANOS = 1_000_000;

    public Plan every(long nanos) {
        return new Plan(chip, counters, gaps, nanos);
    }

    public List<String> columns() {
        return columns(counters);
    }

    static List<String> columns(EnumMap<Signal, String> counters) {
        List<String> columns = new ArrayList<>();
        counters.forEach((signal, counter) -> columns.addAll(signal.columns(counter)));
        return columns;
    }

    /** The index of the signal's first column, or -1. */
    int column(Signal signal) {
        String counter = counters.get(signal);
        return counter == null ? -1 : columns().indexOf(signal.columns(counter).getFirst());
    }

    public boolean gives(Metric metric) {
        return !gaps.containsKey(metric.numerator()) && !gaps.containsKey(metric.denominator());
    }
}
