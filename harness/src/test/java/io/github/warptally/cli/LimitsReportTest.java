package io.github.warptally.cli;

import static io.github.warptally.fixture.Bench.exactly;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.warptally.fixture.Bench;
import io.github.warptally.fixture.Form;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** How the reports show the side file's bottlenecks and findings. */
class LimitsReportTest {
    private static final String ENTRY = """
            {"benchmark": "org.example.Bench.a", "params": {"variant": "%s"}, "mode": "avgt", "threads": 1,
             "score": %s, %s}""";

    private static Path transposes() throws IOException {
        Path file = Form.JSON.file(
                new Bench("a", exactly(1300, 4)).param("variant", "naive"),
                new Bench("a", exactly(340, 4)).param("variant", "tiled"),
                new Bench("a", exactly(200, 4)).param("variant", "padded"));
        Files.writeString(
                Path.of(file + ".warptally.json"),
                "{\"version\": 1, \"benchmarks\": ["
                        + String.join(
                                ",",
                                ENTRY.formatted("naive", 1300, "\"limit\": \"as version 1 first had it\""),
                                ENTRY.formatted("tiled", 340, """
                                        "limit": "L1-bound", "limitKind": "l1", "limitGain": 2.5, "findings": [
                                          {"kind": "conflicts", "text": "Bank conflicts: many.", "line": "t.cu:20", "gain": 2.4}]"""),
                                ENTRY.formatted("padded", 200, """
                                        "limit": "memory-bound", "limitKind": "dram", "findings": [], "ruledOut": ["conflicts"]"""))
                        + "]}");
        return file;
    }

    @Test
    void jsonHasTheKindAndTheFindingsAndNullWhereTheSideFileHasNone() throws IOException {
        List<JsonNode> rows = Call.of("report", transposes(), "--format=json").rows();

        assertThat(rows).map(row -> row.get("limitKind").stringValue()).containsExactlyInAnyOrder(null, "l1", "dram");
        assertThat(rows)
                .map(row -> row.get("findings").toString())
                .containsExactlyInAnyOrder(
                        "[]",
                        "[]",
                        "[{\"kind\":\"conflicts\",\"text\":\"Bank conflicts: many.\",\"line\":\"t.cu:20\",\"gain\":2.4}]");
    }

    @Test
    void aVariantsFindingExplainsItAgainstTheNextBetter() throws IOException {
        assertThat(Call.of("variants", transposes(), "--by=variant", "--baseline=naive")
                        .out())
                .contains(
                        "Against padded, +70 % time: bank conflicts at t.cu:20",
                        "Bank conflicts: many. Look at t.cu:20.");
    }
}
