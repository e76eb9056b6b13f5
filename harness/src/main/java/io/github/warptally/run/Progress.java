package io.github.warptally.run;

import java.time.Duration;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Says what runs, and how long the forks that are sure to be needed will take. */
final class Progress {
    private final Consumer<String> out;
    private final Map<Job, Long> lastNanos = new HashMap<>();
    private final long start = System.nanoTime();
    private final long limitNanos;
    private long totalNanos;
    private int forksRun;

    Progress(Consumer<String> out, @Nullable Duration limit) {
        this.out = out;
        limitNanos = limit == null ? Long.MAX_VALUE : limit.toNanos();
    }

    long nanosAllowed() {
        return limitNanos - (System.nanoTime() - start);
    }

    /** A job that has not run yet is taken to be like the others. */
    long nanosFor(Job job) {
        return lastNanos.getOrDefault(job, forksRun == 0 ? 0 : totalNanos / forksRun);
    }

    void starting(Job job, int fork, long nanosAhead) {
        String left = forksRun == 0 ? "" : ", about " + text(Math.min(nanosAhead, nanosAllowed())) + " left";
        String params = job.key().params().isEmpty() ? "" : " (" + job.key().paramsText() + ")";
        out.accept("[" + text(System.nanoTime() - start) + left + "] fork " + fork + ", "
                + (job.side().equals(Ab.VARIANTS) ? "" : job.side() + ": ")
                + job.key().shortName() + params + " " + job.key().mode());
    }

    void finished(Job job, long nanos) {
        lastNanos.put(job, nanos);
        totalNanos += nanos;
        forksRun++;
    }

    private static String text(long nanos) {
        Duration time = Duration.ofNanos(Math.max(0, nanos));
        return String.format(Locale.ROOT, "%d:%02d:%02d", time.toHours(), time.toMinutesPart(), time.toSecondsPart());
    }
}
