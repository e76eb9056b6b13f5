package io.github.warptally.compare;

import io.github.warptally.metric.Direction;
import io.github.warptally.metric.Metric;
import io.github.warptally.metric.Role;
import io.github.warptally.metric.Unit;
import io.github.warptally.result.Inside;
import io.github.warptally.stats.Digits;
import io.github.warptally.stats.Interval;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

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

    /** A page fault takes microseconds, and a bank conflict one cycle of one of a hundred multiprocessors. */
    private static final Map<Metric, Double> LEAST_RATES =
            Map.of(Metric.PAGE_FAULTS, 2e-6, Metric.SHARED_CONFLICTS, 1.0);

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
                .sorted(Comparator.<CounterChange>comparingInt(counter -> standing(counter, time))
                        .thenComparingDouble(Explanation::weight)
                        .reversed())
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

    /** Where there are several, the kernel whose time moved most in the way that the benchmark's did. */
    static Optional<String> kernel(Inside base, Inside head, boolean slower) {
        Map<String, Double> added = head.nanosByName();
        base.nanosByName().forEach((name, nanos) -> added.merge(name, -nanos, Double::sum));
        boolean comparable = Math.min(base.kernels().size(), head.kernels().size()) > 0
                && Math.max(base.kernels().size(), head.kernels().size()) > 1;
        int sign = slower ? 1 : -1;
        return added.entrySet().stream()
                .filter(kernel -> comparable && sign * kernel.getValue() > 0)
                .max(Comparator.comparingDouble(kernel -> sign * kernel.getValue()))
                .map(kernel -> (slower ? "+" : "") + Digits.significant(kernel.getValue() / 1000, 3) + " us in "
                        + kernel.getKey().split("\\(", 2)[0]);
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
                                || difference / nanos >= LEAST_RATES.getOrDefault(metric, LEAST_EVENT_RATE);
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

    /** A clock that moved casts doubt on all else. A counter that moved against the time cannot be its cause. */
    private static int standing(CounterChange counter, Verdict time) {
        Metric metric = Metric.labelled(counter.name()).orElse(null);
        if (metric == Metric.CLOCK) {
            return 3;
        }
        if (!time.changed() || (metric != null && metric.better() == Direction.NEITHER)) {
            return 1;
        }
        boolean worse = (counter.judgement().ratio() > 1) != counter.higherIsBetter();
        return worse == (time == Verdict.REGRESSION) ? 2 : 0;
    }

    /** A rate that goes from 1 to 4 % has not moved fourfold. */
    private static double weight(CounterChange counter) {
        return counter.base().unit().equals(Unit.PERCENT.symbol())
                ? Math.abs(counter.head().typical() - counter.base().typical()) / 100
                : Math.min(size(counter), Double.MAX_VALUE);
    }

    private static String noun(CounterChange counter) {
        return Metric.labelled(counter.name()).map(Metric::noun).orElse(counter.name());
    }
}
