package io.github.warptally.cli;

import io.github.warptally.launch.JmhOptions;
import io.github.warptally.machine.Machine;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The choice of a profiler, for the commands that run benchmarks. */
final class Profiling {
    @Option(names = "--no-counters", description = "Do not add gpu-counters or, without a GPU, cpu-counters.")
    boolean noCounters;

    /** The one to add, unless the options name one of warptally's or leave no fork to count. */
    @Nullable
    String choose(JmhOptions options) {
        if (noCounters || options.namesOwnProfiler() || options.asksForHelp() || options.asksForNoFork()) {
            return null;
        }
        return Machine.hasGpu() ? "gpu-counters" : "cpu-counters";
    }
}
