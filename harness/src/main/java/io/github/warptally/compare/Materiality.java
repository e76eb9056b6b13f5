package io.github.warptally.compare;

import io.github.warptally.metric.Metric;
import io.github.warptally.metric.Role;
import io.github.warptally.metric.Unit;
import java.util.Map;

/** Tells a counter's change that can cost time from one that is large only as a ratio. */
final class Materiality {
    private static final double LEAST_POINTS = 2;
    /** An idle GPU and its launches move up to this many bytes a nanosecond, so less says nothing of a kernel. */
    private static final double IDLE_GPU_TRAFFIC = 1;
    /** Fewer events a nanosecond cannot take 1 % of the time, even if each one misses every cache. */
    private static final double LEAST_EVENT_RATE = 1e-4;

    /** A page fault takes microseconds, and a bank conflict one cycle of one of a hundred multiprocessors. */
    private static final Map<Metric, Double> LEAST_RATES =
            Map.of(Metric.PAGE_FAULTS, 2e-6, Metric.SHARED_CONFLICTS, 1.0);
    /** Fewer an operation come from small objects that reach fresh pages of the heap: the allocation is the cause. */
    private static final double LEAST_PAGE_FAULTS = 0.25;

    private Materiality() {}

    static boolean of(CounterChange counter, double nanosPerOperation) {
        double difference = Math.abs(counter.difference());
        double rate = difference / nanosPerOperation;
        Metric metric = Metric.labelled(counter.name()).orElse(null);
        if (metric == null) {
            String unit = counter.base().unit();
            return unit.equals(Unit.BYTES.symbol())
                    ? difference >= CounterChange.LEAST_BYTES
                    : !unit.equals(Unit.COUNT.symbol()) || rate >= LEAST_EVENT_RATE;
        }
        return (metric != Metric.PAGE_FAULTS || difference >= LEAST_PAGE_FAULTS)
                && switch (metric.unit()) {
                    // A small copy or allocation costs its call, whatever its size.
                    case BYTES -> Metric.TRACED.contains(metric) || rate >= IDLE_GPU_TRAFFIC;
                    case PERCENT -> difference >= LEAST_POINTS;
                    case COUNT ->
                        metric.role() == Role.EXACT || rate >= LEAST_RATES.getOrDefault(metric, LEAST_EVENT_RATE);
                    default -> true;
                };
    }
}
