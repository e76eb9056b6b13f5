package io.github.warptally.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.warptally.e2e.rig.Jmh;
import io.github.warptally.e2e.rig.Needs;
import io.github.warptally.e2e.rig.Outcome;
import io.github.warptally.e2e.rig.Row;
import io.github.warptally.e2e.rig.StandIn;
import io.github.warptally.e2e.workload.Host;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The kernel's perf events, and all that does not depend on the source. */
class KernelCountingIT extends CpuContract {
    @BeforeEach
    void needsPerfEvents() {
        Needs.perfEvents();
    }

    @Override
    Jmh jmh() {
        return Jmh.onThisMachine().quick();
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
    void leavesFixturesOutInEveryMode() {
        assertThat(count("Host.faults$ -bm thrpt,sample").rows()).hasSize(2).allSatisfy(CpuContract::assertFaults);
        // A single shot of a batch is one operation to JMH, unless it is told otherwise.
        assertFaults(count("Host.faults$ -bm ss -bs 300 -wbs 300 -opi 300").row());
    }

    @Test
    void countsWorkWhereverTheApplicationRunsIt() {
        Outcome run = count("Host.(pooled|threadEach|virtual)");

        assertThat(run.rows())
                .hasSize(3)
                .allSatisfy(CpuContract::assertFaults)
                .allSatisfy(row ->
                        assertThat(row.mean("cpu.time")).as("us for 100 faults").isGreaterThan(10));
        assertThat(run.console()).doesNotContain("other threads");
    }

    @Test
    void leavesOutTheCollector() {
        Row row = Jmh.onThisMachine()
                .run("Host.collecting -wi 0 -i 1 -jvmArgs -XX:+UseG1GC -prof cpu-counters")
                .row();

        // The worker only waits for it.
        assertThat(row.mean("cpu.time")).isLessThan(row.score() / 5);
    }

    @Test
    void saysSoWhenOnlyTheWorkersAreCountedAndOtherThreadsWorked() {
        Outcome run = count("Host.pooled", "threads=workers");

        assertThat(run.row().mean("cpu.page.faults")).isLessThan(1);
        assertThat(run.console())
                .containsPattern("Only JMH's workers are counted, and the application's other threads used \\d+ %");
    }

    @Test
    void allThreadsTakeInAPoolThatStartsDuringTheIteration() {
        // The JIT and the collector are counted too.
        assertThat(count("Host.pooled -wi 0 -i 1", "threads=all").row().mean("cpu.page.faults"))
                .isBetween(99.9, 1000.0);
    }

    @Test
    void allThreadsCannotLeaveAPerInvocationFixtureOut() {
        Outcome run = count("Host.betweenFixtures", "threads=all");
        assertThat(run.row().metrics()).isEmpty();
        assertThat(run.console()).contains("threads=all cannot leave it out");
    }

    @Test
    void aShotThatIsShorterThanTheReadsHasOnlyItsPageFaults() {
        Outcome run = count("Host.(multiply|shortBetweenFixtures) -bm ss -wi 5 -i 5");

        assertThat(run.rows())
                .hasSize(2)
                .allSatisfy(row -> assertThat(row.values("cpu.page.faults"))
                        .hasSize(5)
                        .last()
                        .satisfies(faults -> assertThat(faults).isLessThan(Host.FAULTS)));
        assertThat(run.console())
                .containsPattern(
                        "(?s)Withheld cpu.time[^\\n]*too short.*untimed JVM.*Withheld cpu.time[^\\n]*too short");
    }

    @Test
    void leavesPerInvocationFixturesOutInSampleMode() {
        assertFaults(count("Host.betweenFixtures -bm sample").row());
    }

    @Test
    void virtualWorkersAreCountedOnTheirCarriersAndNotAsWorkers() {
        String arguments = "Host.faults$ -jvmArgs -Djmh.executor=VIRTUAL";
        assertFaults(count(arguments).row());

        Outcome workers = count(arguments, "threads=workers");
        assertThat(workers.row().metrics()).isEmpty();
        assertThat(workers.console()).contains("The workers are virtual threads");
    }

    @ParameterizedTest
    @ValueSource(strings = {"-f 2 -prof cpu-counters GPU", "GPU -prof cpu-counters:threads=all"})
    void sharesOneTableAndOneSideFileWithTheGpusCounters(String profilers) {
        Outcome run = StandIn.jmh().run("Known.plain -r 50ms " + profilers.replace("GPU", StandIn.profiler()));

        assertThat(run.row().assertExactly("gpu.dispatches", 1).mean("cpu.time"))
                .isPositive();
        assertThat(run.console()).containsOnlyOnce("# By forks").contains("# CPU counters", "# GPU 0");
        assertThat(run.side().get("sources")).hasSize(1);
        assertThat(run.side().get("limit").asString()).isNotBlank();
    }

    @Test
    void refusesAPapiThatIsNotThereAtOnce() {
        jmh().run("Host.busy -prof cpu-counters:papi=/absent").assertRefusedAtOnce("not found at /absent");
    }
}
