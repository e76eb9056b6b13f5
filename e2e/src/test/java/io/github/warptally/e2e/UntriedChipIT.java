package io.github.warptally.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.warptally.e2e.rig.Outcome;
import io.github.warptally.e2e.rig.StandIn;
import io.github.warptally.e2e.workload.Rig;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The self-check's place in a run, against a stand-in that proves nothing about hardware. */
class UntriedChipIT {
    @Test
    void whatFailsTheSelfCheckIsWithheldAndTheRestIsCounted(@TempDir Path cache) {
        Path folder = StandIn.build("untried_chip", "untried-chip").getParent();

        Outcome run = StandIn.jmh()
                .with("LD_LIBRARY_PATH", folder.toString())
                .with("XDG_CACHE_HOME", cache.toString())
                .run(
                        "Known.plain -r 50ms -prof gpu-counters:metrics=warps,blocks,fp64.utilization;diagnose=false;cupti="
                                + folder);

        assertThat(run.row().assertExactly("gpu.blocks", Rig.BLOCKS).metrics()).doesNotContain("gpu.warps");
        assertThat(run.console())
                .contains("# Self-check on AD102: 4 of 6", "Withheld gpu.warps: On AD102 it failed the self-check");
        assertThat(cache.resolve("warptally/self-check")).isNotEmptyDirectory();
    }
}
