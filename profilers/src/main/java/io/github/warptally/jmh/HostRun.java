package io.github.warptally.jmh;

import static java.util.Objects.requireNonNull;

import io.github.warptally.counter.CounterException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.profile.ProfilerException;
import org.openjdk.jmh.results.BenchmarkResult;
import org.openjdk.jmh.runner.ProfilersFailedException;

/** The profiler's half in the host, for one run of JMH. It checks the machine, equips the forks and reports on them. */
final class HostRun {
    private static final Pattern JAVA_FEATURE = Pattern.compile("(?:1\\.)?([0-9]+).*");
    private static final int OLDEST_JAVA = 25;

    private final Exchange exchange = Exchange.create();
    private final SideFile sideFile = new SideFile();
    private @Nullable BenchmarkRun benchmark;
    private int forksStarted;
    private boolean hasResults;
    private @Nullable BenchmarkParams lastRefused;

    /** Throws the reason why nothing can be counted. */
    HostRun(String optionLine) {
        GpuOptions options = GpuOptions.parse(optionLine);
        if (!System.getProperty("os.name").equals("Linux")) {
            throw new CounterException("gpu-counters runs on Linux only.");
        }
        exchange.write(Exchange.Slot.OPTIONS, options);
        Probe.run(exchange);
    }

    List<String> jvmOptions(BenchmarkParams params) {
        Matcher version = JAVA_FEATURE.matcher(params.getJdkVersion());
        if (version.matches() && Integer.parseInt(version.group(1)) < OLDEST_JAVA) {
            refuse(
                    params,
                    "gpu-counters needs Java " + OLDEST_JAVA + " or later, and the fork's is " + params.getJdkVersion()
                            + ". Name a newer one with -jvm.");
            return List.of();
        }
        return List.of(Probe.NATIVE_ACCESS, "-javaagent:" + exchange.agentJar() + "=" + exchange.folder());
    }

    void beforeFork(BenchmarkParams params) {
        if (benchmark == null || !benchmark.params().equals(params)) {
            benchmark = new BenchmarkRun(params);
            forksStarted = 0;
        }
        forksStarted++;
        exchange.clear(Exchange.Slot.FORK_REPORT);
    }

    void afterFork(BenchmarkResult result) {
        BenchmarkRun run = requireNonNull(benchmark);
        ForkReport report =
                exchange.read(Exchange.Slot.FORK_REPORT, ForkReport.class).orElse(null);
        int fork = forksStarted - run.params().getWarmupForks();
        if (report != null && report.refusal() != null && !hasResults) {
            refuse(run.params(), report.refusal());
        }
        hasResults |= fork > 0;
        if (report == null || fork <= 0) {
            return;
        }
        run.add(result, report);
        if (fork == run.params().getForks() && !report.output().silent()) {
            // JMH is in the middle of a line.
            System.out.print(run.lines().stream().map(line -> "\n# " + line).collect(Collectors.joining()));
            System.out.flush();
        }
        if (report.output().resultFile() != null) {
            try {
                sideFile.save(run, Path.of(report.output().resultFile()));
            } catch (IOException e) {
                System.err.println("\ngpu-counters cannot write its side file: " + e);
            }
        }
    }

    /** JMH swallows whatever a profiler throws without a fork, so its command line is stopped from here. */
    void refuseUnforked(BenchmarkParams params) {
        String message = "gpu-counters cannot count without a fork, so run with -f 1 or more.";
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
