package io.github.warptally.cpu;

import io.github.warptally.metric.CounterException;
import io.github.warptally.metric.Event;
import io.github.warptally.metric.Quantity;
import io.github.warptally.metric.Stopwatch;
import io.github.warptally.metric.Tally;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Counts on each worker thread, from just before its measured loop to just after it. */
public final class WorkerCounters {
    private static final String VIRTUAL =
            "The workers are virtual threads, which have no counters of their own. Use threads=all.";
    static final String NO_COUNTER = "Other events held the processor's counters throughout.";
    private static final String TOO_SHORT =
            "What is measured is too short: reading the counters would be over 1 % of it. Use longer operations, or a larger batch.";
    private static final String SHORT_BETWEEN_FIXTURES =
            "A Level.Invocation fixture runs between operations so short that reading the counters there would change their time. Move it to Level.Iteration.";
    /** One read falls inside each stretch that is counted. */
    private static final int READS_FOR_ONE_PERCENT = 100;
    /** Between fixtures the reads are outside JMH's clock, but they cool the caches of what is inside. */
    private static final int READS_TO_GO_UNFELT = 20;

    private static final int STRETCHES_BEFORE_JUDGING = 16;
    /** Enough for the JIT to compile the reading. */
    private static final int PRIMING_LAPS = 600;

    private final CpuPlan plan;
    private final List<List<Meter.Group>> turns;
    private volatile int turn;

    /** Runs the first turn's reads until they are fast. */
    public WorkerCounters(CpuPlan plan) {
        this.plan = plan;
        turns = plan.turns();
        var primer = new Watch();
        for (int i = 0; i < PRIMING_LAPS / 4; i++) {
            primer.begin();
            primer.end();
        }
        primer.close();
    }

    /** The number of the coming iteration picks the events that it counts. */
    public void select(int iteration) {
        turn = iteration % turns.size();
    }

    /** For the calling thread. */
    public Stopwatch stopwatch() {
        return new Watch();
    }

    private final class Watch implements Stopwatch {
        private final List<Meter> meters = new ArrayList<>();
        private List<Meter.Group> groups = List.of();
        private double[][] laps = new double[0][];
        private double[][] sums = new double[0][];
        private @Nullable String fault;
        private boolean counting;
        private long readNanos = Long.MAX_VALUE;
        private long sinceNanos;
        private long countedNanos;
        private long stretches;

        @Override
        public void begin() {
            fault = Thread.currentThread().isVirtual() ? VIRTUAL : null;
            if (fault == null && !groups.equals(turns.get(turn))) {
                open(turns.get(turn));
            }
            for (double[] sum : sums) {
                Arrays.fill(sum, 0);
            }
            countedNanos = 0;
            stretches = 0;
            long before = System.nanoTime();
            resume();
            readNanos = Math.min(readNanos, sinceNanos - before);
            // The first read after a pause finds the caches cold.
            before = System.nanoTime();
            resume();
            readNanos = Math.min(readNanos, sinceNanos - before);
        }

        private void open(List<Meter.Group> next) {
            close();
            try {
                next.forEach(group -> meters.add(group.opener().get()));
            } catch (CounterException e) {
                fault = e.getMessage();
                return;
            }
            groups = next;
            laps = next.stream().map(group -> new double[group.events().size()]).toArray(double[][]::new);
            sums = next.stream().map(group -> new double[group.events().size()]).toArray(double[][]::new);
        }

        void close() {
            meters.forEach(Meter::close);
            meters.clear();
            groups = List.of();
        }

        @Override
        public void resume() {
            counting = lap();
            sinceNanos = System.nanoTime();
        }

        @Override
        public void pause() {
            if (!counting) {
                return;
            }
            counting = false;
            long nanos = System.nanoTime() - sinceNanos;
            if (lap()) {
                for (int i = 0; i < sums.length; i++) {
                    for (int j = 0; j < sums[i].length; j++) {
                        sums[i][j] += laps[i][j];
                    }
                }
                countedNanos += nanos;
                if (++stretches >= STRETCHES_BEFORE_JUDGING && shorterThan(READS_TO_GO_UNFELT)) {
                    fault = SHORT_BETWEEN_FIXTURES;
                }
            }
        }

        private boolean lap() {
            try {
                for (int i = 0; fault == null && i < meters.size(); i++) {
                    meters.get(i).lap(laps[i]);
                }
            } catch (CounterException e) {
                fault = e.getMessage();
            }
            return fault == null;
        }

        private boolean shorterThan(int reads) {
            return countedNanos / Math.max(1, stretches) < reads * readNanos;
        }

        @Override
        public Tally end() {
            pause();
            var tally = new Tally();
            plan.missing().forEach(tally::withhold);
            if (fault != null) {
                tally.withholdWork(fault);
                return tally;
            }
            Set<Event> counted = new HashSet<>();
            for (int i = 0; i < sums.length; i++) {
                for (int j = 0; j < sums[i].length; j++) {
                    Event event = groups.get(i).events().get(j);
                    counted.add(event);
                    tally.add(event, sums[i][j]);
                    if (Double.isNaN(sums[i][j])) {
                        tally.withhold(event, NO_COUNTER);
                    } else if (shorterThan(READS_FOR_ONE_PERCENT)
                            && !event.quantities().contains(Quantity.PAGE_FAULTS)) {
                        // Reading causes no page faults.
                        tally.withhold(event, TOO_SHORT);
                    }
                }
            }
            turns.stream()
                    .flatMap(List::stream)
                    .flatMap(group -> group.events().stream())
                    .filter(event -> !counted.contains(event))
                    .forEach(event -> tally.withhold(
                            event,
                            "The events do not fit together, so they take " + turns.size() + " iterations in turn."));
            return tally;
        }
    }
}
