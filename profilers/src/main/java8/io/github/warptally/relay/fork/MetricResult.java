package io.github.warptally.relay.fork;

import io.github.warptally.relay.protocol.Value;
import java.util.Collection;
import org.openjdk.jmh.results.AggregationPolicy;
import org.openjdk.jmh.results.Aggregator;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.results.ResultRole;
import org.openjdk.jmh.util.ListStatistics;
import org.openjdk.jmh.util.Statistics;

/** A metric among JMH's results. Unlike JMH's scalar, it does not count as 0 in an iteration that lacks it. */
public final class MetricResult extends Result<MetricResult> implements Aggregator<MetricResult> {
    /** Computing one would run a message digest in the fork. */
    private static final long serialVersionUID = 1;

    public MetricResult(Value value) {
        this(value.label, of(value.score), value.unit);
    }

    private MetricResult(String label, Statistics statistics, String unit) {
        super(ResultRole.SECONDARY, label, statistics, unit, AggregationPolicy.AVG);
    }

    @Override
    protected Aggregator<MetricResult> getThreadAggregator() {
        return this;
    }

    @Override
    protected Aggregator<MetricResult> getIterationAggregator() {
        return this;
    }

    @Override
    public MetricResult aggregate(Collection<MetricResult> results) {
        ListStatistics scores = new ListStatistics();
        for (MetricResult result : results) {
            scores.addValue(result.getScore());
        }
        return new MetricResult(label, scores, unit);
    }

    /** The table has the value and its error. Five more lines for each of twenty metrics would bury the score. */
    @Override
    public String extendedInfo() {
        return "";
    }
}
