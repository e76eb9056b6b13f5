package io.github.warptally.run;

import io.github.warptally.result.Key;
import java.time.Duration;
import java.util.Locale;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Keeps the time, and says what runs and how long the forks that are sure to be needed will take. */
final class Progress {
    private static final Duration NO_LIMIT = Duration.ofDays(36_500);

    private final Consumer<String> out;
    private final long start = System.nanoTime();
    private final Duration limit;
    private @Nullable Rounds rounds;
    private Duration forkStart = Duration.ZERO;
    private Duration planned = Duration.ZERO;

    /** What the forks took beyond their planned iterations, such as their start. */
    private Duration overhead = Duration.ZERO;

    private boolean probing;
    private int forksRun;
    private int failuresSaid;

    Progress(Consumer<String> out, @Nullable Duration limit) {
        this.out = out;
        this.limit = limit == null ? NO_LIMIT : limit;
    }

    void follow(Rounds played) {
        rounds = played;
    }

    void say(String message) {
        out.accept(message);
    }

    private Duration elapsed() {
        return Duration.ofNanos(System.nanoTime() - start);
    }

    Duration timeLeft() {
        return limit.minus(elapsed());
    }

    void starting(ForkRequest fork) {
        forkStart = elapsed();
        probing = fork.step() == ForkRequest.Step.PROBE;
        planned = Lengths.totalOf(fork.lengths());
        Duration ahead = rounds == null
                ? Duration.ZERO
                : overhead.dividedBy(Math.max(1, forksRun))
                        .multipliedBy(rounds.forksAhead())
                        .plus(rounds.iterationsAhead());
        String left =
                forksRun == 0 ? "" : ", about " + text(ahead.compareTo(timeLeft()) < 0 ? ahead : timeLeft()) + " left";
        while (rounds != null && failuresSaid < rounds.failures().size()) {
            out.accept("[" + text(forkStart) + "] " + name(rounds.failures().get(failuresSaid++))
                    + " fails the gate. The other benchmarks go on.");
        }
        Job job = fork.job();
        Lengths lengths = fork.lengths();
        out.accept("[" + text(forkStart) + left + "] fork " + fork.number() + ", "
                + (job.side().equals(Ab.VARIANTS) ? "" : job.side() + ": ")
                + name(job)
                + (lengths == null
                        ? ""
                        : ", " + Lengths.seconds(lengths.warmUp().total()) + " + "
                                + Lengths.seconds(lengths.measurement().total()) + " s")
                + switch (fork.step()) {
                    case PROBE -> ", to choose the lengths";
                    case COMPARE -> "";
                    case CONFIRM -> ", to confirm a regression";
                });
    }

    /** Until the probes are over, the lengths of the forks ahead are not known. */
    void finished() {
        if (!probing) {
            overhead = overhead.plus(elapsed().minus(forkStart).minus(planned));
            forksRun++;
        }
    }

    private static String name(Job job) {
        Key key = job.key();
        return key.shortName() + (key.params().isEmpty() ? "" : " (" + key.paramsText() + ")") + " " + key.mode();
    }

    private static String text(Duration time) {
        return String.format(Locale.ROOT, "%d:%02d:%02d", time.toHours(), time.toMinutesPart(), time.toSecondsPart());
    }
}
