package io.github.warptally.selfcheck;

import static java.util.Objects.requireNonNull;

import io.github.warptally.metric.Check;
import io.github.warptally.metric.CounterException;
import io.github.warptally.metric.Figure;
import io.github.warptally.metric.Metric;
import io.github.warptally.metric.Obstacle;
import io.github.warptally.metric.Reading;
import io.github.warptally.metric.Reason;
import io.github.warptally.metric.Unit;
import io.github.warptally.stats.Digits;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;

/** Runs the known kernel under some counters, and holds each reading against its answer. */
final class Examination {
    /** Counts one or more runs of the work, which is {@link #LAUNCHES} operations. */
    interface Counting {
        List<Reading> count(Runnable work);
    }

    static final int LAUNCHES = 16;

    /** A busy host or a passing neighbour can spoil one, and a failure is remembered. */
    static final int ROUNDS = 3;

    private static final int DIGITS = 3;
    private static final Set<Reason> SAW_NO_WORK =
            Set.of(Obstacle.NO_KERNEL, Obstacle.UNIT_UNUSED, Obstacle.TOO_LITTLE_WRITTEN);

    private final KnownKernel kernel;
    private long workNanos;

    Examination(KnownKernel kernel) {
        this.kernel = kernel;
        // The first launch loads the code and maps the memory.
        kernel.launch();
        kernel.await();
    }

    /** An answer also if counting is refused, since the recorder remembers only answers. */
    @SuppressWarnings("NonApiType") // It has to be serialisable.
    static ArrayList<Check> attempt(Supplier<List<Check>> checks) {
        try {
            return new ArrayList<>(checks.get());
        } catch (CounterException e) {
            return new ArrayList<>(List.of(Check.skipped("self-check", e.getMessage())));
        }
    }

    /** One check for each metric that is counted and has an answer. It passes if it does so in any round. */
    List<Check> of(Counting counting) {
        Map<Metric, Check> best = new EnumMap<>(Metric.class);
        for (int round = 0; round < ROUNDS && (round == 0 || !allPassed(best)); round++) {
            workNanos = Long.MAX_VALUE;
            List<Reading> readings = counting.count(this::work);
            Map<Metric, KnownAnswer> answers = KnownAnswer.of(kernel.warpSize(), (double) workNanos / LAUNCHES);
            for (Reading reading : readings) {
                Metric.labelled(reading.label())
                        .filter(answers::containsKey)
                        .ifPresent(metric -> judge(reading, requireNonNull(answers.get(metric)))
                                .ifPresent(check -> best.merge(metric, check, Examination::better)));
            }
        }
        return new ArrayList<>(best.values());
    }

    private static boolean allPassed(Map<Metric, Check> checks) {
        return checks.values().stream().allMatch(Check::passed);
    }

    /** Only a failure in every round is one. */
    private static Check better(Check earlier, Check later) {
        return later.passed() || earlier.status() == Check.Status.PROBLEM ? later : earlier;
    }

    private void work() {
        long start = System.nanoTime();
        for (int i = 0; i < LAUNCHES; i++) {
            kernel.launch();
        }
        kernel.await();
        long nanos = System.nanoTime() - start;
        workNanos = Math.min(workNanos, nanos);
        // So that a counter of busy time that never stops reads too much.
        LockSupport.parkNanos(nanos / 2);
    }

    /** Empty if the chip has no counter for it. */
    private static Optional<Check> judge(Reading reading, KnownAnswer answer) {
        String expected = ", where a known kernel has " + Digits.significant(answer.low(), DIGITS) + " to "
                + Digits.significant(answer.high(), DIGITS);
        return switch (reading.figure()) {
            case Figure.Shown(double value) ->
                Optional.of(new Check(
                        reading.label(),
                        answer.admits(value) ? Check.Status.OK : Check.Status.PROBLEM,
                        "it read " + amount(value, reading) + expected,
                        ""));
            case Figure.Withheld(Reason reason) -> {
                if (reason instanceof Reason.NotSampled
                        || reason instanceof Reason.NoRoom
                        || reason instanceof Reason.NoCounter
                        || reason == Obstacle.NO_PAPI_EVENT) {
                    yield Optional.empty();
                }
                boolean impossible = reason == Obstacle.OVER_FULL || SAW_NO_WORK.contains(reason);
                yield Optional.of(
                        impossible
                                ? new Check(
                                        reading.label(),
                                        Check.Status.PROBLEM,
                                        (reason == Obstacle.OVER_FULL ? "it read over 100 %" : "it saw no work")
                                                + expected,
                                        "")
                                : Check.skipped(reading.label(), reason.sentence()));
            }
        };
    }

    private static String amount(double value, Reading reading) {
        return Digits.significant(value, DIGITS) + " "
                + (reading.unit() == Unit.TIME ? "ns/op" : reading.unit().symbol());
    }
}
