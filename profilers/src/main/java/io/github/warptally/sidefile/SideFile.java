package io.github.warptally.sidefile;

import io.github.warptally.diagnosis.Bottleneck;
import io.github.warptally.diagnosis.Diagnosis;
import io.github.warptally.diagnosis.Fault;
import io.github.warptally.diagnosis.Finding;
import io.github.warptally.diagnosis.LimitKind;
import io.github.warptally.metric.Gpu;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What JMH's result file cannot carry, kept beside it. Each entry is tied to its result by the score. */
public final class SideFile {
    private static final int FORMAT_VERSION = 1;
    private static final String SUFFIX = ".warptally.json";

    /** Such as /dev/stdout, which is a regular file when it is redirected. */
    private static final Pattern DESCRIPTOR = Pattern.compile("/(dev|dev/fd|proc/.*)/[^/]*");

    public record Entry(
            String benchmark,
            Map<String, String> params,
            String mode,
            int threads,
            double score,
            int iterations,
            List<Gpu> gpus,
            List<String> sources,
            List<String> notes,
            List<Withheld> withheld,
            @Json.Flat @Nullable Limits limits,
            @Json.Flat Tables tables) {}

    public record Limits(
            String limit,
            @Nullable LimitKind limitKind,
            @Nullable Double limitGain,
            List<Finding> findings,
            List<Fault> ruledOut) {
        public static Limits of(Diagnosis diagnosis) {
            Bottleneck limit = diagnosis.bottleneck();
            return new Limits(limit.text(), limit.kind(), limit.gain(), diagnosis.findings(), diagnosis.ruledOut());
        }
    }

    public record Withheld(List<String> metrics, int iterations, String reason) {}

    private final Map<List<Object>, Entry> entries = new LinkedHashMap<>();

    /** Adds or replaces its benchmark's entry. */
    public void put(Entry entry) {
        entries.put(List.of(entry.benchmark, entry.params, entry.mode, entry.threads), entry);
    }

    /** Does nothing if the result goes to a device or a pipe. */
    public void saveBeside(Path result) throws IOException {
        if (!Files.isRegularFile(result)
                || DESCRIPTOR.matcher(result.toString()).matches()) {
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
}
