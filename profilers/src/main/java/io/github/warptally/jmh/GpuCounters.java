package io.github.warptally.jmh;

import static java.util.Objects.requireNonNull;

import io.github.warptally.counter.CounterException;
import java.io.File;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.profile.ExternalProfiler;
import org.openjdk.jmh.profile.InternalProfiler;
import org.openjdk.jmh.profile.ProfilerException;
import org.openjdk.jmh.results.BenchmarkResult;
import org.openjdk.jmh.results.IterationResult;

/** Passes JMH's calls to the half of {@code gpu-counters} that lives in this JVM. */
final class GpuCounters implements InternalProfiler, ExternalProfiler {
    /** Outlives the instances, since JMH makes a new one for each benchmark. */
    private static volatile @Nullable HostRun host;

    /** Called by the entry class through reflection. */
    @SuppressWarnings("StaticAssignmentInConstructor")
    GpuCounters(String options) throws ProfilerException {
        // Only at the start of a run, and for -lprof, does JMH show what a constructor throws.
        boolean newRun =
                host == null || Callers.include("org.openjdk.jmh.profile.ProfilerFactory", "getProfilerOrException");
        if (ForkRun.current().isEmpty() && newRun) {
            try {
                host = new HostRun(options);
            } catch (CounterException e) {
                throw new ProfilerException(e.getMessage());
            }
        }
    }

    @Override
    public String getDescription() {
        return "GPU hardware counters for each operation";
    }

    @Override
    public void beforeIteration(BenchmarkParams benchmark, IterationParams iteration) {
        ForkRun.current()
                .ifPresentOrElse(fork -> fork.beforeIteration(benchmark), () -> host().refuseUnforked(benchmark));
    }

    @Override
    public List<MetricResult> afterIteration(
            BenchmarkParams benchmark, IterationParams iteration, IterationResult result) {
        return ForkRun.current().map(fork -> fork.afterIteration(result)).orElse(List.of());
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

    private static HostRun host() {
        return requireNonNull(host);
    }
}
