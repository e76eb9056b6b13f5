package io.github.warptally.recorder;

import static java.util.Objects.requireNonNull;

import io.github.warptally.counting.UntimedResults;
import io.github.warptally.diagnosis.Findings;
import io.github.warptally.metric.CounterException;
import io.github.warptally.metric.Figure;
import io.github.warptally.metric.Metric;
import io.github.warptally.metric.Quantity;
import io.github.warptally.metric.Reading;
import io.github.warptally.metric.Reason;
import io.github.warptally.metric.Tally;
import io.github.warptally.nvidia.sampling.NvidiaCounters;
import io.github.warptally.recorder.options.CountingPlan;
import io.github.warptally.recorder.options.DiagnosisEffort;
import io.github.warptally.recorder.options.ProfilerKind;
import io.github.warptally.relay.host.RecorderProcess;
import io.github.warptally.relay.protocol.Benchmark;
import io.github.warptally.relay.protocol.Request;
import java.io.Serializable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * Reads the further sets of GPU counters that a diagnosis needs, once for each benchmark. Spare warm-up iterations take
 * them, and one short untimed fork takes those that are left after the last fork.
 */
final class FurtherSets {
    private static final Duration BUDGET = Duration.ofSeconds(2);
    private static final Duration ITERATION = Duration.ofMillis(20);
    /** The sampler must be disabled and enabled for another set. */
    private static final Duration SWITCH = Duration.ofMillis(150);

    private static final int USUAL_WARM_UPS = 2;

    private final CounterPool pool;
    private final boolean underAb;
    private final Map<Integer, Tally> taken = new TreeMap<>();
    private List<Object> identity = List.of();
    private boolean scheduled;
    /** Of the benchmark's forks so far, whether one has shown that the sets would tell nothing. */
    private boolean needless;

    FurtherSets(CounterPool pool, Request.Hello host) {
        this.pool = pool;
        underAb = host.environment.containsKey(RecorderProcess.ADDRESS_VARIABLE);
    }

    private boolean isWanted(CountingPlan plan) {
        return plan.effort() == DiagnosisEffort.FULL || (plan.effort() == DiagnosisEffort.CHEAP && !underAb);
    }

    /**
     * The first warm-up iteration keeps the usual set, which shows whether there are kernels at all. So does the last, so
     * that the measurement starts as it does without a diagnosis.
     */
    void beforeFork(CountingPlan plan, Benchmark benchmark) {
        if (!isWanted(plan)) {
            return;
        }
        if (!identity.equals(benchmark.identity())) {
            identity = benchmark.identity();
            taken.clear();
            needless = false;
        }
        int spare = needless ? 0 : benchmark.warmUp.iterations - USUAL_WARM_UPS;
        scheduled = spare > 0;
        try {
            if (scheduled) {
                schedule(
                        plan,
                        0,
                        IntStream.iterate(1, set -> set + 1)
                                .filter(set -> !taken.containsKey(set))
                                .limit(spare)
                                .boxed()
                                .toList());
            }
        } catch (CounterException lost) {
            // The fork's own iterations will have the cause.
            scheduled = false;
        }
    }

    /** Hands the fork's findings the sets, or the reason why some are missing. Returns the metrics that only they give. */
    UntimedResults afterFork(ProfilerKind kind, CountingPlan plan, int number, Findings fork, UntimedJvms untimed) {
        if (!isWanted(plan)) {
            return UntimedResults.NONE;
        }
        needless = !fork.dependsOnKernels();
        if (needless) {
            return UntimedResults.NONE;
        }
        List<String> sources = List.of();
        boolean last = number == untimed.benchmark().forks;
        try {
            if (scheduled) {
                var _ = collect(plan, fork);
            }
            int count = last ? ask(plan, counters -> ((NvidiaCounters) counters).furtherSets()) : 0;
            List<Integer> missing = IntStream.rangeClosed(1, count)
                    .filter(set -> !taken.containsKey(set))
                    .boxed()
                    .toList();
            if (!missing.isEmpty()) {
                if (plan.effort() == DiagnosisEffort.CHEAP
                        && cost(missing.size(), fork, untimed).compareTo(BUDGET) > 0) {
                    throw new CounterException("A fork for them would take over " + BUDGET.toSeconds() + " s. Run "
                            + (count + USUAL_WARM_UPS) + " warm-up iterations, or allow the fork with diagnose=true.");
                }
                sources = List.of("Further counters for the bottleneck: sampled in an untimed fork");
                take(missing, kind, plan, fork, untimed);
            }
        } catch (CounterException e) {
            fork.leaveUndiagnosed(e.getMessage());
        }
        return new UntimedResults(last ? gapsFilled(plan, fork.measured()) : List.of(), List.of(), sources, List.of());
    }

    private void take(List<Integer> sets, ProfilerKind kind, CountingPlan plan, Findings fork, UntimedJvms untimed) {
        schedule(plan, sets.getFirst(), sets);
        untimed.sampleBriefly(kind, plan, sets.size(), ITERATION);
        Map<Integer, Tally> read = collect(plan, fork);
        sets.stream()
                .filter(set -> !taken.containsKey(set))
                .findFirst()
                .ifPresent(set -> fork.leaveUndiagnosed(
                        read.containsKey(set)
                                        && read.get(set).figure(Metric.BUSY) instanceof Figure.Withheld(Reason reason)
                                ? reason.sentence()
                                : "The GPU did other work while they were read than during the measurement."));
    }

    /** The shares for which the usual set has no room on this chip. */
    private List<Reading> gapsFilled(CountingPlan plan, Tally measured) {
        return plan.selection().metrics().stream()
                .filter(metric -> metric.denominator() != Quantity.OPERATIONS
                        && measured.figure(metric) instanceof Figure.Withheld(Reason.NoRoom _))
                .flatMap(metric -> taken.values().stream()
                        .map(set -> set.figure(metric))
                        .filter(Figure.Shown.class::isInstance)
                        .limit(1)
                        .map(figure -> new Reading(metric.label(), metric.unit(), figure)))
                .toList();
    }

    /** All of the timed fork but its iterations comes again, and an iteration lasts at least one call. */
    private static Duration cost(int sets, Findings fork, UntimedJvms untimed) {
        Benchmark benchmark = untimed.benchmark();
        Tally measured = fork.measured();
        long call = Math.round(measured.amount(Quantity.MEASURED_NANOS)
                / measured.amount(Quantity.OPERATIONS)
                * benchmark.opsPerInvocation
                * benchmark.threads);
        return untimed.forkTook()
                .minusNanos(benchmark.warmUp.iterations * Math.max(call, benchmark.warmUp.nanos))
                .minusNanos(benchmark.measurement.iterations * Math.max(call, benchmark.measurement.nanos))
                .plusNanos((sets + 1) * Math.max(call, ITERATION.toNanos()))
                .plus(SWITCH.multipliedBy(sets - 1));
    }

    /** A warm-up may have compiled or tuned its kernels, so a set counts only if it saw the measured work. */
    private Map<Integer, Tally> collect(CountingPlan plan, Findings fork) {
        Map<Integer, Tally> read = ask(plan, counters -> new TreeMap<>(((NvidiaCounters) counters).further()));
        read.forEach((set, tally) -> {
            plan.disproved().forEach(tally::withhold);
            if (fork.addFurther(tally)) {
                taken.put(set, tally);
            }
        });
        return read;
    }

    private void schedule(CountingPlan plan, int first, List<Integer> rest) {
        List<Integer> windows = new ArrayList<>(rest);
        windows.addFirst(first);
        handle(plan).run(CounterHandle.USUAL_LIMIT, counters -> ((NvidiaCounters) counters).schedule(windows));
    }

    private <T extends Serializable> T ask(CountingPlan plan, CounterCall<T> call) {
        return handle(plan).call(CounterHandle.USUAL_LIMIT, call);
    }

    private CounterHandle handle(CountingPlan plan) {
        return pool.handle(requireNonNull(plan.timed()));
    }
}
