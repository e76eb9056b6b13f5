package io.github.warptally.jmh;

import io.github.warptally.metric.Gpu;
import io.github.warptally.metric.Selection;
import io.github.warptally.metric.Tally;
import java.io.Serializable;
import java.lang.instrument.Instrumentation;
import java.util.List;
import java.util.Optional;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.results.IterationResult;

/** How one profiler counts the iterations of a timed fork. */
interface ForkCounting {
    /** What the host sends to each fork. */
    interface Order extends Serializable {
        Selection selection();

        ForkCounting start(Instrumentation instrumentation);
    }

    void beforeIteration(BenchmarkParams benchmark, IterationParams iteration);

    Tally afterIteration(IterationResult iteration);

    /** Lets go of the counters. It may be called twice. */
    default void close() {}

    default List<Gpu> gpus() {
        return List.of();
    }

    /** Lines that say where the counts came from. */
    default List<String> sources() {
        return List.of();
    }

    /** Why counting could not start in any iteration. */
    default Optional<String> refusal() {
        return Optional.empty();
    }
}
