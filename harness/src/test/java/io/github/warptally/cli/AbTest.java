package io.github.warptally.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.github.warptally.fixture.Bench;
import io.github.warptally.fixture.Form;
import io.github.warptally.fixture.Scratch;
import io.github.warptally.run.Rehearsal;
import io.github.warptally.run.Shard;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** What ab refuses before it starts a JVM, and what its folder says afterwards. */
class AbTest {
    private final Path out = Scratch.folder();

    @ParameterizedTest
    @CsvSource({
        "ab pom.xml head, cannot be read as a jar",
        "ab absent.jar head, no such file",
        "ab base head Paced, go after --",
        "ab base head -- -i many, JMH's options",
        "ab base head -- -rff x.json, do not apply",
        "ab base head -- -f 0, nothing to compare",
        "ab --max-time soon base head, --max-time takes a time",
        "bisect --fail-fast good bad, nor --fail-fast",
        "run one two, go after --",
        "run src, holds no JMH benchmarks"
    })
    void aSlipIsRefusedWithItsCause(String command, String words) {
        Call.of((Object[]) command.split(" ")).assertNoVerdict(words);
    }

    @Test
    void aFolderThatTheFirstReleaseWroteOpensWhole() throws Exception {
        Path folder = Path.of(getClass().getResource("ab-format-1").toURI());

        Call call = Call.of("compare", folder, "--format", "json");

        assertThat(call.status()).as(call.err()).isOne();
        JsonNode row = call.rows().getFirst();
        assertThat(row.findValuesAsString("forks")).containsExactly("3", "3");
        // As that release reported them.
        assertThat(row.at("/base/score").asDouble()).isCloseTo(190.8054, within(1e-3));
        assertThat(row.at("/head/score").asDouble()).isCloseTo(3814.3997, within(1e-3));
        assertThat(row.at("/metrics/gc.alloc.rate.norm/head").asDouble()).isCloseTo(1198.9836, within(1e-3));
        assertThat(row.at("/metrics/gc.alloc.rate.norm/verdict").asString()).isEqualTo("regression");
        assertThat(Call.of("compare", folder).out()).contains("--threshold 5% --gate gc.alloc.rate.norm=2%");
    }

    @Test
    void aFolderOfFormat2OpensWhole() throws Exception {
        Path folder = Path.of(AbTest.class.getResource("ab-format-2").toURI());

        Call call = Call.of("compare", folder, "--format", "json");

        assertThat(call.status()).as(call.err()).isOne();
        JsonNode row = call.rows().getFirst();
        // As ab reported them on an H100.
        assertThat(row.at("/base/score").asDouble()).isCloseTo(273.634, within(1e-3));
        assertThat(row.at("/head/score").asDouble()).isCloseTo(279.078, within(1e-3));
        assertThat(row.at("/metrics/gpu.instructions/head").asDouble()).isEqualTo(12_779_520);
        assertThat(row.get("limit").asString()).startsWith("memory-bound");
        assertThat(Call.of("compare", folder).out())
                .contains("H100", "0.2 s of warm-up and 0.2 s measured", "warmed up for 1 s confirm the regression");
    }

    @Test
    void anotherThresholdJudgesAllTheForksAndIsNotCreditedToAb() throws Exception {
        Rehearsal.Forks noisy = (side, method, fork) -> Form.JSON.text(new Bench(
                method, Bench.exactly(side.equals("head") ? 104 + 4 * (fork % 2) : 104 - 4 * (fork % 2), 1)));
        int ran = new Rehearsal(List.of("a"), List.of("a"), noisy)
                .run(out, new Shard(1, 1))
                .rows()
                .getFirst()
                .latest()
                .score()
                .forks()
                .count();

        Call call = Call.of("compare", out, "--threshold", "50%");

        assertThat(ran).isGreaterThan(5);
        assertThat(call.out()).contains("Passed", "Forks: " + ran + " a side").doesNotContain("ab's options");
    }

    @Test
    void aBenchmarkWhoseThreadsOrNameChangedIsNamedInTheHeadline() throws Exception {
        Rehearsal.Forks forks = (side, method, fork) -> {
            boolean reshaped = side.equals("head") && !method.equals("same");
            return Form.JSON.text(new Bench(method, Bench.exactly(reshaped ? 600 : 100, 1)).threads(reshaped ? 4 : 1));
        };
        new Rehearsal(List.of("same", "threads", "old"), List.of("same", "threads", "renamed"), forks)
                .run(out, new Shard(1, 1));

        assertThat(Call.of("compare", out).out())
                .startsWith("Passed: no regression in 1 benchmark; 2 removed and 2 added, not compared");
    }
}
