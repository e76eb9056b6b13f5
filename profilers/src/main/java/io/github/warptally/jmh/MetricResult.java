package io.github.warptally.jmh;

import io.github.warptally.metric.Figure;
import io.github.warptally.metric.Reading;
import io.github.warptally.metric.Unit;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.results.AggregationPolicy;
import org.openjdk.jmh.results.Aggregator;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.results.ResultRole;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.util.ListStatistics;
import org.openjdk.jmh.util.Statistics;

/** A metric among JMH's results. Unlike JMH's scalar, it does not count as 0 in an iteration that lacks it. */
final class MetricResult extends Result<MetricResult> {
    private MetricResult(String label, Statistics statistics, String unit) {
        super(ResultRole.SECONDARY, label, statistics, unit, AggregationPolicy.AVG);
    }

    /** Those of the readings that have a value. */
    static List<MetricResult> of(List<Reading> readings, TimeUnit timeUnit) {
        List<MetricResult> results = new ArrayList<>();
        for (Reading reading : readings) {
            if (reading.figure() instanceof Figure.Shown(double value)) {
                results.add(
                        reading.unit() == Unit.TIME
                                ? new MetricResult(
                                        reading.label(),
                                        of(value / timeUnit.toNanos(1)),
                                        TimeValue.tuToString(timeUnit) + "/op")
                                : new MetricResult(
                                        reading.label(),
                                        of(value),
                                        reading.unit().symbol()));
            }
        }
        return results;
    }

    @Override
    protected Aggregator<MetricResult> getThreadAggregator() {
        return getIterationAggregator();
    }

    @Override
    protected Aggregator<MetricResult> getIterationAggregator() {
        return results -> new MetricResult(
                label,
                new ListStatistics(
                        results.stream().mapToDouble(Result::getScore).toArray()),
                unit);
    }

    /** The table has the value and its error. Five more lines for each of twenty metrics would bury the score. */
    @Override
    public String extendedInfo() {
        return "";
    }
}
