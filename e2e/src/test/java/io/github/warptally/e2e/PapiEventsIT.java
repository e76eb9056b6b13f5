package io.github.warptally.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.github.warptally.e2e.rig.CSource;
import io.github.warptally.e2e.rig.Jmh;
import io.github.warptally.e2e.rig.Needs;
import io.github.warptally.e2e.rig.Outcome;
import io.github.warptally.e2e.rig.PapiStandIn;
import io.github.warptally.e2e.rig.Row;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PapiEventsIT {
    @Test
    void debiansPapiGivesTheExactCountOfASoftwareDefinedEvent() {
        Needs.that(
                "debian-papi",
                Files.exists(Path.of("/usr/include/sde_lib.h")),
                "There is no PAPI with its sde component.");
        Path counter = CSource.build("sde_counter", "sde", List.of("-shared", "-lsde"));

        Jmh.onThisMachine()
                .quick()
                .with("LD_PRELOAD", counter.toString())
                .run("Host.stepping -prof cpu-counters:papi=/usr;events=sde:::test::steps")
                .row()
                .assertExactly("sde:::test::steps", 7);
    }

    @Test
    void eventsThatDoNotFitTogetherTakeIterationsInTurnAndKeepTheirScale() {
        Outcome run = Jmh.onThisMachine()
                .quick()
                .run("Host.busy -i 6 -r 50ms -prof cpu-counters:events=PAPI_L1_DCM;papi=" + PapiStandIn.library());
        Row row = run.row();

        // The stand-in counts each event at a fixed rate of the time, which every iteration has.
        Map.of("cpu.cycles", 0, "cpu.cache.misses", 1, "PAPI_L1_DCM", 2)
                .forEach((name, turn) -> assertThat(row.values(name))
                        .hasSize(2)
                        .first()
                        .satisfies(count -> assertThat(
                                        count / row.values("cpu.time").get(turn) / 1000)
                                .isCloseTo(3 + 2 * turn, withinPercentage(1))));
        assertThat(row.mean("cpu.ipc")).isCloseTo(2, withinPercentage(1));
        assertThat(run.console()).contains("in 4 of 6 iterations", "take 3 iterations in turn");
    }

    @Test
    void anEventThatIsTheBitsOfADoubleIsNotTakenForACount() {
        Outcome run = Jmh.onThisMachine()
                .quick()
                .run("Host.busy -prof cpu-counters:events=TOPDOWN_RETIRING_PERC;papi=" + PapiStandIn.library());

        assertThat(run.row().metrics()).contains("cpu.time").doesNotContain("TOPDOWN_RETIRING_PERC");
        assertThat(run.console()).contains("PAPI gives it as a floating-point value");
    }
}
