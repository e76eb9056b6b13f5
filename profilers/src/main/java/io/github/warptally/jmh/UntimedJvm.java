package io.github.warptally.jmh;

import io.github.warptally.child.ChildJvm;
import io.github.warptally.child.Exchange;
import io.github.warptally.metric.CounterException;
import io.github.warptally.metric.Passes;
import io.github.warptally.metric.Reading;
import io.github.warptally.metric.Tally;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.results.BenchmarkResult;
import org.openjdk.jmh.results.IterationResult;

/** The host's side of the JVM that follows a timed fork, for counting that would have disturbed it. */
final class UntimedJvm {
    /** Counters can slow a kernel manyfold, and their set-up takes seconds. JMH's -to lowers it. */
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    private static final int MOST_CALLS = 2000;

    private final Exchange exchange = Exchange.create();
    private final String agent = exchange.agentOption(UntimedRun.class);

    /** Adds its values to the fork's result. Whatever goes wrong withholds them, and costs no timing. */
    Passes.Harvest follow(Passes.Order order, BenchmarkResult fork, Duration forkTook) {
        BenchmarkParams params = fork.getParams();
        Duration timeout = Duration.ofNanos(params.getTimeout().convertTo(TimeUnit.NANOSECONDS));
        List<String> options = new ArrayList<>(params.getJvmArgs());
        options.addAll(List.of(agent, "-Djmh.ignoreLock=true"));
        Duration limit = forkTook.multipliedBy(3).plus(Collections.min(List.of(PATIENCE, timeout)));
        Passes.Harvest harvest;
        try {
            harvest = new ChildJvm(params.getJvm(), options, order.environment(), limit)
                    .ask(
                            new UntimedRun(order, params, calls(fork, order.passLength())),
                            exchange,
                            "The untimed JVM",
                            "The timings are whole.");
        } catch (CounterException e) {
            List<Reading> readings = order.selection().readings(Tally.withheld(e.getMessage()));
            harvest = new Passes.Harvest(
                    readings,
                    List.of(),
                    List.of(),
                    List.of(),
                    readings.isEmpty() ? List.of(e.getMessage()) : List.of(),
                    Map.of());
        }
        attach(MetricResult.of(harvest.readings(), params.getTimeUnit()), fork);
        return harvest;
    }

    /** The calls that one thread makes in a pass. A single shot keeps its batch. */
    private static int calls(BenchmarkResult fork, Duration pass) {
        BenchmarkParams params = fork.getParams();
        IterationParams iteration = params.getMeasurement();
        if (params.getMode() == Mode.SingleShotTime) {
            return iteration.getBatchSize();
        }
        double operations = (double)
                fork.getIterationResults().iterator().next().getMetadata().getMeasuredOps();
        double calls = operations * iteration.getBatchSize() / params.getOpsPerInvocation() / params.getThreads();
        return Math.clamp(
                Math.round(calls
                        * (double) pass.toNanos()
                        / (double) iteration.getTime().convertTo(TimeUnit.NANOSECONDS)),
                1,
                MOST_CALLS);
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
