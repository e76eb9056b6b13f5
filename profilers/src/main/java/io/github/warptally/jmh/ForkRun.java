package io.github.warptally.jmh;

import io.github.warptally.child.Exchange;
import io.github.warptally.metric.Findings;
import io.github.warptally.metric.Quantity;
import io.github.warptally.metric.Reading;
import io.github.warptally.metric.Selection;
import io.github.warptally.metric.Tally;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.lang.instrument.Instrumentation;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.runner.IterationType;

/** A profiler's half in a fork, started as an agent. It counts each iteration and reports when JMH is done. */
public final class ForkRun {
    /** What the host leaves for the agent. */
    record Task(Kind kind, ForkCounting.Order order) implements Serializable {}

    private static final Map<Kind, ForkRun> RUNS = new ConcurrentHashMap<>();

    private final Selection selection;
    private final ForkCounting counting;
    private final Findings findings = new Findings();
    private boolean rehearsed;

    private ForkRun(Selection selection, ForkCounting counting) {
        this.selection = selection;
        this.counting = counting;
    }

    public static void premain(String folder, Instrumentation instrumentation) {
        var exchange = new Exchange(Path.of(folder));
        Task task = exchange.read(Exchange.Slot.TASK, Task.class).orElseThrow();
        var run = new ForkRun(task.order.selection(), task.order.start(instrumentation));
        RUNS.put(task.kind, run);
        // Out of the iterations, where -prof gc would count the garbage of the report.
        Thread main = Thread.currentThread();
        Thread.ofPlatform().name("warptally-report").daemon(false).start(() -> run.reportAfter(main, exchange));
        // When the benchmark ends the JVM, the reader must not call into a driver that is shutting down.
        Runtime.getRuntime().addShutdownHook(new Thread(run.counting::close));
    }

    private void reportAfter(Thread main, Exchange exchange) {
        try {
            main.join();
        } catch (InterruptedException e) {
            return;
        }
        counting.close();
        exchange.write(
                Exchange.Slot.ANSWER,
                new ForkReport(
                        counting.gpus(),
                        counting.sources(),
                        findings,
                        counting.refusal().orElse(null),
                        RunOutput.ofThisFork()));
    }

    /** Empty in the host. */
    static Optional<ForkRun> of(Kind kind) {
        return Optional.ofNullable(RUNS.get(kind));
    }

    void beforeIteration(BenchmarkParams benchmark, IterationParams iteration) {
        if (!rehearsed) {
            rehearsed = true;
            rehearse(benchmark);
        }
        counting.beforeIteration(benchmark, iteration);
    }

    /** Loading this code keeps the JIT busy for a while, which is better done in the first iteration than in the second. */
    private void rehearse(BenchmarkParams benchmark) {
        var tally = new Tally();
        tally.add(Quantity.OPERATIONS, 1);
        List<Reading> readings = new Selection(selection.metrics(), List.of()).readings(tally);
        new Findings().add(tally, readings);
        try (var out = new ObjectOutputStream(OutputStream.nullOutputStream())) {
            for (MetricResult result : MetricResult.of(readings, benchmark.getTimeUnit())) {
                out.writeObject(result.getIterationAggregator().aggregate(List.of(result)));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    List<MetricResult> afterIteration(IterationResult iteration) {
        Tally tally = counting.afterIteration(iteration);
        List<Reading> readings = selection.readings(tally);
        // JMH drops the results of warm-up. They take the same path, so that it is loaded before it is measured.
        (iteration.getParams().getType() == IterationType.MEASUREMENT ? findings : new Findings()).add(tally, readings);
        return MetricResult.of(readings, iteration.getBenchmarkParams().getTimeUnit());
    }
}
