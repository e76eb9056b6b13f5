package io.github.warptally.window;

import io.github.warptally.metric.CounterSource;
import io.github.warptally.metric.Quantity;
import io.github.warptally.metric.Tally;
import java.time.Duration;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.NavigableMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.RawResults;
import org.openjdk.jmh.runner.InfraControl;

/**
 * One iteration's counting. It opens when every worker has run its set-up and closes before any runs its teardown.
 * Device counters cannot tell threads apart, so it also spans the loops in which JMH's workers wait for each other,
 * and their operations are counted too.
 */
public final class Window {
    /** Windows nest in this order, so that the process is not charged for waiting on the device. */
    public enum Layer {
        DEVICE,
        PROCESS
    }

    private static final Duration LONGEST_DRAIN = Duration.ofSeconds(60);
    private static final long FAILURE_POLL_MILLIS = 10;

    static final String LOOP_NOT_FOUND = "The measured loop was not found. Build the benchmark with JMH 1.37.";

    /** Outer ones first. */
    private static final NavigableMap<Layer, Window> CURRENT = new ConcurrentSkipListMap<>();

    private final CounterSource source;
    /** Half of JMH's timeout, so that it does not interrupt the workers over a wait of ours. */
    private final Duration longestWait;

    private final AtomicInteger toEnter;
    private final AtomicInteger toLeave;
    private final CountDownLatch opened = new CountDownLatch(1);
    private final Collection<RawResults> workers = new ConcurrentLinkedQueue<>();
    private volatile long startNanos;
    private volatile @Nullable String fault;
    private volatile @Nullable Tally tally;

    private Window(CounterSource source, BenchmarkParams benchmark) {
        this.source = source;
        longestWait = Duration.ofNanos(benchmark.getTimeout().convertTo(TimeUnit.NANOSECONDS) / 2);
        toEnter = new AtomicInteger(benchmark.getThreads());
        toLeave = new AtomicInteger(benchmark.getThreads());
    }

    /** Makes the window that the hooks of the coming iteration use. */
    public static Window prepare(Layer layer, CounterSource source, BenchmarkParams benchmark) {
        var window = new Window(source, benchmark);
        CURRENT.put(layer, window);
        return window;
    }

    public static boolean has(Layer layer) {
        return CURRENT.containsKey(layer);
    }

    /** Hook: a worker has made the object in which it counts its operations. */
    public static void track(RawResults worker) {
        CURRENT.values().forEach(window -> window.workers.add(worker));
    }

    /** Hook: a worker has run its set-up. */
    public static void enter(InfraControl control) {
        CURRENT.values().forEach(window -> window.gather(control));
    }

    /** Hook: a worker has made its last call of the benchmark. */
    public static void leave() {
        long now = System.nanoTime();
        CURRENT.descendingMap().values().forEach(window -> window.release(now));
    }

    private void gather(InfraControl control) {
        source.noteWorker();
        if (toEnter.decrementAndGet() > 0) {
            awaitOpening(control);
            return;
        }
        try {
            source.start(Collections.min(List.of(LONGEST_DRAIN, longestWait)));
        } finally {
            startNanos = System.nanoTime();
            opened.countDown();
        }
    }

    /** Gives up on a worker that failed, or whose set-up waits for another's benchmark method. */
    private void awaitOpening(InfraControl control) {
        long deadline = System.nanoTime() + longestWait.toNanos();
        try {
            while (!opened.await(FAILURE_POLL_MILLIS, TimeUnit.MILLISECONDS)) {
                if (control.isFailing || (toEnter.get() > 0 && System.nanoTime() - deadline > 0)) {
                    fault = "One thread was still in its set-up when the others began. Raise JMH's timeout with -to.";
                    return;
                }
            }
        } catch (InterruptedException e) {
            fault = "JMH interrupted the iteration. Raise its timeout with -to.";
            Thread.currentThread().interrupt();
        }
    }

    private void release(long nowNanos) {
        source.noteWorker();
        if (toLeave.decrementAndGet() == 0) {
            tally = source.stop(startNanos, nowNanos);
        }
    }

    /** What was counted, once the iteration is over. */
    public Tally finish(IterationResult iteration) {
        Tally counted = tally;
        if (counted == null) {
            return Tally.withheld(LOOP_NOT_FOUND);
        }
        String reason = fault;
        if (reason != null) {
            counted.withholdWork(reason);
        }
        counted.add(Quantity.OPERATIONS, operations(iteration, workers, worker -> worker.allOps));
        return counted;
    }

    /** JMH keeps a separate clock exactly when there are per-invocation fixtures to leave out of the score. */
    public boolean hadInvocationFixtures() {
        return workers.stream().anyMatch(worker -> worker.realTime != 0);
    }

    static double operations(
            IterationResult iteration, Collection<RawResults> workers, ToDoubleFunction<RawResults> count) {
        if (iteration.getBenchmarkParams().getMode() == Mode.SingleShotTime) {
            return (double) iteration.getMetadata().getAllOps();
        }
        // The metadata drops each worker's unfinished batch, which did run.
        return workers.stream().mapToDouble(count).sum();
    }
}
