package io.github.warptally.e2e.figures;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.warptally.e2e.rig.Jmh;
import io.github.warptally.e2e.rig.Outcome;
import io.github.warptally.e2e.rig.Row;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What each profiler finds in benchmarks that launch through other libraries, beside their bare scores. */
final class Libraries {
    private static final String RUN = "warptally.libraries -w 200ms -i 1 -r 500ms";
    private static final List<String> METRICS =
            List.of("gpu.dispatches", "gpu.warps", "gpu.dram.read", "gpu.flops", "gpu.launches");

    private Libraries() {}

    static void measure(Path jar) {
        Jmh jmh = Figures.JMH.alsoIn(jar);
        List<Row> bare = jmh.run(RUN).rows();
        Outcome run = jmh.run(RUN + " -prof gpu-counters:metrics=all -prof gpu-kernels -prof gpu-hotspots");
        JsonNode sides = run.json("jmh-result.json.warptally.json").get("benchmarks");
        Figures.printHeader(Stream.of(List.of("Benchmark", "Bare, us", "Counted, us"), METRICS, List.of("Hot places"))
                .flatMap(List::stream)
                .toArray(String[]::new));
        for (int i = 0; i < bare.size(); i++) {
            Row row = run.rows().get(i);
            Figures.printRow(
                    row.json().get("benchmark").asText().replaceAll(".*libraries\\.", ""),
                    "%.1f".formatted(bare.get(i).score()),
                    "%.1f".formatted(row.score()),
                    METRICS.stream()
                            .map(name -> row.metrics().contains(name) ? "%,.0f".formatted(row.mean(name)) : "withheld")
                            .collect(Collectors.joining(" | ")),
                    sides.get(i).path("hotLines").size());
        }
    }
}
