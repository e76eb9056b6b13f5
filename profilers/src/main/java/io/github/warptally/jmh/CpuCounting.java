package io.github.warptally.jmh;

import io.github.warptally.cpu.CpuPlan;
import io.github.warptally.cpu.ProcessCounters;
import io.github.warptally.cpu.WorkerCounters;
import io.github.warptally.metric.Selection;
import io.github.warptally.metric.Tally;
import io.github.warptally.window.HookInserter;
import io.github.warptally.window.Window;
import io.github.warptally.window.WorkerWindow;
import java.lang.instrument.Instrumentation;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.runner.IterationType;

/** Counts the processor's events during each iteration of a timed fork. */
final class CpuCounting implements ForkCounting {
    /** {@code papi} is the library's file, if one is to be used. */
    record Order(Selection selection, @Nullable String papi, boolean allThreads) implements ForkCounting.Order {
        @Override
        public ForkCounting start(Instrumentation instrumentation) {
            HookInserter.install(
                    instrumentation, allThreads ? HookInserter.Hooks.WINDOW : HookInserter.Hooks.WORKER_WINDOW);
            return new CpuCounting(this);
        }
    }

    private static final String INVOCATION_FIXTURE =
            "A Level.Invocation fixture runs between the operations, and threads=all cannot leave it out. Move it to Level.Iteration.";

    /** Opens the window of an iteration with this number, and returns what closes it. */
    private interface Opener {
        Function<IterationResult, Tally> open(BenchmarkParams benchmark, int iteration);
    }

    private final CompletableFuture<CpuPlan> plan;
    private final CompletableFuture<Opener> opener;
    private Function<IterationResult, Tally> closer = _ -> new Tally();
    private int measured;

    /** Starts the set-up in the background, where it overlaps with JMH's own. */
    private CpuCounting(Order order) {
        plan = new CompletableFuture<>();
        opener = plan.thenApply(ready -> order.allThreads ? forProcess(ready, order.selection) : forWorkers(ready));
        var _ = plan.completeAsync(
                () -> CpuPlan.of(order.selection, order.papi),
                task -> Thread.ofPlatform().name("warptally-cpu").daemon().start(task));
    }

    private static Opener forWorkers(CpuPlan plan) {
        var counters = new WorkerCounters(plan);
        return (_, iteration) -> {
            counters.select(iteration);
            return WorkerWindow.prepare(counters::stopwatch)::finish;
        };
    }

    private static Opener forProcess(CpuPlan plan, Selection selection) {
        var counters = new ProcessCounters(plan, selection.metrics(), () -> Window.has(Window.Layer.DEVICE));
        return (benchmark, _) -> {
            Window window = Window.prepare(Window.Layer.PROCESS, counters, benchmark);
            return iteration -> {
                Tally tally = window.finish(iteration);
                if (window.hadInvocationFixtures()) {
                    tally.withholdWork(INVOCATION_FIXTURE);
                }
                return tally;
            };
        };
    }

    @Override
    public void beforeIteration(BenchmarkParams benchmark, IterationParams iteration) {
        closer = opener.join().open(benchmark, iteration.getType() == IterationType.MEASUREMENT ? measured++ : 0);
    }

    @Override
    public Tally afterIteration(IterationResult iteration) {
        return closer.apply(iteration);
    }

    @Override
    public List<String> sources() {
        return List.of("CPU counters: " + plan.join().source());
    }
}
