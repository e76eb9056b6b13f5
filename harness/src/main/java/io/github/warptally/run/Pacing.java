package io.github.warptally.run;

import io.github.warptally.metric.Metric;
import io.github.warptally.result.Series;
import io.github.warptally.run.Ending.Finished;
import io.github.warptally.run.Lengths.Phase;
import java.time.Duration;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Chooses the lengths of one benchmark's forks from what its earlier ones showed. docs/ab.md has the rules in words. */
final class Pacing {
    private enum Stage {
        /** One very short fork, which shows how long an iteration takes and whether a GPU sets the pace. */
        PROBE,
        GPU,
        CPU,
        /** Long forks, before a benchmark fails. */
        WARM
    }

    private static final Duration PROBE_STEP = Duration.ofMillis(100);
    private static final Duration GPU_WARM_UP = Duration.ofMillis(200);
    private static final Duration GPU_MEASUREMENT = Duration.ofMillis(200);
    private static final Duration GPU_STEP = Duration.ofMillis(50);
    private static final Duration GPU_CONFIRMING_WARM_UP = Duration.ofSeconds(2);
    private static final Duration WARM_UP = Duration.ofSeconds(2);
    private static final Duration QUICK_WARM_UP = Duration.ofSeconds(1);
    private static final Duration LONGEST_SHORT_WARM_UP = Duration.ofSeconds(8);
    private static final Duration CONFIRMING_WARM_UP = Duration.ofSeconds(20);
    private static final Duration MEASUREMENT = Duration.ofMillis(2200);
    private static final Duration STEP = Duration.ofMillis(200);
    private static final int MOST_WARM_UP_ITERATIONS = 20;
    private static final int FEWEST_ITERATIONS = 3;

    /** Short forks are too cold to compare if they still get this much faster. Both sides share most of a trend. */
    private static final double STEEP_TREND = 1.25;
    /** A fork that gets less faster than this has no trend. */
    private static final double FLAT = 1.05;

    private static final double AS_FAST = 1.03;

    private static final double BUSY_JIT_CORES = 0.3;
    private static final double BUSY_GPU_PERCENT = 80;
    private static final double WORKING_GPU_PERCENT = 5;
    private static final double SAME_COUNT = 1.01;
    /** Short iterations of launches scatter by several percent without any trend. */
    private static final double LAUNCH_NOISE = 1.1;

    private final LengthLimits limits;
    private final boolean countsGpu;
    private Stage stage;
    private Duration shortestIteration = Duration.ZERO;
    private Lengths lengths;

    Pacing(LengthLimits limits, boolean countsGpu) {
        this.limits = limits;
        this.countsGpu = countsGpu;
        Lengths probe = countsGpu
                ? fitted(GPU_WARM_UP, GPU_WARM_UP, GPU_MEASUREMENT, GPU_STEP)
                : new Lengths(
                        fit(limits.annotated().warmUp(), limits.keepsWarmUp(), new Phase(0, PROBE_STEP)),
                        fit(limits.annotated().measurement(), limits.keepsMeasurement(), new Phase(2, PROBE_STEP)));
        Lengths usual = cpuLengths(WARM_UP);
        // A probe must not cost as much as a fork that counts.
        boolean worthProbing = !limits.untouched()
                && !probe.equals(usual)
                && (countsGpu
                        || !(usual.equals(limits.annotated()) || limits.keepsWarmUp() || limits.keepsMeasurement()));
        stage = worthProbing ? Stage.PROBE : Stage.CPU;
        lengths = limits.untouched() ? limits.annotated() : worthProbing ? probe : usual;
    }

    /** Those of the next forks, or null where each build runs as JMH would run it. */
    @Nullable
    Lengths imposed() {
        return limits.untouched() ? null : lengths;
    }

    /** Those of the next forks, or null if they are counted in calls. */
    @Nullable
    Lengths lengths() {
        return limits.timed() ? lengths : null;
    }

    /** Whether the next forks warm up for as long as the user or the annotation asks. */
    private boolean reachesWarmUp() {
        return lengths.warmUp().equals(limits.annotated().warmUp());
    }

    /** Whether the next forks can fail a benchmark by themselves. */
    boolean warm() {
        return stage == Stage.WARM || reachesWarmUp();
    }

    boolean onGpu() {
        return stage == Stage.GPU;
    }

    boolean probing() {
        return stage == Stage.PROBE;
    }

    /** Whether the probe counts as a first fork. If not, the next forks have other lengths. */
    boolean keepsProbe(Finished probe) {
        if (countsGpu && gpuSetsThePace(probe)) {
            stage = Stage.GPU;
            return true;
        }
        Lengths probed = lengths;
        leaveGpuLengths(probe);
        return lengths.equals(probed);
    }

    private void leaveGpuLengths(Finished fork) {
        stage = Stage.CPU;
        shortestIteration = fork.trace().shortestIteration();
        lengths = cpuLengths(WARM_UP);
    }

    /**
     * Whether the first forks at these lengths, one of each side and the baseline's first, are steady enough to count.
     * If not, the next ones warm up for longer.
     */
    boolean keepsFirstRound(List<Finished> forks) {
        if (limits.untouched()) {
            return true;
        }
        Lengths before = lengths;
        Duration warmUp = lengths.warmUp().total();
        if (stage == Stage.GPU && half(forks, fork -> !gpuSetsThePace(fork))) {
            leaveGpuLengths(forks.getFirst());
        } else if (stage == Stage.WARM && warming(forks.getLast(), FLAT)) {
            warmUpFor(warmUp.multipliedBy(2));
        } else if (stage == Stage.CPU && half(forks, fork -> warming(fork, STEEP_TREND))) {
            if (warmUp.compareTo(LONGEST_SHORT_WARM_UP.dividedBy(2)) <= 0) {
                warmUpFor(warmUp.multipliedBy(2));
            }
        } else if (stage == Stage.CPU && forks.stream().allMatch(this::settlesQuickly)) {
            // These forks were as steady as the shorter ones will be, so all can be judged together.
            warmUpFor(QUICK_WARM_UP);
            return true;
        }
        return lengths.equals(before);
    }

    /** From now on, forks warm up for long enough to tell a slow start from a slow build. */
    void confirm() {
        Duration twice = lengths.warmUp().total(shortestIteration).multipliedBy(2);
        warmUpFor(longer(stage == Stage.GPU ? GPU_CONFIRMING_WARM_UP : CONFIRMING_WARM_UP, twice));
        stage = Stage.WARM;
    }

    private void warmUpFor(Duration time) {
        lengths = new Lengths(cpuLengths(time).warmUp(), lengths.measurement());
    }

    private Lengths cpuLengths(Duration warmUp) {
        return fitted(warmUp, longer(STEP, warmUp.dividedBy(MOST_WARM_UP_ITERATIONS)), MEASUREMENT, STEP);
    }

    private Lengths fitted(Duration warmUp, Duration warmUpStep, Duration measurement, Duration step) {
        return new Lengths(
                fit(limits.annotated().warmUp(), limits.keepsWarmUp(), divided(warmUp, warmUpStep, 1)),
                fit(
                        limits.annotated().measurement(),
                        limits.keepsMeasurement(),
                        divided(measurement, step, FEWEST_ITERATIONS)));
    }

    /** Slow operations and fixtures get fewer iterations, so that the phase takes about as long. */
    private Phase divided(Duration total, Duration step, int fewest) {
        int iterations = (int) Math.max(
                fewest,
                Math.round((double) total.toNanos()
                        / longer(step, shortestIteration).toNanos()));
        return new Phase(iterations, Duration.ofMillis(total.toMillis() / iterations));
    }

    private Phase fit(Phase annotated, boolean kept, Phase wanted) {
        return kept || wanted.total(shortestIteration).compareTo(annotated.total(shortestIteration)) >= 0
                ? annotated
                : wanted;
    }

    /** Whether the measurement is that much faster than the end of the warm-up, or the JIT was still at work then. */
    private boolean warming(Finished fork, double factor) {
        Trace trace = fork.trace();
        int warmUps = lengths.warmUp().iterations();
        double before = trace.best(warmUps * 2 / 3, warmUps + 1);
        return !reachesWarmUp()
                && (trace.jitShare() > BUSY_JIT_CORES || before > factor * trace.best(warmUps, Integer.MAX_VALUE));
    }

    /** Whether the fork was at its later speed by the time that a quick warm-up would end. */
    private boolean settlesQuickly(Finished fork) {
        Phase warmUp = lengths.warmUp();
        if (reachesWarmUp() || fork.trace().jitShare() > BUSY_JIT_CORES / 3) {
            return false;
        }
        int quick = (int) QUICK_WARM_UP.dividedBy(warmUp.each());
        double early = fork.trace().best(quick - 1, quick + 1);
        return early <= AS_FAST * fork.trace().best(warmUp.iterations(), Integer.MAX_VALUE);
    }

    /** A busy GPU hides what the JIT still does. So do launches that are the same in each iteration and show no trend. */
    private boolean gpuSetsThePace(Finished fork) {
        Series busy = fork.result().metrics().get(Metric.BUSY.label());
        Series warps = fork.result().metrics().get(Metric.WARPS.label());
        if (busy == null || !(busy.score() >= WORKING_GPU_PERCENT)) {
            return false;
        }
        int start = lengths.warmUp().iterations();
        int middle = start + Math.ceilDiv(lengths.measurement().iterations(), 2);
        return busy.score() >= BUSY_GPU_PERCENT
                || (warps != null
                        && warps.forks().range().high()
                                <= SAME_COUNT * warps.forks().range().low()
                        && fork.trace().best(start, middle)
                                <= LAUNCH_NOISE * fork.trace().best(start, Integer.MAX_VALUE));
    }

    private static boolean half(List<Finished> forks, Predicate<Finished> test) {
        return 2 * forks.stream().filter(test).count() >= forks.size();
    }

    private static Duration longer(Duration one, Duration other) {
        return one.compareTo(other) < 0 ? other : one;
    }
}
