package io.github.warptally.e2e.figures;

import io.github.warptally.e2e.rig.Jmh;
import io.github.warptally.e2e.rig.Outcome;
import io.github.warptally.e2e.rig.Row;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * What each profiler finds in benchmarks that launch through other libraries, beside their bare scores. A library that
 * fails on this machine costs only its own row.
 */
final class Libraries {
    private static final String PACKAGE = "io.github.warptally.libraries.";
    private static final String RUN = PACKAGE + " -w 200ms -i 1 -r 500ms";
    private static final String RESULT = "jmh-result.json";
    private static final List<String> METRICS =
            List.of("gpu.dispatches", "gpu.warps", "gpu.dram.read", "gpu.flops", "gpu.launches");

    private Libraries() {}

    static void measure(Path jar) {
        Jmh jmh = Figures.JMH.alsoIn(jar);
        List<String> names = jmh.run(PACKAGE + " -l")
                .console()
                .lines()
                .filter(line -> line.startsWith(PACKAGE))
                .toList();
        Outcome bare = jmh.run(RUN);
        Outcome counted = jmh.run(RUN + " -prof gpu-counters:metrics=all -prof gpu-kernels -prof gpu-hotspots");
        Figures.printHeader(Stream.of(List.of("Benchmark", "Bare, us", "Counted, us"), METRICS, List.of("Hot places"))
                .flatMap(List::stream)
                .toArray(String[]::new));
        for (String name : names) {
            Figures.printRow(
                    name.substring(PACKAGE.length()),
                    score(bare, name),
                    score(counted, name),
                    String.join(
                            " | ",
                            METRICS.stream()
                                    .map(metric -> count(counted, name, metric))
                                    .toList()),
                    entry(counted, RESULT + ".warptally.json", "/benchmarks", name)
                            .filter(side -> side.has("hotLines"))
                            .map(side -> String.valueOf(side.get("hotLines").size()))
                            .orElse("none"));
        }
        for (Outcome run : List.of(bare, counted)) {
            if (names.stream().anyMatch(name -> row(run, name).isEmpty())) {
                System.out.println(
                        "\nWhy a benchmark failed is in " + run.folder().resolve("console.txt"));
            }
        }
    }

    private static String score(Outcome run, String name) {
        return row(run, name).map(row -> "%.1f".formatted(row.score())).orElse("failed");
    }

    private static String count(Outcome run, String name, String metric) {
        return row(run, name)
                .map(row -> row.metrics().contains(metric) ? "%,.0f".formatted(row.mean(metric)) : "withheld")
                .orElse("failed");
    }

    private static Optional<Row> row(Outcome run, String name) {
        return entry(run, RESULT, "", name).map(json -> new Row(json, run.console()));
    }

    private static Optional<JsonNode> entry(Outcome run, String file, String list, String name) {
        return Files.exists(run.folder().resolve(file))
                ? run.json(file)
                        .at(list)
                        .valueStream()
                        .filter(json -> json.path("benchmark").asString().equals(name))
                        .findFirst()
                : Optional.empty();
    }
}
