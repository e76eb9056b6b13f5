package io.github.warptally.relay.fork;

import io.github.warptally.relay.protocol.WindowFault;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.runner.InfraControl;

/**
 * One iteration's counting. It opens when every worker has run its set-up and closes before any runs its teardown. So it
 * also spans the loops in which JMH's workers wait for each other, and their operations are counted too.
 */
public final class Window {
    /** What happens at the two edges. */
    public interface Edges {
        /** On each worker's own thread, before the window opens. */
        void entering();

        void open();

        /** On each worker's own thread, before the window closes. */
        void leaving();

        void close(long openNanos);
    }

    private static final long FAILURE_POLL_MILLIS = 10;
    private static volatile @Nullable Window current;

    private final Edges edges;
    private final BenchmarkParams benchmark;
    private final IterationParams iteration;
    private final int threads;
    private final CountDownLatch opened = new CountDownLatch(1);
    private int entered;
    private int left;
    private double waitingCalls;
    private double loops;
    private volatile long startNanos;
    private volatile boolean closed;
    private volatile WindowFault fault = WindowFault.NONE;

    private Window(Edges edges, BenchmarkParams benchmark, IterationParams iteration, int threads) {
        this.edges = edges;
        this.benchmark = benchmark;
        this.iteration = iteration;
        this.threads = threads;
    }

    /** Makes the window that the hooks of the coming iteration use. */
    public static Window prepare(Edges edges, BenchmarkParams benchmark, IterationParams iteration) {
        Window window = new Window(edges, benchmark, iteration, benchmark.getThreads());
        current = window;
        return window;
    }

    /** Goes through both edges once, so that loading their code is not counted as the benchmark's work. */
    static void rehearse(Edges edges, BenchmarkParams benchmark, IterationParams iteration) {
        current = new Window(edges, benchmark, iteration, 1);
        enter(null);
        leave(0, 0);
    }

    /** Hook: a worker has run its set-up. */
    public static void enter(@Nullable InfraControl control) {
        Window window = current;
        if (window != null) {
            window.gather(control);
        }
    }

    /** Hook: a worker has made its last call. It passes its calls while waiting, and the turns of its measured loop. */
    public static void leave(double waitingCalls, double loops) {
        Window window = current;
        if (window != null) {
            window.release(System.nanoTime(), waitingCalls, loops);
        }
    }

    private void gather(@Nullable InfraControl control) {
        edges.entering();
        if (countIn() < threads) {
            awaitOpening(control);
            return;
        }
        try {
            edges.open();
        } finally {
            startNanos = System.nanoTime();
            opened.countDown();
        }
    }

    private synchronized int countIn() {
        return ++entered;
    }

    private synchronized boolean allIn() {
        return entered == threads;
    }

    /** Gives up on a worker that failed, or whose set-up waits for another's benchmark method. */
    private void awaitOpening(@Nullable InfraControl control) {
        // Half of JMH's timeout, so that it does not interrupt the workers over a wait of ours.
        long deadline = System.nanoTime() + benchmark.getTimeout().convertTo(TimeUnit.NANOSECONDS) / 2;
        try {
            while (!opened.await(FAILURE_POLL_MILLIS, TimeUnit.MILLISECONDS)) {
                if ((control != null && control.isFailing) || (!allIn() && System.nanoTime() - deadline > 0)) {
                    fault = WindowFault.LATE_THREAD;
                    return;
                }
            }
        } catch (InterruptedException e) {
            fault = WindowFault.INTERRUPTED;
            Thread.currentThread().interrupt();
        }
    }

    private void release(long nowNanos, double waitingCalls, double loops) {
        edges.leaving();
        if (countOut(waitingCalls, loops) == threads) {
            edges.close(nowNanos - startNanos);
            closed = true;
        }
    }

    private synchronized int countOut(double moreWaitingCalls, double moreLoops) {
        waitingCalls += moreWaitingCalls;
        loops += moreLoops;
        return ++left;
    }

    /** It stays open if a worker threw. */
    public boolean isClosed() {
        return closed;
    }

    public WindowFault fault() {
        return fault;
    }

    public synchronized double operations() {
        return operations(benchmark, iteration, waitingCalls, loops);
    }

    /** As JMH counts them for all threads, but with each unfinished batch, which did run. */
    public static double operations(
            BenchmarkParams benchmark, IterationParams iteration, double waitingCalls, double loops) {
        if (benchmark.getMode() == Mode.SingleShotTime) {
            return (double) benchmark.getThreads() * benchmark.getOpsPerInvocation();
        }
        int callsInLoop = benchmark.getMode() == Mode.SampleTime ? iteration.getBatchSize() : 1;
        return (waitingCalls + loops * callsInLoop) * benchmark.getOpsPerInvocation() / iteration.getBatchSize();
    }
}
