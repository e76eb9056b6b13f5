package io.github.warptally.jmh;

import static java.util.Objects.requireNonNull;

import io.github.warptally.child.ChildJvm;
import io.github.warptally.child.Exchange;
import io.github.warptally.metric.CounterException;
import java.time.Duration;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.profile.ProfilerException;
import org.openjdk.jmh.results.BenchmarkResult;
import org.openjdk.jmh.runner.ProfilersFailedException;

/** A profiler's half in the host, for one run of JMH. It equips the forks and reports on them. */
final class HostRun {
    private static final Pattern JAVA_FEATURE = Pattern.compile("(?:1\\.)?([0-9]+).*");
    private static final int OLDEST_JAVA = 25;

    private final Exchange exchange = Exchange.create();
    private final String agent = exchange.agentOption(ForkRun.class);
    private final Kind kind;
    private final Programme.FollowUp followUp;
    private final UntimedJvm untimed = new UntimedJvm();
    private @Nullable BenchmarkRun benchmark;
    private int forksStarted;
    private long forkStartNanos;
    private boolean hasResults;
    private @Nullable BenchmarkParams lastRefused;

    HostRun(Kind kind, Programme programme) {
        this.kind = kind;
        followUp = programme.untimed();
        exchange.write(Exchange.Slot.TASK, new ForkRun.Task(kind, programme.timed()));
        Journal.startRun();
    }

    List<String> jvmOptions(BenchmarkParams params) {
        Matcher version = JAVA_FEATURE.matcher(params.getJdkVersion());
        if (version.matches() && Integer.parseInt(version.group(1)) < OLDEST_JAVA) {
            refuse(
                    params,
                    kind.label + " needs Java " + OLDEST_JAVA + " or later, and the fork's is " + params.getJdkVersion()
                            + ". Name a newer one with -jvm.");
            return List.of();
        }
        return List.of(ChildJvm.NATIVE_ACCESS, agent);
    }

    void beforeFork(BenchmarkParams params) {
        if (benchmark == null || !benchmark.params().equals(params)) {
            benchmark = new BenchmarkRun(params);
            forksStarted = 0;
        }
        forksStarted++;
        forkStartNanos = System.nanoTime();
        exchange.clear(Exchange.Slot.ANSWER);
    }

    void afterFork(BenchmarkResult result) {
        BenchmarkRun run = requireNonNull(benchmark);
        ForkReport report =
                exchange.read(Exchange.Slot.ANSWER, ForkReport.class).orElse(null);
        int fork = forksStarted - run.params().getWarmupForks();
        if (report != null && report.refusal() != null && !hasResults) {
            refuse(run.params(), report.refusal());
        }
        hasResults |= fork > 0;
        if (report == null || fork <= 0) {
            return;
        }
        Duration took = Duration.ofNanos(System.nanoTime() - forkStartNanos);
        followUp.after(run.params(), report).ifPresent(order -> run.add(untimed.follow(order, result, took), report));
        run.add(result, report);
        Journal.current()
                .record(kind, run, report.output(), fork == run.params().getForks());
    }

    /** JMH swallows whatever a profiler throws without a fork, so its command line is stopped from here. */
    void refuseUnforked(BenchmarkParams params) {
        String message = kind.label + " cannot count without a fork, so run with -f 1 or more.";
        if (hasResults) {
            refuse(params, message);
        } else if (Callers.include("org.openjdk.jmh.Main", "main")) {
            System.err.println("\n" + message);
            System.exit(1);
        } else {
            throw new CounterException(message);
        }
    }

    /** Ends the run, unless that would cost results: JMH writes them only at its end. */
    private void refuse(BenchmarkParams params, String message) {
        if (!hasResults) {
            System.out.println();
            HostRun.<RuntimeException>throwUnchecked(new ProfilersFailedException(new ProfilerException(message)));
        }
        if (!params.equals(lastRefused)) {
            lastRefused = params;
            System.err.println(message);
        }
    }

    /** This is the one exception that JMH's command line prints without a stack trace, and Runner.run declares it. */
    @SuppressWarnings("unchecked")
    private static <T extends Exception> void throwUnchecked(Exception e) throws T {
        throw (T) e;
    }
}
