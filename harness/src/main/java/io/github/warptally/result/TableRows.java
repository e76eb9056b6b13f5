package io.github.warptally.result;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Gathers the rows of a table, where "benchmark:metric" is a secondary metric, into measurements. */
final class TableRows {
    private record Secondary(Key key, String label, Series series, Origin origin) {}

    private final List<Measurement> measurements = new ArrayList<>();
    private final Map<Key, Measurement> latest = new HashMap<>();
    /** Sorting in a spreadsheet can put them before their benchmark. */
    private final List<Secondary> early = new ArrayList<>();

    /** The key holds the name as the row has it. */
    void add(Key row, Series series, Origin origin) {
        String[] name = row.benchmark().split(":", 2);
        var key = new Key(name[0], row.params(), row.mode(), row.threads());
        if (name.length == 1) {
            Measurement measurement = Measurement.of(key, series, new LinkedHashMap<>(), Map.of(), origin);
            measurements.add(measurement);
            latest.put(key, measurement);
            return;
        }
        var secondary = new Secondary(key, name[1], series, origin);
        if (!attach(secondary)) {
            early.add(secondary);
        }
    }

    private boolean attach(Secondary row) {
        Measurement owner = latest.get(row.key);
        if (owner != null) {
            owner.metrics().put(Measurement.metricName(row.key, row.label), row.series);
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
