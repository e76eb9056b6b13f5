package io.github.warptally.jmh;

import static java.util.Objects.requireNonNull;

import io.github.warptally.metric.CounterException;
import java.io.File;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.profile.ExternalProfiler;
import org.openjdk.jmh.profile.InternalProfiler;
import org.openjdk.jmh.profile.ProfilerException;
import org.openjdk.jmh.results.BenchmarkResult;
import org.openjdk.jmh.results.IterationResult;

/** Passes JMH's calls to the half of a profiler that lives in this JVM. */
final class Halves implements InternalProfiler, ExternalProfiler {
    /** They outlive the instances, since JMH makes a new one for each benchmark. */
    private static final Map<Kind, HostRun> HOSTS = new ConcurrentHashMap<>();

    private final Kind kind;

    /** Called by the entry classes through reflection. */
    Halves(String name, String options) throws ProfilerException {
        kind = Stream.of(Kind.values())
                .filter(one -> one.label.equals(name))
                .findFirst()
                .orElseThrow();
        // Only at the start of a run, and for -lprof, does JMH show what a constructor throws.
        boolean newRun = !HOSTS.containsKey(kind)
                || Callers.include("org.openjdk.jmh.profile.ProfilerFactory", "getProfilerOrException");
        if (ForkRun.of(kind).isEmpty() && newRun) {
            try {
                HOSTS.put(kind, new HostRun(kind, kind.prepare(options)));
            } catch (CounterException e) {
                throw new ProfilerException(e.getMessage());
            }
        }
    }

    @Override
    public String getDescription() {
        return kind.description;
    }

    @Override
    public void beforeIteration(BenchmarkParams benchmark, IterationParams iteration) {
        ForkRun.of(kind)
                .ifPresentOrElse(
                        fork -> fork.beforeIteration(benchmark, iteration), () -> host().refuseUnforked(benchmark));
    }

    @Override
    public List<MetricResult> afterIteration(
            BenchmarkParams benchmark, IterationParams iteration, IterationResult result) {
        return ForkRun.of(kind).map(fork -> fork.afterIteration(result)).orElse(List.of());
    }

    @Override
    public List<String> addJVMInvokeOptions(BenchmarkParams benchmark) {
        return List.of();
    }

    @Override
    public List<String> addJVMOptions(BenchmarkParams benchmark) {
        return host().jvmOptions(benchmark);
    }

    @Override
    public void beforeTrial(BenchmarkParams benchmark) {
        host().beforeFork(benchmark);
    }

    @Override
    public List<MetricResult> afterTrial(BenchmarkResult result, long pid, File stdout, File stderr) {
        host().afterFork(result);
        return List.of();
    }

    @Override
    public boolean allowPrintOut() {
        return true;
    }

    @Override
    public boolean allowPrintErr() {
        return true;
    }

    private HostRun host() {
        return requireNonNull(HOSTS.get(kind));
    }
}
