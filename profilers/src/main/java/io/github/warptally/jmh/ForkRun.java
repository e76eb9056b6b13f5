package io.github.warptally.jmh;

import static java.util.Objects.requireNonNull;

import io.github.warptally.counter.Figure;
import io.github.warptally.counter.Findings;
import io.github.warptally.counter.Metric;
import io.github.warptally.counter.Tally;
import io.github.warptally.nvidia.NvidiaCounters;
import io.github.warptally.nvidia.Survey;
import io.github.warptally.window.HookInserter;
import io.github.warptally.window.Window;
import java.lang.instrument.Instrumentation;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.runner.IterationType;

/** The profiler's half in a fork, started as an agent. It counts each iteration and reports when JMH is done. */
public final class ForkRun {
    private static volatile @Nullable ForkRun current;

    private final Exchange exchange;
    private final Set<Metric> metrics;
    private final NvidiaCounters counters;
    private final Findings findings = new Findings();
    private @Nullable Window window;

    private ForkRun(Exchange exchange) {
        this.exchange = exchange;
        metrics = exchange.read(Exchange.Slot.OPTIONS, GpuOptions.class)
                .orElseThrow()
                .metrics();
        counters = new NvidiaCounters(
                exchange.read(Exchange.Slot.SURVEY, Survey.class).orElseThrow(), metrics);
    }

    public static void premain(String folder, Instrumentation instrumentation) {
        var run = new ForkRun(new Exchange(Path.of(folder)));
        current = run;
        instrumentation.addTransformer(new HookInserter());
        // Out of the iterations, where -prof gc would count the garbage of the report.
        Thread main = Thread.currentThread();
        Thread.ofPlatform().name("warptally-report").daemon(false).start(() -> run.reportAfter(main));
        // When the benchmark ends the JVM, the reader must not call into a driver that is shutting down.
        Runtime.getRuntime().addShutdownHook(new Thread(run.counters::close));
    }

    private void reportAfter(Thread main) {
        try {
            main.join();
        } catch (InterruptedException e) {
            return;
        }
        counters.close();
        exchange.write(
                Exchange.Slot.FORK_REPORT,
                new ForkReport(counters.gpus(), findings, counters.refusal().orElse(null), RunOutput.ofThisFork()));
    }

    /** Empty in the host. */
    static Optional<ForkRun> current() {
        return Optional.ofNullable(current);
    }

    void beforeIteration(BenchmarkParams benchmark) {
        counters.awaitFirstLook();
        window = Window.prepare(counters, benchmark);
    }

    List<MetricResult> afterIteration(IterationResult iteration) {

        Tally tally = requireNonNull(window).finish(iteration);
        // JMH drops the results of warm-up. They take the same path, so that it is loaded before it is measured.
        (iteration.getParams().getType() == IterationType.MEASUREMENT ? findings : new Findings()).add(tally, metrics);
        List<MetricResult> results = new ArrayList<>();
        for (Metric metric : metrics) {
            if (tally.figure(metric) instanceof Figure.Shown(double value)) {
                results.add(MetricResult.of(
                        metric, value, iteration.getBenchmarkParams().getTimeUnit()));
            }
        }
        return List.copyOf(results);
    }
}
