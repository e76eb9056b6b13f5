package io.github.warptally.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.warptally.e2e.rig.Jmh;
import io.github.warptally.e2e.rig.Needs;
import io.github.warptally.e2e.rig.Outcome;
import io.github.warptally.e2e.rig.StandIn;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The kernel's perf events, and all that does not depend on the source. */
class KernelCountingIT extends CpuContract {
    @Override
    Jmh jmh() {
        Needs.perfEvents();
        return Jmh.onThisMachine();
    }

    @Override
    String options() {
        return "papi=none";
    }

    @Override
    String source() {
        return "the kernel's perf events";
    }

    @Test
    void allThreadsTakeInAPoolThatStartsDuringTheIteration() {
        assertThat(count("Host.pooled" + STEADY).row().mean("cpu.page.faults")).isLessThan(1);
        // The JIT and the collector are counted too.
        assertThat(count("Host.pooled -wi 0 -r 500ms", "threads=all").row().values("cpu.page.faults"))
                .hasSize(2)
                .allSatisfy(faults -> assertThat(faults).isBetween(99.9, 120.0));
    }

    @Test
    void allThreadsCannotLeaveAPerInvocationFixtureOut() {
        Outcome run = count("Host.betweenFixtures", "threads=all");
        assertThat(run.row().metrics()).isEmpty();
        assertThat(run.console()).contains("threads=all cannot leave it out");
    }

    @Test
    void aShotThatIsShorterThanTheReadsHasOnlyItsPageFaults() {
        Outcome run = count("Host.multiply -bm ss -wi 20 -i 5");
        assertThat(run.row().metrics()).contains("cpu.page.faults");
        assertThat(run.console()).containsPattern("Withheld cpu.time.*too short");
    }

    @Test
    void virtualThreadsAreToldThatTheyHaveNoCounters() {
        assertThat(count("Host.busy -jvmArgs -Djmh.executor=VIRTUAL").console()).contains("virtual threads");
    }

    @ParameterizedTest
    @ValueSource(strings = {"-prof cpu-counters GPU", "GPU -prof cpu-counters:threads=all"})
    void sharesOneTableAndOneSideFileWithTheGpusCounters(String profilers) {
        Outcome run = StandIn.jmh().run("Known.plain -f 2 " + profilers.replace("GPU", StandIn.profiler()));

        assertThat(run.row().assertExactly("gpu.dispatches", 1).mean("cpu.time"))
                .isPositive();
        assertThat(run.console()).containsOnlyOnce("# By forks").contains("# CPU counters", "# GPU 0");
        assertThat(run.side().get("sources")).hasSize(1);
        assertThat(run.side().get("limit").asText()).contains("-bound");
    }

    @Test
    void refusesBadOptionsAtOnce() {
        Map.of(
                        "metrics=fault", "Did you mean cpu.page.faults",
                        "threads=some", "workers or all",
                        "papi=/absent", "not found at /absent",
                        "events=PAPI_TOT_INS;threads=all", "only on the workers")
                .forEach((options, words) ->
                        jmh().run("Host.busy -prof cpu-counters:" + options).assertRefusedAtOnce(words));
    }
}
