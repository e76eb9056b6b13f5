package io.github.warptally.jmh;

import io.github.warptally.relay.fork.ForkRelay;
import io.github.warptally.relay.fork.MetricResult;
import io.github.warptally.relay.host.HostRelay;
import java.io.File;
import java.util.Collections;
import java.util.List;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.profile.ExternalProfiler;
import org.openjdk.jmh.profile.InternalProfiler;
import org.openjdk.jmh.profile.ProfilerException;
import org.openjdk.jmh.results.BenchmarkResult;
import org.openjdk.jmh.results.IterationResult;

/** Passes JMH's calls to the relay of the host or of the fork. */
abstract class ProfilerDispatch implements InternalProfiler, ExternalProfiler {
    private final String name;
    private final String options;

    ProfilerDispatch() {
        name = "";
        options = "";
    }

    ProfilerDispatch(String name, String options) throws ProfilerException {
        this.name = name;
        this.options = options;
        if (!ForkRelay.isInFork()) {
            HostRelay.check(name, options);
        }
    }

    @Override
    public void beforeIteration(BenchmarkParams benchmark, IterationParams iteration) {
        if (ForkRelay.isInFork()) {
            ForkRelay.beforeIteration(benchmark, iteration);
        } else {
            HostRelay.refuseUnforked(name, benchmark);
        }
    }

    @Override
    public List<MetricResult> afterIteration(
            BenchmarkParams benchmark, IterationParams iteration, IterationResult result) {
        return ForkRelay.afterIteration();
    }

    @Override
    public List<String> addJVMInvokeOptions(BenchmarkParams benchmark) {
        return Collections.emptyList();
    }

    @Override
    public List<String> addJVMOptions(BenchmarkParams benchmark) {
        return HostRelay.jvmOptions(name, options, benchmark);
    }

    @Override
    public void beforeTrial(BenchmarkParams benchmark) {
        HostRelay.beforeFork();
    }

    @Override
    public List<MetricResult> afterTrial(BenchmarkResult result, long pid, File stdout, File stderr) {
        HostRelay.afterFork(name, options, result);
        return Collections.emptyList();
    }

    @Override
    public boolean allowPrintOut() {
        return true;
    }

    @Override
    public boolean allowPrintErr() {
        return true;
    }
}
