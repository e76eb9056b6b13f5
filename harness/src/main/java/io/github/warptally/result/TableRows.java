package io.github.warptally.result;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Gathers the rows of a table, where "benchmark:metric" is a secondary metric, into measurements. */
final class TableRows {
    /** A row's cells from its count on. The count and the error are as printed, and can be blank. */
    record Figures(String count, PrintedNumber score, String error, String unit) {
        /** JMH gives an error for a mean, and none for a sum or a maximum. */
        Series secondary(String name) {
            int iterations = count.matches("\\d{1,5}") ? Integer.parseInt(count) : 1;
            Series series = score.in(unit);
            if (iterations < 2 || error.chars().anyMatch(Character::isDigit) || Double.isNaN(score.value())) {
                return series;
            }
            return Series.isSum(name, unit) ? series.over(iterations).asSum() : series.over(iterations);
        }
    }

    private record Secondary(Key key, String label, Series series, Origin origin) {}

    private final List<Measurement> measurements = new ArrayList<>();
    private final Map<Key, Measurement> latest = new HashMap<>();
    /** Sorting in a spreadsheet can put them before their benchmark. */
    private final List<Secondary> early = new ArrayList<>();

    /** The key holds the name as the row has it. */
    void add(Key row, Figures figures, Origin origin) {
        String[] name = row.benchmark().split(":", 2);
        var key = new Key(name[0], row.params(), row.mode(), row.threads());
        if (name.length == 1) {
            Measurement measurement =
                    Measurement.of(key, figures.score.in(figures.unit), new LinkedHashMap<>(), Map.of(), origin);
            measurements.add(measurement);
            latest.put(key, measurement);
            return;
        }
        String metric = Measurement.metricName(key, name[1]);
        var secondary = new Secondary(key, metric, figures.secondary(metric), origin);
        if (!attach(secondary)) {
            early.add(secondary);
        }
    }

    private boolean attach(Secondary row) {
        Measurement owner = latest.get(row.key);
        Series twin = owner == null ? null : owner.metrics().put(row.label, row.series);
        if (twin != null && Double.compare(twin.score(), row.series.score()) != 0) {
            throw new InputException(
                    row.origin,
                    row.key + " has the metric " + row.label + " twice, with two scores. Keep one run in each file.");
        }
        return owner != null;
    }

    List<Measurement> measurements() {
        for (Secondary row : early) {
            if (!attach(row)) {
                throw new InputException(
                        row.origin,
                        "The row of " + row.key + " is missing, so its metric " + row.label
                                + " has no score to go with.");
            }
        }
        return measurements;
    }
}
