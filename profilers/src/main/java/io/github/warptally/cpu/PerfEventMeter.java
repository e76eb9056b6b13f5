package io.github.warptally.cpu;

import io.github.warptally.metric.CounterException;
import io.github.warptally.metric.Obstacle;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A generic event on one thread, as one perf event for each kind of core. */
final class PerfEventMeter implements Meter {
    private static final int THIS_THREAD = 0;
    private static final CoreKinds CORES = CoreKinds.ofThisMachine();

    private final List<PerfEvent> events = new ArrayList<>();

    private PerfEventMeter() {}

    static Meter.Group group(GenericEvent generic) {
        return new Meter.Group(List.of(generic.event()), threads -> open(generic, threads), Obstacle.COUNTERS_HELD);
    }

    private static Meter open(GenericEvent generic, Threads threads) {
        var sum = new MeterSum(new ArrayList<>(), new ArrayList<>());
        try {
            switch (threads) {
                case Threads.Own _ -> sum.added().add(require(generic, THIS_THREAD, false));
                case Threads.One(int _, int thread) -> sum.added().add(require(generic, thread, false));
                case Threads.Application(int _, int main) -> {
                    sum.added().add(require(generic, main, true));
                    // JMH's main thread only waits, which is not worth a second hardware counter.
                    if (generic.isSoftware()) {
                        sum.subtracted().add(require(generic, main, false));
                    }
                }
                case Threads.All(int process) -> sum.added().add(following(generic, Threads.of(process)));
            }
        } catch (CounterException e) {
            sum.close();
            throw e;
        }
        return sum;
    }

    private static Meter require(GenericEvent generic, int thread, boolean withDescendants) {
        return open(generic, thread, withDescendants)
                .orElseThrow(() -> new CounterException("The thread " + thread + " ended before it was counted."));
    }

    /** On these threads and all that they go on to start. */
    static Meter following(GenericEvent generic, List<Integer> threads) {
        var sum = new MeterSum(new ArrayList<>(), List.of());
        try {
            threads.forEach(thread -> open(generic, thread, true).ifPresent(sum.added()::add));
        } catch (CounterException e) {
            sum.close();
            throw e;
        }
        return sum;
    }

    /** Empty if the thread has ended. */
    private static Optional<Meter> open(GenericEvent generic, int thread, boolean withDescendants) {
        var meter = new PerfEventMeter();
        try {
            for (long configuration : CORES.configurations(generic)) {
                PerfEvent.open(generic.type, configuration, thread, withDescendants)
                        .ifPresent(meter.events::add);
            }
        } catch (CounterException e) {
            meter.close();
            throw e;
        }
        return meter.events.isEmpty() ? Optional.empty() : Optional.of(meter);
    }

    @Override
    public void lap(double[] counts) {
        List<PerfEvent.Lap> laps = new ArrayList<>();
        for (PerfEvent event : events) {
            laps.add(event.lap());
        }
        counts[0] = total(laps);
    }

    /**
     * Each kind's event is wanted throughout, and counts for its share of the time. Only what the shares leave over
     * was lost to other events' turns on the counters, and is made up for.
     */
    static double total(List<PerfEvent.Lap> kinds) {
        double count = 0;
        long wantedNanos = Long.MAX_VALUE;
        long countedNanos = 0;
        for (PerfEvent.Lap kind : kinds) {
            count += (double) kind.count();
            wantedNanos = Math.min(wantedNanos, kind.wantedNanos());
            countedNanos += kind.countedNanos();
        }
        if (countedNanos >= wantedNanos) {
            return count;
        }
        return countedNanos == 0 ? Double.NaN : count * (double) wantedNanos / (double) countedNanos;
    }

    @Override
    public void close() {
        events.forEach(PerfEvent::close);
    }
}
