package io.github.warptally.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.github.warptally.e2e.rig.Jmh;
import io.github.warptally.e2e.rig.Outcome;
import io.github.warptally.e2e.rig.StandIn;
import io.github.warptally.e2e.workload.Rig;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The untimed JVM's passes against the stand-in, which proves nothing about hardware. */
class FurtherPassesIT {
    private static Outcome run(String benchmark, Jmh jmh, String... options) {
        return jmh.run(benchmark + " -wi 0 -i 1 -r 50ms " + StandIn.profiler(options));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Known.plain -t 2",
                "Known.fourOperations -bm thrpt",
                "Known.plain -bm ss -bs 3 -opi 3",
                "Known.pair"
            })
    void cuptisOwnNamesAreCountedForEachOperation(String benchmark) {
        Outcome run = run(benchmark, StandIn.jmh(), "metrics=dispatches,sm__ctas_launched");

        assertThat(run.row().values("sm__ctas_launched"))
                .singleElement()
                .satisfies(blocks -> assertThat(blocks).isCloseTo(Rig.BLOCKS, within(1e-6)));
        run.row().assertExactly("gpu.dispatches", 1);
    }

    @Test
    void workThatDiffersGetsNoFigureOfSeveralPassesAndAGraphNoneOfPatchedCode() {
        Outcome run = run("Known.(graph|growing|plain)$", StandIn.jmh(), "metrics=flops,shared.conflicts");

        assertThat(run.rows())
                .map(row -> List.copyOf(row.metrics()))
                .containsExactly(
                        List.of("gpu.shared.conflicts"),
                        List.of("gpu.shared.conflicts"),
                        List.of("gpu.flops", "gpu.shared.conflicts"));
        assertThat(run.console())
                .containsSubsequence(
                        "Withheld gpu.flops: It is counted by patching",
                        "Withheld gpu.flops: It takes several passes, and the benchmark's work differs");
    }

    @Test
    void aNameThatTheChipLacksIsRefusedAtOnce() {
        StandIn.jmh()
                .run("Known.plain " + StandIn.profiler("metrics=gr__bogus_count"))
                .assertRefusedAtOnce("GH100 has no metric 'gr__bogus_count'");
    }

    @Test
    void perInvocationFixturesOfSeveralThreadsStayWithheld() {
        Outcome run = run("Known.everyInvocation -t 2", StandIn.jmh());
        assertThat(run.row().metrics()).containsExactly("gpu.clock");
        assertThat(run.console()).contains("Use one thread");
    }

    @Test
    void aBatchThatCannotBeConfiguredLeavesTheProfilerToTheNext() {
        Outcome run = run("Known.plain", StandIn.with("held-once"), "metrics=flops,shared.conflicts");
        assertThat(run.row().metrics()).as(run.console()).hasSize(1);
        assertThat(run.console()).contains("Another tool holds the GPU's counters");
    }

    @Test
    void aSampledBatchThatSharesOneFixtureIsNotCountedAsIfEachCallHadItsOwn() {
        Outcome run = run("Known.everyInvocation -bm sample -bs 3", StandIn.jmh());
        assertThat(run.row().metrics()).contains("gpu.clock").doesNotContain("gpu.blocks");
        assertThat(run.console()).contains("once for a whole batch");
    }
}
