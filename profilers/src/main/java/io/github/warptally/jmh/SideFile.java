package io.github.warptally.jmh;

import io.github.warptally.metric.Findings;
import io.github.warptally.metric.Gpu;
import io.github.warptally.metric.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Pattern;
import org.openjdk.jmh.infra.BenchmarkParams;

/** What JMH's result file cannot carry, kept beside it. Each entry is tied to its result by the score. */
final class SideFile {
    private static final int FORMAT_VERSION = 1;
    private static final String SUFFIX = ".warptally.json";

    /** Such as /dev/stdout, which is a regular file when it is redirected. */
    private static final Pattern DESCRIPTOR = Pattern.compile("/(dev|dev/fd|proc/.*)/[^/]*");

    private final Map<BenchmarkParams, Object> entries = new LinkedHashMap<>();

    /** Adds or replaces the benchmark's entry, with what each profiler found, and saves the file, unless the result goes to a device or a pipe. */
    void save(BenchmarkRun benchmark, Collection<BenchmarkRun> profilers, Path result) throws IOException {
        entries.put(benchmark.params(), entry(benchmark, profilers));
        if (!Files.isRegularFile(result)
                || DESCRIPTOR.matcher(result.toAbsolutePath().toString()).matches()) {
            return;
        }
        Path file = result.resolveSibling(result.getFileName() + SUFFIX);
        Path draft = file.resolveSibling(file.getFileName() + ".part");
        try {
            Files.writeString(
                    draft, Json.write(Json.object("version", FORMAT_VERSION, "benchmarks", entries.values())));
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    private static Object entry(BenchmarkRun benchmark, Collection<BenchmarkRun> profilers) {
        BenchmarkParams params = benchmark.params();
        Map<String, String> parameters = new LinkedHashMap<>();
        params.getParamsKeys().forEach(key -> parameters.put(key, params.getParam(key)));

        Map<Object, Object> entry = Json.object(
                "benchmark",
                params.getBenchmark(),
                "params",
                parameters,
                "mode",
                params.getMode().shortLabel(),
                "threads",
                params.getThreads(),
                "score",
                benchmark.result().getPrimaryResult().getScore(),
                "iterations",
                benchmark.findings().iterations(),
                "gpus",
                profilers.stream()
                        .flatMap(one -> one.gpus().stream())
                        .distinct()
                        .map(SideFile::gpu)
                        .toList(),
                "sources",
                profilers.stream().flatMap(one -> one.sources().stream()).toList(),
                "notes",
                profilers.stream().flatMap(one -> one.notes().stream()).toList(),
                "withheld",
                profilers.stream()
                        .flatMap(one -> one.findings().omissions().stream())
                        .map(SideFile::omission)
                        .toList());
        profilers.forEach(one -> one.findings().bottleneck().ifPresent(line -> entry.put("limit", line)));
        profilers.forEach(one -> entry.putAll(one.details()));
        return entry;
    }

    private static Object gpu(Gpu gpu) {
        return Json.object("index", gpu.index(), "name", gpu.name(), "chip", gpu.chip(), "driver", gpu.driver());
    }

    private static Object omission(Findings.Omission omission) {
        return Json.object(
                "metrics", omission.metrics(), "iterations", omission.iterations(), "reason", omission.reason());
    }
}
