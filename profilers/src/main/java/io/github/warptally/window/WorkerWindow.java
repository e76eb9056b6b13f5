package io.github.warptally.window;

import static java.util.Objects.requireNonNull;

import io.github.warptally.metric.Quantity;
import io.github.warptally.metric.Stopwatch;
import io.github.warptally.metric.Tally;
import java.util.Collection;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.RawResults;

/** One iteration's counting on each worker, around its measured loop alone. */
public final class WorkerWindow {
    private static final ThreadLocal<Stopwatch> STOPWATCH = new ThreadLocal<>();
    private static volatile @Nullable WorkerWindow current;

    private final Supplier<Stopwatch> maker;
    private final Collection<RawResults> workers = new ConcurrentLinkedQueue<>();
    private final Collection<Tally> tallies = new ConcurrentLinkedQueue<>();

    private WorkerWindow(Supplier<Stopwatch> maker) {
        this.maker = maker;
    }

    /** Makes the window that the hooks of the coming iteration use. A thread keeps its stopwatch. */
    public static WorkerWindow prepare(Supplier<Stopwatch> maker) {
        var window = new WorkerWindow(maker);
        current = window;
        return window;
    }

    /** Hook: a worker has made the object in which it counts its operations. */
    public static void track(RawResults worker) {
        requireNonNull(current).workers.add(worker);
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

    /** Hook: the measured loop has returned. */
    public static void end() {
        Tally tally = STOPWATCH.get().end();
        requireNonNull(current).tallies.add(tally);
    }

    /** What was counted, once the iteration is over. */
    public Tally finish(IterationResult iteration) {
        if (tallies.size() != iteration.getBenchmarkParams().getThreads()) {
            return Tally.withheld(Window.LOOP_NOT_FOUND);
        }
        var sum = new Tally();
        tallies.forEach(sum::add);
        sum.add(Quantity.OPERATIONS, Window.operations(iteration, workers, worker -> worker.measuredOps));
        return sum;
    }
}
