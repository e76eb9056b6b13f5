package io.github.warptally.machine;

import io.github.warptally.amd.Amd;
import io.github.warptally.metric.Check;
import io.github.warptally.metric.Metric;
import io.github.warptally.metric.Unit;
import io.github.warptally.papi.PapiGpuProfiling;
import io.github.warptally.result.InputException;
import io.github.warptally.result.Measurement;
import io.github.warptally.result.Series;
import io.github.warptally.run.Lessons;
import io.github.warptally.stats.Digits;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs the self-check, and then lessons whose counts follow from arithmetic, with each default counter. */
public record Scan(Lessons lessons, Machine machine) {
    private static final double ELEMENTS = 1 << 26;
    private static final double PAGES = 100;
    /** An idle device's own traffic, and what L2 keeps from one operation to the next. */
    private static final double BYTES_TOLERANCE = 0.05;

    private static final double COUNT_TOLERANCE = 0.01;

    /** Optimised and debug kernels are separate runs, since a counter can be right for one alone. */
    public List<Check> run(Consumer<String> progress) throws IOException, InterruptedException {
        List<Check> checks = new ArrayList<>();
        if (Machine.hasGpu()) {
            progress.accept("Running the self-check...");
            checks.addAll(machine.selfCheck());
            boolean amd = Amd.isTheVendor();
            Amd vendor = amd ? Amd.of(List.of()) : null;
            Map<Metric, Double> expected = Map.of(
                    Metric.DISPATCHES,
                    1.0,
                    Metric.BLOCKS,
                    ELEMENTS / 256,
                    // HIP compiles for waves of 32 on RDNA, which is what the driver reports there.
                    Metric.WARPS,
                    ELEMENTS / (vendor == null ? 32 : vendor.nodes().getFirst().waveSize()),
                    Metric.DRAM_READ,
                    8 * ELEMENTS,
                    Metric.DRAM_WRITE,
                    4 * ELEMENTS);
            String profiler = "gpu-counters:diagnose=false"
                    + option(";" + (amd ? "papi" : "cupti"), amd ? machine.papi() : machine.cupti());
            for (String build : List.of("OPTIMISED", "DEBUG")) {
                String name = "saxpy, " + build.toLowerCase(Locale.ROOT);
                progress.accept("Running " + name + "...");
                checks.addAll(tryOut(
                        name,
                        vendor == null ? Metric.SAMPLED : PapiGpuProfiling.metricsOf(vendor),
                        expected,
                        List.of("\\.saxpy$", "-p", "variant=scalar", "-p", "build=" + build, "-prof", profiler)));
            }
        } else {
            checks.add(Check.skipped("saxpy", "There is no GPU."));
        }
        progress.accept("Running pages...");
        checks.addAll(tryOut(
                "pages",
                Metric.CPU,
                Map.of(Metric.PAGE_FAULTS, PAGES),
                List.of(
                        "\\.pages$",
                        "-p",
                        "variant=fresh",
                        "-prof",
                        "cpu-counters" + option(":papi", machine.papi()))));
        return checks;
    }

    private static String option(String key, @Nullable String place) {
        return place == null ? "" : key + "=" + place;
    }

    private List<Check> tryOut(String lesson, Set<Metric> metrics, Map<Metric, Double> expected, List<String> options)
            throws IOException, InterruptedException {
        Measurement result;
        try {
            // The energy counter needs a second.
            result = lessons.once(
                    Stream.concat(options.stream(), Stream.of("-wi", "1", "-w", "200ms", "-i", "1", "-r", "1s"))
                            .toList());
        } catch (InputException e) {
            return List.of(Check.of(lesson, Check.Status.PROBLEM, String.valueOf(e.getMessage())));
        }
        return metrics.stream()
                .map(metric -> check(metric.label() + " (" + lesson + ")", metric, result, expected.get(metric)))
                .toList();
    }

    private static Check check(String name, Metric metric, Measurement result, @Nullable Double expected) {
        Series series = result.metrics().get(metric.label());
        if (series == null) {
            String reason = Stream.concat(result.withheld().stream(), result.remarks().stream())
                    .filter(line -> line.matches(
                            "(?s)Withheld (\\d+ metrics|([^:]*, )?" + Pattern.quote(metric.label()) + ")[,:].*"))
                    .map(line -> line.substring(line.indexOf(": ") + 2))
                    .findFirst()
                    .orElse("It was not counted.");
            return Check.of(name, expected == null ? Check.Status.ABSENT : Check.Status.PROBLEM, reason);
        }
        String value = Digits.significant(series.score(), 4) + " " + series.unit();
        if (expected == null) {
            return Check.ok(name, value);
        }
        String detail = value + ", and arithmetic gives " + Digits.decimals(expected, 0);
        return Math.abs(series.score() / expected - 1)
                        <= (metric.unit() == Unit.BYTES ? BYTES_TOLERANCE : COUNT_TOLERANCE)
                ? Check.ok(name, detail)
                : new Check(name, Check.Status.PROBLEM, detail + ".", Machine.REPORT_IT);
    }
}
