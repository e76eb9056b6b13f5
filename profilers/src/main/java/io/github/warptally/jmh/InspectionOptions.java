package io.github.warptally.jmh;

import static java.util.Objects.requireNonNull;

import io.github.warptally.metric.CounterException;
import io.github.warptally.metric.Metric;
import io.github.warptally.metric.Selection;
import io.github.warptally.nvidia.FindCupti;
import io.github.warptally.nvidia.HotspotOrder;
import io.github.warptally.nvidia.Survey;
import io.github.warptally.nvidia.TraceOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.infra.BenchmarkParams;

/** The options of the profilers that only look at a benchmark in the untimed JVM. */
final class InspectionOptions {
    private static final String CUPTI_HELP = """
              cupti=PATH  libcupti.so, its folder, or a toolkit's root (default: the newest that suits the driver)
              help        this text
            """;

    private InspectionOptions() {}

    static Programme kernels(String text) {
        var line = new OptionLine(
                Kind.GPU_KERNELS,
                text,
                List.of("trace", "cupti"),
                () -> "  trace=FILE  write a timeline that Perfetto opens; further benchmarks get FILE with a number\n"
                        + CUPTI_HELP + "\nMetrics:\n" + OptionLine.describe(Metric.TRACED));
        String trace = line.text("trace");
        if (trace != null
                && (Files.isDirectory(Path.of(trace))
                        || !Files.isWritable(
                                requireNonNull(Path.of(trace).toAbsolutePath().getParent())))) {
            throw line.error("trace= names a file in a folder that can be written to, which " + trace + " is not.");
        }
        Survey sampled = null;
        List<String> sources = List.of();
        try {
            var selection = new Selection(Metric.SAMPLED, List.of());
            sampled = trace == null
                    ? null
                    : GpuOptions.probe(new GpuOptions.TakeSurvey(line.text("cupti"), List.of(), selection));
        } catch (CounterException e) {
            sources = List.of("The timeline has no counter tracks. " + e.getMessage());
        }
        String cupti =
                sampled != null ? sampled.cupti().toString() : GpuOptions.probe(new FindCupti(line.text("cupti")));
        return new Programme(new NoCounting(sources), tracing(cupti, trace, sampled));
    }

    private static Programme.FollowUp tracing(String cupti, @Nullable String trace, @Nullable Survey sampled) {
        List<BenchmarkParams> seen = new ArrayList<>();
        return (benchmark, _) -> {
            if (!seen.contains(benchmark)) {
                seen.add(benchmark);
            }
            String file = trace == null || seen.size() == 1
                    ? trace
                    : trace.replaceFirst("(\\.[^./]*)?$", "-" + seen.size() + "$1");
            return Optional.of(new TraceOrder(cupti, file, sampled, true));
        };
    }

    static Programme hotspots(String text) {
        String place = new OptionLine(Kind.GPU_HOTSPOTS, text, List.of("cupti"), () -> CUPTI_HELP).text("cupti");
        // It needs the same permission as a sampler, so trying one refuses in time.
        Survey survey = GpuOptions.probe(
                new GpuOptions.TakeSurvey(place, List.of(), new Selection(Set.of(Metric.TIME), List.of())));
        return Programme.untimedOnly(_ -> new HotspotOrder(survey.cupti().toString(), survey.chip()));
    }
}
