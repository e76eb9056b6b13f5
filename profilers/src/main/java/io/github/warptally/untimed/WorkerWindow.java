package io.github.warptally.untimed;

import static java.util.Objects.requireNonNull;

import io.github.warptally.counting.Stopwatch;
import io.github.warptally.metric.Obstacle;
import io.github.warptally.metric.Quantity;
import io.github.warptally.metric.Tally;
import io.github.warptally.relay.fork.Window;
import java.util.Collection;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.DoubleAdder;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;

/** One iteration's counting on each worker, around its measured loop alone. */
public final class WorkerWindow {
    private static final ThreadLocal<Stopwatch> STOPWATCH = new ThreadLocal<>();
    private static volatile @Nullable WorkerWindow current;

    private final Supplier<Stopwatch> maker;
    private final BenchmarkParams benchmark;
    private final IterationParams iteration;
    private final DoubleAdder loops = new DoubleAdder();
    private final Collection<Tally> tallies = new ConcurrentLinkedQueue<>();

    private WorkerWindow(Supplier<Stopwatch> maker, BenchmarkParams benchmark, IterationParams iteration) {
        this.maker = maker;
        this.benchmark = benchmark;
        this.iteration = iteration;
    }

    /** Makes the window that the hooks of the coming iteration use. A thread keeps its stopwatch. */
    static WorkerWindow prepare(Supplier<Stopwatch> maker, BenchmarkParams benchmark, IterationParams iteration) {
        var window = new WorkerWindow(maker, benchmark, iteration);
        current = window;
        return window;
    }

    /** Hook: a worker is about to call its measured loop. */
    public static void begin() {
        if (STOPWATCH.get() == null) {
            STOPWATCH.set(requireNonNull(current).maker.get());
        }
        STOPWATCH.get().begin();
    }

    /** Hook: JMH is about to start its clock after a per-invocation fixture. */
    public static void resume() {
        STOPWATCH.get().resume();
    }

    /** Hook: JMH has stopped its clock before one. */
    public static void pause() {
        STOPWATCH.get().pause();
    }

    /** Hook: the measured loop has returned after so many turns. */
    public static void end(double loops) {
        Tally tally = STOPWATCH.get().end();
        WorkerWindow window = requireNonNull(current);
        window.tallies.add(tally);
        window.loops.add(loops);
    }

    /** What was counted, once the iteration is over. */
    Tally finish() {
        if (tallies.size() != benchmark.getThreads()) {
            return Tally.withheld(Obstacle.LOOP_NOT_FOUND);
        }
        var sum = new Tally();
        tallies.forEach(sum::add);
        sum.add(Quantity.OPERATIONS, Window.operations(benchmark, iteration, 0, loops.sum()));
        return sum;
    }
}
