package io.github.warptally.compare;

import io.github.warptally.metric.Direction;
import io.github.warptally.metric.Metric;
import io.github.warptally.metric.Role;
import io.github.warptally.metric.Unit;
import io.github.warptally.policy.Timing;
import io.github.warptally.result.KernelDetails;
import io.github.warptally.result.Measurement;
import io.github.warptally.stats.Digits;
import io.github.warptally.stats.Interval;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Picks the counters that can have caused a change in time, and words them. */
final class Explanation {
    private static final int MOST_NAMED = 3;
    private static final double LEAST_CHANGE = Math.log(1.01);
    /** With one fork a side, a counter is named if its iterations do not overlap and it moved this much. */
    private static final double LEAST_UNJUDGED_CHANGE = Math.log(1.05);

    /** What the host asks of the driver. It costs time on both sides. */
    private static final Pattern DRIVER_WORK =
            Pattern.compile("gpu\\.(pcie\\..*|cop.*|alloc.*|sync.*|dispatches|launches)");

    private final Verdict time;
    private final double nanos;
    private final @Nullable TimeSplit split;

    private Explanation(Verdict time, double nanos, @Nullable TimeSplit split) {
        this.time = time;
        this.nanos = nanos;
        this.split = split;
    }

    /** Empty if there are no counters to tell. */
    static String of(Measurement base, Measurement head, Judgement time, Timing timing, List<CounterChange> counters) {
        TimeSplit split = TimeSplit.of(base, head, time, timing).orElse(null);
        var explanation = new Explanation(time.verdict(), Math.max(timing.nanos(base), timing.nanos(head)), split);
        List<String> parts = new ArrayList<>();
        counters.forEach(counter -> gated(counter).ifPresent(parts::add));
        if (time.verdict().changed() && (split == null || split.kernelsMoved())) {
            parts.addAll(FaultChange.of(base.details().limits(), head.details().limits(), time.ratio() > 1));
        }
        parts.addAll(explanation.causes(counters));
        if (split != null && !split.text().isEmpty()) {
            parts.add(split.text());
        }
        if (time.verdict().changed() && (split == null || split.kernelsMoved())) {
            kernel(base.details(), head.details(), time.ratio() > 1).ifPresent(parts::add);
        }
        return String.join(", ", parts);
    }

    private static Optional<String> gated(CounterChange counter) {
        Verdict verdict = counter.judgement().verdict();
        if (counter.member()) {
            double ratio = counter.judgement().ratio();
            return verdict == Verdict.SAME || Double.isNaN(ratio)
                    ? Optional.empty()
                    : Optional.of("member " + counter.name() + " "
                            + Digits.change(counter.higherIsBetter() ? 1 / ratio : ratio) + " time (" + verdict.label()
                            + ")");
        }
        if (counter.failsGate()) {
            return Optional.of(counter.name() + " " + counter.text() + " (over its gate)");
        }
        return counter.gate() != null && verdict == Verdict.INCONCLUSIVE
                ? Optional.of((counter.name() + " " + counter.text()).strip() + " (gate undecided)")
                : Optional.empty();
    }

    private List<String> causes(List<CounterChange> counters) {
        List<CounterChange> causes = counters.stream()
                .filter(counter -> gated(counter).isEmpty()
                        && canBeCause(counter)
                        && liesWhereTheTimeWent(counter)
                        && standing(counter) > 0
                        && moved(counter))
                .sorted(Comparator.comparingInt(this::standing)
                        .thenComparingDouble(Explanation::weight)
                        .reversed())
                .limit(MOST_NAMED)
                .toList();
        List<String> parts =
                new ArrayList<>(causes.stream().map(Explanation::text).toList());
        for (CounterChange counter : counters) {
            Metric metric = Metric.labelled(counter.name()).orElse(null);
            // It tells where to look next: at the code, or at the memory.
            if ((metric == Metric.INSTRUCTIONS || metric == Metric.CPU_INSTRUCTIONS)
                    && time.changed()
                    && size(counter) < LEAST_CHANGE
                    && liesWhereTheTimeWent(counter)
                    && !counter.failsGate()) {
                parts.add("same " + metric.noun());
            }
        }
        return parts;
    }

    /** Where there are several, the kernel whose time moved most in the way that the benchmark's did. */
    private static Optional<String> kernel(KernelDetails base, KernelDetails head, boolean slower) {
        Map<String, Double> added = head.nanosByName();
        base.nanosByName().forEach((name, nanos) -> added.merge(name, -nanos, Double::sum));
        boolean comparable = Math.min(base.kernels().size(), head.kernels().size()) > 0
                && Math.max(base.kernels().size(), head.kernels().size()) > 1;
        int sign = slower ? 1 : -1;
        return added.entrySet().stream()
                .filter(kernel -> comparable && sign * kernel.getValue() > 0)
                .max(Comparator.comparingDouble(kernel -> sign * kernel.getValue()))
                .map(kernel -> TimeSplit.micros(kernel.getValue()) + " in "
                        + kernel.getKey().split("\\(", 2)[0]);
    }

    private boolean canBeCause(CounterChange counter) {
        String unit = counter.base().unit();
        boolean cause = Metric.labelled(counter.name())
                .map(metric -> metric.role() != Role.EFFECT)
                .orElseGet(() -> unit.equals(Unit.BYTES.symbol())
                        || (unit.equals(Unit.COUNT.symbol())
                                && !counter.name().contains("cycles")
                                && !List.of("CPI", "IPC").contains(counter.name())));
        // A few more bytes over PCIe are the trace of a call, which costs the host far more than they do.
        return cause && (counter.isMaterial(nanos) || (split != null && split.onlyHost() && isDriverWork(counter)));
    }

    /** A kernel's counters cannot explain the host's time, and a host that waits for a slower kernel spins for longer. */
    private boolean liesWhereTheTimeWent(CounterChange counter) {
        if (split == null || isDriverWork(counter)) {
            return true;
        }
        return counter.name().startsWith("gpu.")
                ? !split.onlyHost()
                : !(split.onlyKernels() && counter.name().startsWith("cpu."));
    }

    private static boolean isDriverWork(CounterChange counter) {
        return DRIVER_WORK.matcher(counter.name()).matches();
    }

    private static boolean moved(CounterChange counter) {
        if (counter.judgement().verdict().changed()) {
            return size(counter) >= LEAST_CHANGE;
        }
        Interval base = counter.base().forks().range();
        Interval head = counter.head().forks().range();
        double gap = Math.max(head.low() - base.high(), base.low() - head.high());
        return counter.judgement().verdict() == Verdict.INCONCLUSIVE
                && size(counter) >= LEAST_UNJUDGED_CHANGE
                && gap > counter.base().rounding() + counter.head().rounding();
    }

    private static double size(CounterChange counter) {
        return Math.abs(Math.log(counter.judgement().ratio()));
    }

    /** 0 for a counter that moved against the time, and so cannot be its cause. A clock that can be casts doubt on all else. */
    private int standing(CounterChange counter) {
        Metric metric = Metric.labelled(counter.name()).orElse(null);
        if (!time.changed() || (metric != null && metric != Metric.CLOCK && metric.better() == Direction.NEITHER)) {
            return 1;
        }
        boolean worse = (counter.judgement().ratio() > 1) != counter.higherIsBetter();
        if (worse != (time == Verdict.REGRESSION)) {
            return 0;
        }
        return metric == Metric.CLOCK ? 4 : metric == Metric.COPIES ? 3 : 2;
    }

    /** A rate that goes from 1 to 4 % has not moved fourfold. */
    private static double weight(CounterChange counter) {
        return counter.base().unit().equals(Unit.PERCENT.symbol())
                ? Math.abs(counter.difference()) / 100
                : Math.min(size(counter), Double.MAX_VALUE);
    }

    private static String text(CounterChange counter) {
        Optional<Metric> metric = Metric.labelled(counter.name());
        return metric.flatMap(calls -> CallCounts.text(calls, counter.difference()))
                .map(calls -> calls + " an operation")
                .orElseGet(() -> metric.map(Metric::noun).orElse(counter.name()) + " " + counter.text());
    }
}
