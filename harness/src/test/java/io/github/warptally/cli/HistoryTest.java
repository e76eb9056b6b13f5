package io.github.warptally.cli;

import static io.github.warptally.fixture.Bench.exactly;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.github.warptally.fixture.Bench;
import io.github.warptally.fixture.Form;
import io.github.warptally.fixture.Golden;
import io.github.warptally.fixture.Rendered;
import io.github.warptally.fixture.Scratch;
import io.github.warptally.run.Rehearsal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.openjdk.jmh.annotations.Mode;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectMapper;

class HistoryTest {
    private final Path folder = Scratch.folder();
    private final Random random = new Random(1);

    private static Call history(Object... arguments) {
        return Call.of(Stream.concat(Stream.of("history"), Stream.of(arguments)).toArray());
    }

    private JsonNode json() throws IOException {
        return new ObjectMapper().readTree(history(folder, "--format", "json").out());
    }

    private static List<String> steps(JsonNode trend) {
        return trend.get("steps").findValuesAsString("run");
    }

    private static List<String> texts(JsonNode array) {
        return array.valueStream().map(JsonNode::asString).toList();
    }

    private double[][] near(double level) {
        return Bench.noisy(random, level, 3, 0.003);
    }

    /** Writes run-1.json and so on. */
    private void runs(int count, IntFunction<List<Bench>> benches) throws IOException {
        for (int run = 1; run <= count; run++) {
            Files.writeString(folder.resolve("run-" + run + ".json"), Form.JSON.text(Locale.ROOT, benches.apply(run)));
        }
    }

    @Test
    void plotsEachScoreAndCounterAndMarksItsSteps() throws IOException {
        runs(
                12,
                run -> List.of(
                        new Bench("steady", exactly(run == 4 ? 9 : 7, 2)),
                        new Bench("kernel", exactly(run < 6 ? 200e3 : 260e3, 2))
                                .counter("gpu.instructions", "#/op", exactly(run < 12 ? 5e6 : 5.01e6, 2))
                                .counter("gpu.occupancy", "%", exactly(run < 6 ? 80 : 50, 2))));

        Call call = history(folder);

        assertThat(call.out()).isEqualTo("""
                Steps in 1 of 2 benchmarks over 12 runs
                The oldest run is run-1, and the newest run-12.

                Run     Benchmark     Metric                 Before        After      Change
                run-12  Bench.kernel  gpu.instructions   5.000 M/op   5.010 M/op      +0.2 %
                run-6   Bench.kernel  time              200.0 us/op  260.0 us/op       +30 %
                run-6   Bench.kernel  gpu.occupancy         80.00 %      50.00 %  -30 points

                Benchmark                Latest  Oldest to newest
                Bench.kernel        260.0 us/op  ▁▁▁▁▁███████
                                                      ^
                  gpu.instructions   5.010 M/op  ▁▁▁▁▁▁▁▁▁▁▁▁
                                                            ^
                  gpu.occupancy         50.00 %  █████▁▁▁▁▁▁▁
                                                      ^
                Bench.steady        7.000 ns/op  ▁▁▁█▁▁▁▁▁▁▁▁
                """);
        assertThat(call.status()).isZero();
        assertThat(steps(new ObjectMapper()
                        .readTree(history(folder, "--format", "json", "--threshold", "40%")
                                .out())
                        .at("/benchmarks/0")))
                .isEmpty();
    }

    @Test
    void allocationStepsInTheNewestRunSinceItsCountIsExact() throws IOException {
        IntFunction<double[][]> crumbs = bytes -> Stream.generate(() -> exactly(bytes + random.nextDouble(1e-3), 1)[0])
                .limit(3)
                .toArray(double[][]::new);
        runs(
                8,
                run -> List.of(
                        new Bench("a", near(100)).counter("gc.alloc.rate.norm", "B/op", crumbs.apply(run < 8 ? 0 : 24)),
                        new Bench("random", near(100))
                                .counter("gc.alloc.rate.norm", "B/op", crumbs.apply(1000 + 5 * (run % 3)))));

        JsonNode benchmarks = json().get("benchmarks");

        assertThat(steps(benchmarks.at("/0/metrics/gc.alloc.rate.norm"))).containsExactly("run-8");
        assertThat(steps(benchmarks.at("/1/metrics/gc.alloc.rate.norm"))).isEmpty();
    }

    @Test
    void markdownLinksAStepToTheCommitThatItsRunIsNamedAfter() throws IOException {
        for (int run = 1; run <= 8; run++) {
            Path own = Files.createDirectory(folder.resolve("%06d-%s".formatted(run, ("f" + (9 - run)).repeat(20))));
            Files.writeString(
                    own.resolve("fork.json"),
                    Form.JSON.text(new Bench("a", exactly(run < 5 ? 100 : 150, 2)).param("p", "@team|x")));
        }

        String page = history(folder, "--format=markdown", "--commit-url=https://git.example/commit/")
                .out();

        Golden.check("history.md", page);
        assertThat(Rendered.html(page)).contains("<a href=\"https://git.example/commit/" + "f4".repeat(20) + "\">");
    }

    @ParameterizedTest
    @EnumSource
    void everyFormOfResultGivesTheStep(Form form) throws IOException {
        for (int run = 1; run <= 10; run++) {
            // The others are JSON, so that a table's short names must be matched with whole ones.
            Files.writeString(
                    folder.resolve(run + ".txt"),
                    (run % 3 == 0 ? Form.JSON : form).text(new Bench("a", near(run < 5 ? 100 : 80))));
        }

        assertThat(json().get("benchmarks")).singleElement().satisfies(benchmark -> {
            assertThat(steps(benchmark)).containsExactly("5");
            assertThat(benchmark.at("/steps/0/verdict").asString()).isEqualTo("improvement");
        });
    }

    @Test
    void aChangedUnitIsNoStepAndFallingThroughputIsARegression() throws IOException {
        runs(
                12,
                run -> List.of(new Bench("a", near(run < 9 ? 100 : 125))
                        .in(Mode.Throughput, run < 5 ? TimeUnit.SECONDS : TimeUnit.MICROSECONDS)
                        .counter("own", run < 5 ? "cats" : "dogs", near(run < 5 ? 1 : 50))));

        JsonNode benchmark = json().at("/benchmarks/0");

        assertThat(benchmark.get("unit").asString()).isEqualTo("ops/us");
        assertThat(benchmark.at("/values/0").asDouble()).isCloseTo(10, within(0.1));
        assertThat(steps(benchmark)).containsExactly("run-9");
        assertThat(benchmark.at("/steps/0/ratio").asDouble()).isCloseTo(1.25, within(0.01));
        assertThat(benchmark.at("/steps/0/verdict").asString()).isEqualTo("regression");
        assertThat(benchmark.get("metrics").propertyNames()).containsExactly("own", "own (cats)");
        assertThat(benchmark.get("metrics").findValues("steps")).allMatch(JsonNode::isEmpty);
    }

    @Test
    void aBenchmarkThatComesAndGoesHasGapsAndNoZeros() throws IOException {
        runs(
                12,
                run -> run == 5 || run == 6 || run == 12
                        ? List.of(new Bench("other", near(5)))
                        : List.of(new Bench("a", near(run < 5 ? 100 : 150))));

        JsonNode benchmark = json().at("/benchmarks/0");

        assertThat(benchmark.get("values").valueStream().filter(JsonNode::isNull))
                .hasSize(3);
        assertThat(steps(benchmark)).containsExactly("run-7");
        assertThat(benchmark.at("/steps/0/previousRun").asString()).isEqualTo("run-4");
    }

    @Test
    void aChangedJvmIsNamedAtItsStepButItsOptionsAreNot() throws IOException {
        runs(
                8,
                run -> List.of(new Bench("a", near(run < 5 ? 100 : 150))
                        .jvm(run < 5 ? "25" : "26", "-Dpassword=secret" + (run < 5))));

        assertThat(history(folder).out()).contains("JVM changed from JDK 25", "to JDK 26", "JVM options changed");
        for (String format : List.of("text", "html", "json")) {
            assertThat(history(folder, "--format", format).out()).doesNotContain("secret");
        }
    }

    @Test
    void aBatchSizeThatAToolRewroteAsADecimalHasNotChanged() throws IOException {
        runs(8, run -> List.of(new Bench("a", near(run < 5 ? 100 : 150))));
        Path file = folder.resolve("run-5.json");
        Files.writeString(file, Files.readString(file).replace("BatchSize\" : 1", "BatchSize\" : 1.0"));

        assertThat(file).content().contains("BatchSize\" : 1.0");
        assertThat(history(folder).out()).contains("run-5").doesNotContain("changed");
    }

    @Test
    void aCounterStepsFromZeroButNotWithinAByteOrWithRandomInputs() throws IOException {
        runs(
                12,
                run -> List.of(new Bench("a", Bench.noisy(random, 100, 1, 0.003))
                        .counter("gpu.shared.conflicts", "#/op", exactly(run < 7 ? 0 : 900, 1))
                        .counter("gc.alloc.rate.norm", "B/op", exactly(run < 7 ? 0.001 : 0.004, 1))
                        .counter("gpu.instructions", "#/op", exactly(1e6 + random.nextInt(50_000), 1))
                        .counter("gpu.warps", "#/op", exactly(run == 3 ? 64 : 32, 1))));

        JsonNode metrics = json().at("/benchmarks/0/metrics");

        assertThat(steps(metrics.get("gpu.shared.conflicts"))).containsExactly("run-7");
        assertThat(steps(metrics.get("gc.alloc.rate.norm"))).isEmpty();
        assertThat(steps(metrics.get("gpu.instructions"))).isEmpty();
        assertThat(steps(metrics.get("gpu.warps"))).containsExactly("run-3", "run-4");
    }

    @Test
    void theLastPrintedDigitIsNoStep() throws IOException {
        for (int run = 1; run <= 20; run++) {
            Files.writeString(
                    folder.resolve(run + ".txt"),
                    Form.TEXT.text(new Bench("a", exactly(run < 10 ? 12.49 : 12.51, 2))
                            .in(Mode.AverageTime, TimeUnit.MICROSECONDS)));
        }

        assertThat(texts(json().at("/benchmarks/0/values"))).contains("0.012", "0.013");
        assertThat(steps(json().at("/benchmarks/0"))).isEmpty();
    }

    @Test
    void aRunIsAFileItsFormsAFolderOrWhatAbWrote() throws Exception {
        Bench bench = new Bench("a", near(100));
        Files.writeString(folder.resolve("v1.9.json"), Form.JSON.text(bench));
        Files.writeString(folder.resolve("v1.9.log"), Form.LOG.text(bench));
        Files.move(
                Scratch.folder(
                        Form.JSON.text(new Bench("a", exactly(100, 1))),
                        Form.JSON.text(new Bench("a", exactly(300, 1)))),
                folder.resolve("v1.10"));
        new Rehearsal(
                        List.of("a", "b"),
                        List.of("a", "b"),
                        (side, method, _) ->
                                Form.JSON.text(new Bench(method, exactly(side.equals("head") ? 50 : 7, 1))))
                .shards(folder.resolve("V2"), 2);
        Files.writeString(folder.resolve("README.md"), "Past runs");
        Files.createSymbolicLink(folder.resolve("latest"), Path.of("V2"));

        assertThat(texts(json().get("runs"))).containsExactly("v1.9", "v1.10", "V2");
        assertThat(json().get("benchmarks")).hasSize(2);
        assertThat(json().at("/benchmarks/0/values").valueStream().map(value -> Math.round(value.asDouble())))
                .containsExactly(100L, 200L, 50L);
        assertThat(history(folder).out())
                .contains("README.md was not read", "latest was not read", "A step needs 3 runs on each side");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "f150a5c 3344b1e 666d08d",
                "jmh-f150a5c jmh-3344b1e jmh-666d08d",
                "31.12.2026 01.01.2027 02.01.2027"
            })
    void namesThatDoNotTellTheOrderAreRefusedUnlessItIsGiven(String names) throws IOException {
        List<Path> files = Stream.of(names.split(" "))
                .map(name -> folder.resolve(name + ".json"))
                .toList();
        for (Path file : files) {
            Files.writeString(file, Form.JSON.text(new Bench("a", near(100))));
        }

        history(folder).assertNoVerdict("do not tell their order");
        assertThat(history(files.toArray()).out()).contains("The oldest run is " + names.split(" ", 2)[0] + ",");
    }

    @Test
    void aRunThatCannotBeReadIsAGapAndIsNamed() throws IOException {
        runs(9, run -> List.of(new Bench("a", near(run < 6 ? 100 : 150))));
        Files.writeString(folder.resolve("run-2.json"), "[{\"benchmark\": ");

        history(folder).assertNoVerdict("The run run-2 is left out", "run-2.json, line 1: The file is cut short");
        assertThat(steps(json().at("/benchmarks/0"))).containsExactly("run-6");
    }

    @Test
    void namesStayText() throws IOException {
        runs(1, _ -> List.of(new Bench("a", near(1)).param("p", "</script><img src=x>")));
        Files.move(folder.resolve("run-1.json"), folder.resolve("<b>\u001b[2J.json"));

        assertThat(history(folder, "--format", "html").out())
                .contains("img src")
                .doesNotContain("<img", "<b>");
        assertThat(history(folder).out()).contains("\\u001b[2J").doesNotContain("\u001b");
    }

    @Test
    void writesEachOutputInItsFormatAndNeverOverARun() throws IOException {
        runs(2, _ -> List.of(new Bench("a", near(1))));
        Path other = Scratch.folder();

        Call call = history(folder, "--output", folder.resolve("index.html"), "--output", other.resolve("h.json"));

        assertThat(call.out()).isEmpty();
        assertThat(folder.resolve("index.html")).content().startsWith("<!doctype html>");
        assertThat(other.resolve("h.json")).content().startsWith("{\"version\":1,");
        history(folder, "--output", folder.resolve("run-1.json")).assertNoVerdict("would be taken for a run");
        history(folder, "--output", other.resolve("h.csv")).assertNoVerdict("text, Markdown, HTML or JSON");
        history(folder.resolve("run-1.json")).assertNoVerdict("is one run");
        history(folder.resolve("absent")).assertNoVerdict("no such file");
        history(Scratch.folder()).assertNoVerdict("There is no run in it");
        history(Scratch.folder("")).assertNoVerdict("No run could be read", "The file is empty");
    }
}
