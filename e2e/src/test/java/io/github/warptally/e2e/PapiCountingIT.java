package io.github.warptally.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.warptally.e2e.rig.CSource;
import io.github.warptally.e2e.rig.Jmh;
import io.github.warptally.e2e.rig.Needs;
import io.github.warptally.e2e.rig.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A real PAPI that knows this processor. {@code -Dwarptally.test.papi} names it, and otherwise the machine's own is tried. */
class PapiCountingIT extends CpuContract {
    private static final String PLACE = System.getProperty("warptally.test.papi");
    /** Without it, PAPI attaches only where there are hardware counters. */
    private static Path anyPmu;

    private static boolean hasPapi;

    @BeforeAll
    static void lookForPapi() {
        hasPapi = PLACE != null
                || Jmh.onThisMachine()
                        .quick()
                        .run("Host.busy -prof cpu-counters:events=perf::TASK-CLOCK")
                        .console()
                        .contains("# CPU counters: PAPI");
        anyPmu = CSource.build("any_pmu", "any-pmu", List.of("-shared"));
    }

    @BeforeEach
    void needsAPapiThatKnowsTheProcessor() {
        Needs.perfEvents();
        Needs.that("papi", hasPapi, "There is no PAPI that knows this processor.");
    }

    @Override
    Jmh jmh() {
        return Jmh.onThisMachine().quick().with("LD_PRELOAD", anyPmu.toString());
    }

    @Override
    String options() {
        return "threads=workers" + (PLACE == null ? "" : ";papi=" + PLACE);
    }

    @Override
    String source() {
        return "PAPI";
    }

    @Test
    void attachesToTheWorkersOfTheTimedFork() {
        Outcome run = count("Host.faults$ -t 2", "events=perf::MINOR-FAULTS");

        assertFaults(run.row(), "perf::MINOR-FAULTS");
        assertThat(run.console()).contains("# CPU counters: PAPI").doesNotContain("untimed");
    }

    @Test
    void countsInTheUntimedJvmWhatItCannotAttachAndNamesWhatItCannotCount() {
        Outcome run = Jmh.onThisMachine()
                .quick()
                .run("Host.faults$ -prof cpu-counters:" + options() + ";events=perf::MINOR-FAULTS,NO_SUCH_EVENT");

        assertFaults(run.row(), "perf::MINOR-FAULTS");
        assertThat(run.row().metrics()).doesNotContain("NO_SUCH_EVENT");
        assertThat(run.console()).contains("untimed JVM", "Withheld NO_SUCH_EVENT: PAPI cannot count");
    }

    @Test
    void contextSwitchesAreCountedOrRefusedAndNeverZero() throws IOException {
        String arguments = "Host.asleep -prof cpu-counters:" + options() + ";events=perf::CONTEXT-SWITCHES";
        boolean root = System.getProperty("user.name").equals("root");
        if (root) {
            assertThat(jmh().run(arguments).row().mean("perf::CONTEXT-SWITCHES"))
                    .isBetween(1.0, 10.0);
        }
        Assumptions.assumeTrue(
                Files.readAllLines(Path.of("/proc/sys/kernel/perf_event_paranoid"))
                        .equals(List.of("2")),
                "perf_event_paranoid is not 2.");

        // Without its capabilities, root is an ordinary user to perf events.
        Outcome run = (root ? jmh().under("setpriv", "--bounding-set=-all", "--inh-caps=-all") : jmh()).run(arguments);

        assertThat(run.row().metrics())
                .contains("cpu.time", "cpu.page.faults")
                .doesNotContain("perf::CONTEXT-SWITCHES");
        assertThat(run.console()).contains("this user may not count", "perf_event_paranoid=1");
    }

    @Test
    void theKernelTakesOverWherePapiDoesNotKnowTheProcessor() {
        Outcome run = jmh().with("LIBPFM_FORCE_PMU", "perf_raw").run("Host.faults$ -prof cpu-counters:" + options());

        assertFaults(run.row());
        assertThat(run.console())
                .contains("# CPU counters: the kernel's perf events", "cannot count on this processor");
    }
}
