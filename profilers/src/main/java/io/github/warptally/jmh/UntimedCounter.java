package io.github.warptally.jmh;

import io.github.warptally.metric.Passes;
import io.github.warptally.metric.Quantity;
import io.github.warptally.metric.Stopwatch;
import io.github.warptally.metric.Tally;
import io.github.warptally.window.Window;
import io.github.warptally.window.WorkerWindow;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.runner.IterationType;

/** Opens and closes the passes around the untimed JVM's iterations, or between its per-invocation fixtures. */
final class UntimedCounter {
    private static final String FIXTURES_OF_OTHERS =
            "One thread's Level.Invocation fixture runs beside another's operation, and the GPU's counters cannot tell them apart. Use one thread.";

    private final Passes passes;
    private final boolean fixtures;
    /** From JMH's operations here to those of the timed fork, whose batch differs. */
    private final double scale;

    private final List<Tally> tallies = new ArrayList<>();
    private Function<IterationResult, Tally> closer = _ -> new Tally();
    private volatile boolean betweenFixtures;

    UntimedCounter(Passes passes, boolean fixtures, double scale) {
        this.passes = passes;
        this.fixtures = fixtures;
        this.scale = scale;
    }

    void before(BenchmarkParams benchmark, IterationParams iteration) {
        passes.select(iteration.getType() == IterationType.MEASUREMENT ? tallies.size() : Passes.WARM_UP);
        betweenFixtures = fixtures && benchmark.getThreads() == 1;
        WorkerWindow calls = WorkerWindow.prepare(OneCall::new);
        closer = betweenFixtures ? calls::finish : Window.prepare(Window.Layer.DEVICE, passes, benchmark)::finish;
    }

    void after(IterationResult iteration) {
        Tally tally = closer.apply(iteration);
        tally.markUntimed();
        tally.add(Quantity.OPERATIONS, (scale - 1) * tally.amount(Quantity.OPERATIONS));
        if (fixtures && !betweenFixtures) {
            tally.withholdWork(FIXTURES_OF_OTHERS);
        }
        if (iteration.getParams().getType() == IterationType.MEASUREMENT) {
            tallies.add(tally);
        }
    }

    List<Tally> tallies() {
        return tallies;
    }

    /** Between fixtures, an iteration is a single call. */
    private final class OneCall implements Stopwatch {
        private Tally tally = new Tally();

        @Override
        public void begin() {
            tally = new Tally();
        }

        @Override
        public void resume() {
            if (betweenFixtures) {
                passes.noteWorker();
                passes.start(Duration.ZERO);
            }
        }

        @Override
        public void pause() {
            if (betweenFixtures) {
                passes.noteWorker();
                tally = passes.stop(0, 0);
            }
        }

        @Override
        public Tally end() {
            return tally;
        }
    }
}
