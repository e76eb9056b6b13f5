package io.github.warptally.relay.host;

import static java.util.Objects.requireNonNull;

import io.github.warptally.relay.protocol.Request;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.profile.ProfilerException;
import org.openjdk.jmh.results.BenchmarkResult;

/** Takes JMH's calls in the host. It outlives the profilers, since JMH makes new ones for each benchmark. */
public final class HostRelay {
    private static final RecorderLink LINK = new RecorderLink();
    private static @Nullable HostRun run;
    private static @Nullable BenchmarkParams lastUnforked;

    private HostRelay() {}

    /** At the start of a run, throws the reason why nothing can be counted. */
    public static synchronized void check(String profiler, String options) throws ProfilerException {
        if (!JmhInternals.isCheckingProfilers()) {
            return;
        }
        if (!System.getProperty("os.name").equals("Linux")) {
            throw new ProfilerException(profiler + " runs on Linux only.");
        }
        run = null;
        try {
            LINK.ask(new Request.Check(profiler, options));
        } catch (RecorderLink.Failure e) {
            throw new ProfilerException(e.sentence());
        }
    }

    public static synchronized List<String> jvmOptions(String profiler, String options, BenchmarkParams benchmark) {
        if (run == null) {
            run = new HostRun(LINK);
        }
        return run.equip(new Request.Check(profiler, options), benchmark);
    }

    public static synchronized void beforeFork() {
        requireNonNull(run).commandIsBuilt();
    }

    public static synchronized void afterFork(String profiler, String options, BenchmarkResult fork) {
        requireNonNull(run).finish(new Request.Check(profiler, options), fork);
    }

    /** JMH swallows whatever a profiler throws without a fork, so its command line is stopped from here. */
    public static synchronized void refuseUnforked(String profiler, BenchmarkParams benchmark) {
        String message = profiler + " cannot count without a fork, so run with -f 1 or more.";
        if (run != null && run.hasResults()) {
            if (!benchmark.equals(lastUnforked)) {
                System.err.println(message);
            }
            lastUnforked = benchmark;
        } else if (JmhInternals.isCommandLine()) {
            System.err.println("\n" + message);
            System.exit(1);
        } else {
            throw new IllegalStateException(message);
        }
    }
}
