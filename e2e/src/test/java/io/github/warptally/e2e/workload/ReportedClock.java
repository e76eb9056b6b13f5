package io.github.warptally.e2e.workload;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.profile.InternalProfiler;
import org.openjdk.jmh.results.AggregationPolicy;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.ScalarResult;

/** Reports a busy GPU at the clock that the build names, since no machine throttles on request. */
public final class ReportedClock implements InternalProfiler {
    @Override
    public String getDescription() {
        return "A GPU's clock, made up.";
    }

    @Override
    public void beforeIteration(BenchmarkParams benchmark, IterationParams iteration) {}

    @Override
    public List<ScalarResult> afterIteration(
            BenchmarkParams benchmark, IterationParams iteration, IterationResult result) {
        try {
            double clock = Double.parseDouble(Paced.build().getProperty("clock"));
            return List.of(
                    new ScalarResult("gpu.busy", 97, "%", AggregationPolicy.AVG),
                    new ScalarResult("gpu.clock", clock, "MHz", AggregationPolicy.AVG));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
