package io.github.warptally.cpu;

import io.github.warptally.counting.Stopwatch;
import io.github.warptally.metric.CounterException;
import io.github.warptally.metric.Obstacle;
import io.github.warptally.metric.Reason;
import io.github.warptally.metric.Tally;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Counts on each worker's own thread, from just before its measured loop to just after it, and between fixtures. */
public final class WorkerCounters {
    /** One read falls inside each stretch that is counted. */
    private static final int READS_FOR_ONE_PERCENT = 100;

    /** Enough for the JIT to compile the reading. */
    private static final int PRIMING_LAPS = 600;

    private final CpuPlan plan;
    private volatile int iteration;

    /** Runs the first turn's reads until they are fast. */
    public WorkerCounters(CpuPlan plan) {
        this.plan = plan;
        var primer = new Watch();
        for (int i = 0; i < PRIMING_LAPS / 4; i++) {
            primer.begin();
            primer.end();
        }
        primer.meters.close();
    }

    /** The number of the coming iteration picks the events that it counts. */
    public void select(int next) {
        iteration = next;
    }

    /** For the calling thread. */
    public Stopwatch stopwatch() {
        return new Watch();
    }

    private final class Watch implements Stopwatch {
        private MeterSet meters = new MeterSet(List.of(), Threads.OWN);
        private @Nullable Reason fault;
        private boolean counting;
        private long readNanos = Long.MAX_VALUE;
        private long sinceNanos;
        private long countedNanos;
        private long stretches;

        @Override
        public void begin() {
            fault = Thread.currentThread().isVirtual() ? Obstacle.VIRTUAL_WORKERS : null;
            if (fault == null && !meters.counts(plan.turn(iteration))) {
                open(plan.turn(iteration));
            }
            meters.clear();
            countedNanos = 0;
            stretches = 0;
            // Twice, since the first read after a pause finds the caches cold.
            for (int i = 0; i < 2; i++) {
                long before = System.nanoTime();
                resume();
                readNanos = Math.min(readNanos, sinceNanos - before);
            }
        }

        private void open(List<Meter.Group> groups) {
            meters.close();
            meters = new MeterSet(List.of(), Threads.OWN);
            try {
                meters = new MeterSet(groups, Threads.OWN);
            } catch (CounterException e) {
                fault = e.reason();
            }
        }

        @Override
        public void resume() {
            counting = fault == null;
            try {
                if (counting) {
                    meters.resume();
                }
            } catch (CounterException e) {
                fault = e.reason();
            }
            sinceNanos = System.nanoTime();
        }

        @Override
        public void pause() {
            if (!counting || fault != null) {
                return;
            }
            counting = false;
            countedNanos += System.nanoTime() - sinceNanos;
            stretches++;
            try {
                meters.pause();
            } catch (CounterException e) {
                fault = e.reason();
            }
        }

        @Override
        public Tally end() {
            pause();
            if (fault != null) {
                return Tally.withheld(fault);
            }
            var tally = new Tally();
            meters.addTo(tally);
            plan.withholdGaps(
                    tally, iteration, countedNanos / Math.max(1, stretches) < READS_FOR_ONE_PERCENT * readNanos);
            return tally;
        }
    }
}
