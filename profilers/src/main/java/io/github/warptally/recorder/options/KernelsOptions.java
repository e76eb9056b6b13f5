package io.github.warptally.recorder.options;

import static java.util.Objects.requireNonNull;

import io.github.warptally.metric.CounterException;
import io.github.warptally.metric.Metric;
import io.github.warptally.metric.Selection;
import io.github.warptally.nvidia.cupti.FindCupti;
import io.github.warptally.nvidia.sampling.NvidiaCounters;
import io.github.warptally.nvidia.sampling.Survey;
import io.github.warptally.nvidia.trace.KernelTracing;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The options of {@code -prof gpu-kernels}. */
record KernelsOptions(@Nullable String trace, @Nullable String cupti, boolean sass) implements ProfilerOptions {
    static KernelsOptions parse(String text, Path workingFolder) {
        var line = new OptionLine(
                ProfilerKind.GPU_KERNELS,
                text,
                List.of("trace", "sass", "cupti"),
                () -> "  trace=FILE  write a timeline that Perfetto opens; further benchmarks get FILE with a number\n"
                        + "  sass=true   put the longest kernels' instructions into the side file, where nvdisasm is installed\n"
                        + HotspotsOptions.HELP + "\nMetrics:\n" + OptionLine.describe(Metric.TRACED));
        String trace = line.text("trace");
        if (trace != null
                && (Files.isDirectory(workingFolder.resolve(trace))
                        || !Files.isWritable(
                                requireNonNull(workingFolder.resolve(trace).getParent())))) {
            throw line.error("trace= names a file in a folder that can be written to, which " + trace + " is not.");
        }
        return new KernelsOptions(trace, line.path("cupti", workingFolder), line.flag("sass"));
    }

    @Override
    public Selection selection() {
        return new Selection(Metric.TRACED, List.of());
    }

    @Override
    public CountingPlan plan(MachineTrials machine) {
        Survey sampled = null;
        List<String> sources = List.of();
        try {
            var setup = new NvidiaCounters.Setup(cupti, List.of(), new Selection(Metric.SAMPLED, List.of()));
            sampled = trace == null ? null : machine.probeCupti(setup);
        } catch (CounterException e) {
            sources = List.of("The timeline has no counter tracks. " + e.getMessage());
        }
        String library = sampled != null ? sampled.cupti().toString() : machine.probeCupti(new FindCupti(cupti));
        return CountingPlan.untimed(sources, tracing(library, sampled));
    }

    private CountingPlan.FollowUp tracing(String library, @Nullable Survey sampled) {
        Set<List<Object>> seen = new HashSet<>();
        return (benchmark, _, _) -> {
            seen.add(benchmark.identity());
            String file = trace == null || seen.size() == 1
                    ? trace
                    : trace.replaceFirst("(\\.[^./]*)?$", "-" + seen.size() + "$1");
            return Optional.of(new KernelTracing(library, file, sampled, true, sass));
        };
    }
}
