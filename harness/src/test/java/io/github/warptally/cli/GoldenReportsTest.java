package io.github.warptally.cli;

import static io.github.warptally.fixture.Bench.around;
import static io.github.warptally.fixture.Bench.exactly;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.warptally.compare.Cause;
import io.github.warptally.compare.Comparison;
import io.github.warptally.compare.Report;
import io.github.warptally.compare.Rules;
import io.github.warptally.fixture.Bench;
import io.github.warptally.fixture.Form;
import io.github.warptally.fixture.Golden;
import io.github.warptally.fixture.Scratch;
import io.github.warptally.report.Format;
import io.github.warptally.report.markdown.Markdown;
import io.github.warptally.result.Run;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A change of wording shows in review, as a change of the files in src/test/golden. */
class GoldenReportsTest {
    private record Found(String sentence, List<String> details) implements Cause {}

    private static Bench kernel(String name, double nanos, double bytes) {
        return new Bench(name, around(nanos, 5))
                .counter("gpu.time", "us/op", around(nanos / 1000 - 8, 5))
                .counter("gpu.dram.read", "B/op", around(bytes, 5))
                .counter("gpu.instructions", "#/op", exactly(5e6, 5));
    }

    private static Bench noisy(double nanos) {
        return new Bench("noisy", Bench.noisy(new Random((long) nanos), nanos, 5, 0.04));
    }

    /** With the side file that names the GPU. */
    private static Path onGpu(Bench kernel, Bench... others) throws IOException {
        Path file = Form.JSON.file(
                Stream.concat(Stream.of(kernel), Stream.of(others)).toArray(Bench[]::new));
        Files.writeString(Path.of(file + ".warptally.json"), """
                {"version": 1, "benchmarks": [{"benchmark": "org.example.Bench.kernel", "mode": "avgt", "threads": 1,
                "score": %s, "gpus": [{"name": "NVIDIA H100 80GB HBM3", "driver": "580.82"}]}]}
                """.formatted(
                        kernel.result().getPrimaryResult().getScore()));
        return file;
    }

    @ParameterizedTest
    @CsvSource({"text, txt", "markdown, md", "json, json", "csv, csv", "junit, xml"})
    void aFailure(String format, String extension) throws IOException {
        Call call = Call.compare(
                onGpu(
                        kernel("kernel", 200e3, 1e8),
                        new Bench("steady", around(6.78, 5)),
                        new Bench("parse", around(50, 5)),
                        noisy(900),
                        new Bench("old", exactly(1, 1))),
                onGpu(
                        kernel("kernel", 276e3, 4e8),
                        new Bench("steady", around(6.781, 5)),
                        new Bench("parse", around(55, 5)),
                        noisy(920),
                        new Bench("fresh", exactly(2, 1))),
                "--base-policy",
                Scratch.file(""),
                "--policy",
                Scratch.file("threshold = '3%'\n[[accept]]\nmatch = 'parse'\nreason = 'It checks UTF-8 now'"),
                "--base-commit=3f2a9c1",
                "--head-commit=b7e04d8",
                "--format",
                format);

        Golden.check("failed." + extension, call.out());
        assertThat(call.status()).isEqualTo(1);
    }

    @ParameterizedTest
    @CsvSource({"text, txt", "markdown, md"})
    void aPassAnUndecidedGateAndARanking(String format, String extension) throws IOException {
        var steady = new Bench("steady", around(6.78, 5));
        Path base = Form.JSON.file(steady, noisy(900));
        Path variants =
                Form.JSON.file(kernel("naive", 1300e3, 9e8), kernel("tiled", 340e3, 2e8), kernel("padded", 200e3, 1e8));

        Golden.check(
                "passed." + extension,
                Call.compare(base, Form.JSON.file(steady, noisy(920)), "--format", format)
                        .out());
        Golden.check(
                "undecided." + extension,
                Call.compare(base, Form.JSON.file(steady, new Bench("noisy", around(1700, 1))), "--format", format)
                        .out());
        Golden.check(
                "ranking." + extension,
                Call.of("variants", variants, "--by=method", "--format", format).out());
    }

    @Test
    void aCommentOfAGateWithItsCauseSurvivesBeingPosted() throws IOException {
        Report report = Comparison.of(
                Run.read(List.of(onGpu(kernel("kernel", 200e3, 1e8)))),
                Run.read(List.of(onGpu(kernel("kernel", 276e3, 4e8)))),
                new Rules(0.01, Map.of()));
        var cause = new Found(
                "The kernel scale spills 64 B a thread.", List.of("Registers: 32 to 255", "Hot line: scale.cu:12 <b>"));
        var out = new StringWriter();

        Format.MARKDOWN.write(
                report.withCommits("3f2a9c1", "b7e04d8")
                        .withForkLengths("3 s of warm-up and 2 s measured")
                        .withCauses(Map.of(report.rows().getFirst().key(), cause)),
                out,
                false);

        Golden.check("explained.md", out.toString());
        assertThat(out.toString().lines().map(Markdown::defuse))
                .containsExactlyElementsOf(out.toString().lines().toList());
    }
}
