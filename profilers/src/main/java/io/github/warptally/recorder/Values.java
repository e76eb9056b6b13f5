package io.github.warptally.recorder;

import io.github.warptally.metric.Figure;
import io.github.warptally.metric.Reading;
import io.github.warptally.metric.Unit;
import io.github.warptally.relay.protocol.Benchmark;
import io.github.warptally.relay.protocol.Value;
import java.util.ArrayList;
import java.util.List;

/** Turns readings into what the relay hands to JMH. */
final class Values {
    private Values() {}

    /** Those of the readings that have a value, with times in the benchmark's unit. */
    static List<Value> of(List<Reading> readings, Benchmark benchmark) {
        List<Value> values = new ArrayList<>();
        for (Reading reading : readings) {
            if (reading.figure() instanceof Figure.Shown(double value)) {
                values.add(
                        reading.unit() == Unit.TIME
                                ? new Value(
                                        reading.label(),
                                        value / (double) benchmark.timeUnitNanos,
                                        benchmark.timeUnit + "/op")
                                : new Value(
                                        reading.label(), value, reading.unit().symbol()));
            }
        }
        return values;
    }
}
