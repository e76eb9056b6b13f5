package io.github.warptally.untimed;

import io.github.warptally.counting.Passes;
import io.github.warptally.counting.Stopwatch;
import io.github.warptally.metric.Obstacle;
import io.github.warptally.metric.Quantity;
import io.github.warptally.metric.Tally;
import io.github.warptally.relay.fork.Window;
import java.util.OptionalInt;
import java.util.function.Supplier;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;

/** Opens and closes the passes around the untimed JVM's iterations, or between its per-invocation fixtures. */
final class PassWindows implements MeasuredTallies.Opener, Window.Edges, Stopwatch {
    private final Passes passes;
    private final boolean fixtures;

    /** From JMH's operations here to those of the timed fork, whose batch differs. */
    private final double scale;

    private volatile boolean betweenFixtures;
    private volatile Tally tally = new Tally();

    PassWindows(Passes passes, boolean fixtures, double scale) {
        this.passes = passes;
        this.fixtures = fixtures;
        this.scale = scale;
    }

    @Override
    public Supplier<Tally> open(BenchmarkParams benchmark, IterationParams iteration, OptionalInt measured) {
        passes.select(measured.orElse(Passes.WARM_UP));
        betweenFixtures = fixtures && benchmark.getThreads() == 1;
        WorkerWindow calls = WorkerWindow.prepare(() -> this, benchmark, iteration);
        if (betweenFixtures) {
            return () -> scaled(calls.finish());
        }
        Window window = Window.prepare(this, benchmark, iteration);
        return () -> {
            Tally counted = window.isClosed() ? tally : Tally.withheld(Obstacle.LOOP_NOT_FOUND);
            counted.complete(window.operations(), window.fault());
            if (fixtures) {
                counted.withholdWork(Obstacle.FIXTURES_OF_OTHER_THREADS);
            }
            return scaled(counted);
        };
    }

    private Tally scaled(Tally counted) {
        counted.markUntimed();
        counted.add(Quantity.OPERATIONS, (scale - 1) * counted.amount(Quantity.OPERATIONS));
        return counted;
    }

    @Override
    public void entering() {
        passes.noteWorker();
    }

    @Override
    public void open() {
        passes.start();
    }

    @Override
    public void leaving() {
        passes.noteWorker();
    }

    @Override
    public void close(long openNanos) {
        tally = passes.stop();
    }

    @Override
    public void begin() {}

    /** Between fixtures, an iteration is a single call. */
    @Override
    public void resume() {
        if (betweenFixtures) {
            entering();
            open();
        }
    }

    @Override
    public void pause() {
        if (betweenFixtures) {
            leaving();
            close(0);
        }
    }

    @Override
    public Tally end() {
        return betweenFixtures ? tally : new Tally();
    }
}
