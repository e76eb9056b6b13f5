package io.github.warptally.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.warptally.e2e.rig.Cli;
import io.github.warptally.e2e.rig.Jmh;
import io.github.warptally.e2e.rig.Outcome;
import io.github.warptally.e2e.workload.ReportedClock;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Which forks ab asks of real benchmarks. They mostly sleep, so the tests can run side by side. */
class AbPacingIT {
    private final Cli cli = QuickJvms.beside(Jmh.onThisMachine());

    private Outcome warming(String method) throws IOException {
        cli.thinPaced("base");
        cli.thinPaced("head");
        // Measurements of a given length need no probe.
        return cli.run(AbIT.AB + "--output - base head -- Warming." + method + " -i 3");
    }

    @Test
    void aBuildThatOnlyWarmsUpMoreSlowlyPasses() throws IOException {
        Outcome run = warming("slowToWarmUp");

        assertThat(run.status()).as(run.console()).isZero();
        assertThat(run.console())
                .contains("2.1 + 0.06 s, to confirm a regression", "do not confirm after a warm-up of 2.1 s");
        JsonNode row = run.json("report.json").at("/benchmarks/0");
        assertThat(row.at("/head/score").asDouble()).as("microseconds, warm").isLessThan(50_000);
    }

    @Test
    void aSlowdownThatOnlyOptimisedCodeShowsFails() throws IOException {
        Outcome run = warming("slowWhenOptimised");

        assertThat(run.status()).as(run.console()).isOne();
        assertThat(run.console())
                .containsSubsequence("fork 1, base", "2 + 0.06 s", "fork 2, base", "with 2.1 s of warm-up")
                .doesNotContain("to confirm");
    }

    @Test
    void aPairThatDiffersInThrottlingRunsTwiceMoreAndIsThenJudged() throws IOException {
        cli.thinPaced("base", "clock=1980");
        cli.thinPaced("head", "clock=1700");

        Outcome run = cli.run(AbIT.AB + "--output - " + AbIT.ONE + " -prof " + ReportedClock.class.getName());

        assertThat(run.status()).as(run.console()).isZero();
        assertThat(run.console()).contains("Forks: 2 a side");
        assertThat(cli.folder().resolve("out/extra").toFile().list()).hasSize(4);
        assertThat(cli.run("compare out").console()).contains("1700 and 1980 MHz, though it was run three times");
    }

    @Test
    void variantsOfSeveralParametersAreRankedAndClearLosersGetOneFork() throws IOException {
        cli.thinPaced("one");

        Outcome run = cli.run(AbIT.AB + "--output - --by rows,columns one -- Tiles");

        assertThat(run.status()).as(run.console()).isZero();
        assertThat(run.console()).contains("4 of 6 variants lost so clearly");
        JsonNode rows = run.json("report.json").get("benchmarks");
        assertThat(rows).hasSize(6);
        assertThat(rows.get(0).get("params").toString()).isEqualTo("{\"columns\":\"16\",\"rows\":\"16\"}");
        assertThat(rows.get(0).get("verdict").asString()).isEqualTo("improvement");
        assertThat(cli.folder().resolve("out/variants").toFile().list()).hasSize(8);
    }
}
