package io.github.warptally.jmh;

import io.github.warptally.metric.Selection;
import io.github.warptally.metric.Tally;
import java.lang.instrument.Instrumentation;
import java.util.List;
import java.util.Set;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.results.IterationResult;

/** For a timed fork that is left alone, since all counts come from the untimed JVM. */
record NoCounting(List<String> sources) implements ForkCounting.Order, ForkCounting {
    @Override
    public Selection selection() {
        return new Selection(Set.of(), List.of());
    }

    @Override
    public ForkCounting start(Instrumentation instrumentation) {
        return this;
    }

    @Override
    public void beforeIteration(BenchmarkParams benchmark, IterationParams iteration) {}

    @Override
    public Tally afterIteration(IterationResult iteration) {
        return new Tally();
    }
}
