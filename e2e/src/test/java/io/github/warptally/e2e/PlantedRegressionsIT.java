package io.github.warptally.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.InstanceOfAssertFactories.STRING;

import io.github.warptally.e2e.rig.Cli;
import io.github.warptally.e2e.rig.Jmh;
import io.github.warptally.e2e.rig.Needs;
import io.github.warptally.e2e.rig.Outcome;
import java.io.IOException;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The first reason that ab gives for each regression of a kernel or of the driver's calls. It takes minutes, so it lacks the tag "gpu". */
@Tag("planted")
@Isolated
class PlantedRegressionsIT {
    private static Outcome run;

    @BeforeAll
    static void runAb() throws IOException {
        Needs.gpu();
        Cli cli = Cli.beside(Jmh.onThisMachine());
        CausesIT.plant(cli);
        run = cli.run("ab --max-forks 4 --explain-time 4m --output ab.json --output ab.html --output ab.md base head --"
                + " Planted.(fewerBlocks|conflicts|scatter|spills|doubles|upload|waits) -wi 1 -w 50ms -i 3 -r 50ms");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            fewerBlocks | in kernel scale.*grid from 2048 to 16
            conflicts   | in kernel column_sums: bank conflicts at planted.cu:
            scatter     | in kernel pack: uncoalesced access
            spills      | in kernel window.*spill
            doubles     | in kernel polynomial, machine code changed
            upload      | one more copy an operation
            waits       | 4 more synchronisations an operation
            """)
    void isTheTrueOne(String benchmark, String reason) {
        assertThat(run.json("ab.json")
                        .get("benchmarks")
                        .valueStream()
                        .filter(row -> row.get("benchmark").asString().endsWith("." + benchmark))
                        .map(row -> row.get("summary").asString().split(";", 2)[0]))
                .as(run.console())
                .singleElement(STRING)
                .containsPattern(reason);
    }
}
