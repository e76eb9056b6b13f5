package io.github.warptally.compare;

import io.github.warptally.counter.Metric;
import io.github.warptally.counter.Role;
import io.github.warptally.counter.Unit;
import io.github.warptally.stats.Interval;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Picks the counters that say why a time changed, and words them. */
final class Explanation {
    private static final int MOST_NAMED = 3;
    private static final double LEAST_CHANGE = Math.log(1.01);
    /** With one fork a side, a counter is named if its iterations do not overlap and it moved this much. */
    private static final double LEAST_UNJUDGED_CHANGE = Math.log(1.05);

    private static final double LEAST_POINTS = 2;
    /** An idle GPU and its launches move up to this many bytes a nanosecond, so less says nothing of a kernel. */
    private static final double IDLE_GPU_TRAFFIC = 1;
    /** Fewer events a nanosecond cannot take 1 % of the time, even if each one misses every cache. */
    private static final double LEAST_EVENT_RATE = 1e-4;

    /** The same for page faults, which take microseconds. */
    private static final double LEAST_FAULT_RATE = 2e-6;

    private final double nanos;

    private Explanation(double nanos) {
        this.nanos = nanos;
    }

    /** Empty if there are no counters to tell. */
    static String of(List<CounterChange> counters, Verdict time, double nanosPerOperation) {
        var explanation = new Explanation(nanosPerOperation);
        List<String> parts = new ArrayList<>();
        for (CounterChange counter : counters) {
            if (counter.failsGate()) {
                parts.add(counter.name() + " " + counter.text() + " (over its gate)");
            } else if (counter.gate() != null && counter.judgement().verdict() == Verdict.INCONCLUSIVE) {
                parts.add((counter.name() + " " + counter.text()).strip() + " (gate undecided)");
            }
        }
        List<CounterChange> causes = counters.stream()
                .filter(counter -> !counter.failsGate() && explanation.canExplain(counter) && moved(counter))
                .sorted(Comparator.comparingDouble(Explanation::weight).reversed())
                .limit(MOST_NAMED)
                .toList();
        causes.forEach(counter -> parts.add(noun(counter) + " " + counter.text()));
        if (time.changed()) {
            for (CounterChange counter : counters) {
                Metric metric = Metric.labelled(counter.name()).orElse(null);
                boolean still = size(counter) < LEAST_CHANGE;
                // These two tell where to look next: at the code or the memory, and at the GPU or the host.
                if ((metric == Metric.INSTRUCTIONS || metric == Metric.CPU_INSTRUCTIONS)
                        && still
                        && !causes.contains(counter)
                        && !counter.failsGate()) {
                    parts.add("same " + metric.noun());
                } else if (metric == Metric.TIME && (still || (causes.isEmpty() && moved(counter)))) {
                    parts.add(still ? "same " + metric.noun() : metric.noun() + " " + counter.text());
                }
            }
        }
        return String.join(", ", parts);
    }

    private boolean canExplain(CounterChange counter) {
        String unit = counter.base().unit();
        double difference = Math.abs(counter.head().typical() - counter.base().typical());
        Metric metric = Metric.labelled(counter.name()).orElse(null);
        if (metric == null) {
            return unit.equals(Unit.BYTES.symbol())
                    || (unit.equals(Unit.COUNT.symbol())
                            && !counter.name().contains("cycles")
                            && !List.of("CPI", "IPC").contains(counter.name())
                            && difference / nanos >= LEAST_EVENT_RATE);
        }
        return metric.role() != Role.EFFECT
                && switch (metric.unit()) {
                    case BYTES -> difference / nanos >= IDLE_GPU_TRAFFIC;
                    case PERCENT -> difference >= LEAST_POINTS;
                    case COUNT ->
                        metric.role() == Role.EXACT
                                || difference / nanos
                                        >= (metric == Metric.PAGE_FAULTS ? LEAST_FAULT_RATE : LEAST_EVENT_RATE);
                    default -> true;
                };
    }

    private static boolean moved(CounterChange counter) {
        if (counter.judgement().verdict().changed()) {
            return size(counter) >= LEAST_CHANGE;
        }
        Interval base = counter.base().forks().range();
        Interval head = counter.head().forks().range();
        double gap = Math.max(head.low() - base.high(), base.low() - head.high());
        return size(counter) >= LEAST_UNJUDGED_CHANGE
                && gap > counter.base().rounding() + counter.head().rounding();
    }

    private static double size(CounterChange counter) {
        return Math.abs(Math.log(counter.judgement().ratio()));
    }

    /** A clock that moved casts doubt on all else. A rate that goes from 1 to 4 % has not moved fourfold. */
    private static double weight(CounterChange counter) {
        if (counter.name().equals(Metric.CLOCK.label())) {
            return Double.POSITIVE_INFINITY;
        }
        return counter.base().unit().equals(Unit.PERCENT.symbol())
                ? Math.abs(counter.head().typical() - counter.base().typical()) / 100
                : Math.min(size(counter), Double.MAX_VALUE);
    }

    private static String noun(CounterChange counter) {
        return Metric.labelled(counter.name()).map(Metric::noun).orElse(counter.name());
    }
}
