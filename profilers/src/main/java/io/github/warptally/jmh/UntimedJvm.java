package io.github.warptally.jmh;

import io.github.warptally.child.ChildJvm;
import io.github.warptally.child.Exchange;
import io.github.warptally.counter.CounterException;
import io.github.warptally.counter.Passes;
import io.github.warptally.counter.Tally;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.results.BenchmarkResult;
import org.openjdk.jmh.results.IterationResult;

/** The host's side of the JVM that follows a timed fork, for counting that would have disturbed it. */
final class UntimedJvm {
    /** Counters can slow a kernel manyfold, and their set-up takes seconds. JMH's -to lowers it. */
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    private final Programme.Untimed untimed;
    private final Exchange exchange = Exchange.create();
    private final String agent = exchange.agentOption(UntimedRun.class);

    UntimedJvm(Programme.Untimed untimed) {
        this.untimed = untimed;
    }

    /** Adds its values to the fork's result. Whatever goes wrong withholds them, and costs no timing. */
    Passes.Harvest follow(BenchmarkResult fork, Duration forkTook) {
        BenchmarkParams params = fork.getParams();
        Duration timeout = Duration.ofNanos(params.getTimeout().convertTo(TimeUnit.NANOSECONDS));
        List<String> options = new ArrayList<>(params.getJvmArgs());
        options.addAll(List.of(agent, "-Djmh.ignoreLock=true"));
        var jvm = new ChildJvm(
                params.getJvm(),
                options,
                untimed.order().environment(),
                forkTook.multipliedBy(untimed.order().passes() + 1L).plus(Collections.min(List.of(PATIENCE, timeout))));
        Passes.Harvest harvest;
        try {
            harvest = jvm.ask(
                    new UntimedRun(untimed.order(), params), exchange, "The untimed JVM", "The timings are whole.");
        } catch (CounterException e) {
            harvest = new Passes.Harvest(
                    untimed.selection().readings(Tally.withheld(e.getMessage())), List.of(), List.of());
        }
        attach(MetricResult.of(harvest.readings(), params.getTimeUnit()), fork);
        return harvest;
    }

    /**
     * Only an iteration's results reach rawData. Iterations without secondary results come from the fork sharing one
     * empty map, so the values go into a copy of the first.
     */
    private static void attach(List<MetricResult> results, BenchmarkResult fork) {
        List<IterationResult> iterations = (List<IterationResult>) fork.getIterationResults();
        IterationResult first = iterations.getFirst();
        var copy = new IterationResult(first.getBenchmarkParams(), first.getParams(), first.getMetadata());
        copy.addResults(first.getRawPrimaryResults());
        copy.addResults(first.getRawSecondaryResults().values());
        copy.addResults(results);
        iterations.set(0, copy);
    }
}
