package io.github.warptally.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.warptally.e2e.rig.Jmh;
import io.github.warptally.e2e.rig.Needs;
import io.github.warptally.e2e.rig.OnGpu;
import io.github.warptally.e2e.rig.Outcome;
import org.junit.jupiter.api.Test;

/** Both ways of reading the further counters, on a real GPU. RecordedLimitsTest has every kind of limit. */
@OnGpu
class GpuDiagnosisIT {
    @Test
    void theWarmUpGivesLimitsThatNeedEachFurtherSet() {
        Needs.gpu();

        Outcome run = Jmh.onThisMachine()
                .run(
                        "Limits -p design=ROOTS,CONSTANT_WALK,FEW_REGISTERS -wi 5 -w 30ms -i 1 -r 50ms -prof gpu-counters");

        assertThat(run.console())
                .containsSubsequence("pipe for special functions", "# constant-bound", "# Spills:")
                .doesNotContain("untimed fork");
    }

    @Test
    void anUntimedForkGivesAFindingAndHotLinesGiveItsPlace() {
        Needs.gpu();

        Outcome run = Jmh.onThisMachine()
                .run("Limits -p design=STRIDED_TILE -wi 0 -i 1 -r 50ms"
                        + " -prof gpu-counters:diagnose=true -prof gpu-hotspots");

        assertThat(run.side().get("limitKind").asString()).as(run.console()).isEqualTo("l1");
        assertThat(run.side().at("/findings/0/kind").asString()).isEqualTo("conflicts");
        assertThat(run.side().at("/findings/0/line").asString()).startsWith("limits.cu:");
    }
}
