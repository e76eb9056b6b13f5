package io.github.warptally.jmh;

import io.github.warptally.metric.Passes;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.openjdk.jmh.infra.BenchmarkParams;

/** What a profiler does for each fork of a run. */
record Programme(ForkCounting.Order timed, FollowUp untimed) {
    /** What follows a timed fork in a JVM of its own, if anything does. */
    interface FollowUp {
        Optional<Passes.Order> after(BenchmarkParams benchmark, ForkReport report);
    }

    static Programme timedOnly(ForkCounting.Order timed) {
        return new Programme(timed, (_, _) -> Optional.empty());
    }

    static Programme untimedOnly(Function<BenchmarkParams, Passes.Order> order) {
        return new Programme(new NoCounting(List.of()), (benchmark, _) -> Optional.of(order.apply(benchmark)));
    }
}
