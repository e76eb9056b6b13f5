package io.github.warptally.report.wording;

import static java.util.Objects.requireNonNull;

import io.github.warptally.compare.CounterChange;
import io.github.warptally.compare.Row;
import io.github.warptally.result.Series;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A secondary metric of a row, also where only one side has it. */
public record MetricLine(
        String name,
        @Nullable Series base,
        @Nullable Series head,
        @Nullable CounterChange change) {
    public static List<MetricLine> of(Row row) {
        Map<String, MetricLine> lines = new LinkedHashMap<>();
        if (row.head() != null) {
            row.head().metrics().forEach((name, series) -> lines.put(name, new MetricLine(name, null, series, null)));
        }
        if (row.base() != null) {
            row.base()
                    .metrics()
                    .forEach((name, series) -> lines.putIfAbsent(name, new MetricLine(name, series, null, null)));
        }
        if (row.change() != null) {
            for (CounterChange change : row.change().counters()) {
                lines.put(change.name(), new MetricLine(change.name(), change.base(), change.head(), change));
            }
        }
        return List.copyOf(lines.values());
    }

    /** The side whose unit both are in. */
    public Series reference() {
        return base != null ? base : requireNonNull(head);
    }

    public double baseValue() {
        return base == null ? Double.NaN : base.typical();
    }

    public double headValue() {
        return head == null ? Double.NaN : head.typical();
    }
}
