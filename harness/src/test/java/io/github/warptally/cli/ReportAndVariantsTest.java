package io.github.warptally.cli;

import static io.github.warptally.fixture.Bench.around;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.github.warptally.fixture.Bench;
import io.github.warptally.fixture.Form;
import io.github.warptally.fixture.Scratch;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class ReportAndVariantsTest {
    private static Bench variant(String name, String size, double nanos) {
        return new Bench("a", around(nanos, 4)).param("variant", name).param("size", size);
    }

    private static final Path VARIANTS = Form.JSON.file(
            variant("naive", "8", 900),
            variant("tiled", "8", 300),
            variant("padded", "8", 300.1),
            variant("naive", "9", 100),
            variant("tiled", "9", 150),
            new Bench("alone", around(5, 4)));

    @Test
    void reportGivesTheFilesScoreWithAnIntervalAndWarnings() throws IOException {
        double[][] cold = {{200, 120, 101, 100, 100.5}, {210, 118, 100, 101, 100.2}};
        Bench bench = new Bench("a", cold).counter("gpu.clock", "MHz", new double[][] {
            {1980, 1980, 1980, 1980, 1980}, {1980, 1980, 1800, 1755, 1755}
        });

        JsonNode row = Call.of("report", Form.JSON.file(bench), "--format", "json")
                .rows()
                .getFirst();

        assertThat(row.get("score").asDouble())
                .isEqualTo(bench.result().getPrimaryResult().getScore())
                .isStrictlyBetween(row.get("low").asDouble(), row.get("high").asDouble());
        assertThat(row.get("unit").asString()).isEqualTo("ns/op");
        assertThat(row.at("/metrics/gpu.clock/score").asDouble()).isEqualTo(1917);
        assertThat(row.get("warnings").toString()).contains("Warm up for longer", "clock moved");
    }

    @Test
    void aTablesDigitsAreKeptAndNoneAreAdded() {
        assertThat(Call.of(
                                "report",
                                Scratch.file(
                                        "A.b avgt 5 6.781 ns/op\nA.b:misses avgt 0.002 #/op\nA.b:rare avgt ≈ 10⁻⁴ #/op\n"))
                        .out())
                .contains(" 6.781 ns/op", " 0.002 #/op", " ~0.0001 #/op");
    }

    @Test
    void variantsAreRankedForEachOtherParameterAndShareARankUnlessTheyDiffer() throws IOException {
        Call call = Call.of("variants", VARIANTS, "--by", "variant", "--format", "json");

        assertThat(call.each("variant").subList(2, 5)).containsExactly("naive", "naive", "tiled");
        assertThat(call.each("rank")).containsExactly("1", "1", "3", "1", "2");
        assertThat(call.each("verdict")).containsExactly("improvement", "improvement", "same", "same", "regression");
        assertThat(call.rows().getLast().get("ratio").asDouble()).isCloseTo(1.5, within(0.02));
        assertThat(call.err()).contains("1 of 6 benchmarks have no other variant");
        assertThat(call.status()).isZero();
    }

    @Test
    void methodsAreHeldAgainstTheBaseline() throws IOException {
        Path file = Form.JSON.file(
                new Bench("a", around(100, 3)), new Bench("b", around(200, 3)), new Bench("c", around(400, 3)));

        Call call = Call.of("variants", file, "--by", "method", "--baseline", "b", "--format", "json");

        assertThat(call.each("verdict")).containsExactly("improvement", "same", "regression");
        assertThat(call.each("baseline")).containsExactly("false", "true", "false");
    }

    @ParameterizedTest
    @ValueSource(strings = {"variant=naive, size=9", "size=9,variant=naive", "naive,9"})
    void severalParametersMakeOneRanking(String baseline) throws IOException {
        Call call = Call.of("variants", VARIANTS, "--by=variant", "--by=size", "--baseline", baseline, "--format=json");

        assertThat(call.each("variant")).hasSize(5).startsWith("variant=naive, size=9", "variant=tiled, size=9");
        assertThat(call.each("baseline")).containsExactly("true", "false", "false", "false", "false");
        assertThat(Call.of("variants", VARIANTS, "--by=variant,size,method", "--format=json")
                        .rows())
                .hasSize(6);
        Call.of("variants", VARIANTS, "--by=variant,sise").assertNoVerdict("'sise'");
    }

    @Test
    void aVariantIsAlsoHeldAgainstTheNextThatIsProvenBetter() throws IOException {
        List<JsonNode> rows = Call.of("variants", VARIANTS, "--by=variant,size", "--format=json")
                .rows();

        assertThat(rows)
                .extracting(row -> row.at("/nextBetter/variant").asString().replaceAll("variant=| size=", ""))
                .startsWith("", "naive,9", "tiled,9", "tiled,9");
        assertThat(rows.get(2).at("/nextBetter/ratio").asDouble()).isCloseTo(2, within(0.02));
    }

    @Test
    void aWrongAxisOrBaselineListsTheRightOnes() {
        Call.of("variants", VARIANTS, "--by", "kind").assertNoVerdict("method, size, variant");
        Call.of("variants", VARIANTS, "--by", "variant", "--baseline", "fast").assertNoVerdict("naive, tiled, padded");
        Call.of("variants", VARIANTS, "--by", "method").assertNoVerdict("nothing to rank");
    }
}
