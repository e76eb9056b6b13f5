package io.github.warptally.e2e;

import io.github.warptally.e2e.rig.Jmh;
import io.github.warptally.e2e.rig.Needs;
import io.github.warptally.e2e.rig.OnGpu;
import io.github.warptally.e2e.rig.Outcome;
import io.github.warptally.e2e.workload.Rig;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@OnGpu
class GpuCountingIT extends CountingContract {
    @BeforeEach
    void needsAGpu() {
        Needs.gpu();
    }

    @Override
    Outcome count(String arguments, String... options) {
        return Jmh.onThisMachine().run(arguments + " -prof gpu-counters:diagnose=false;" + String.join(";", options));
    }

    @Test
    void losesNothingInPausesWithASingleMetric() {
        Jmh.onThisMachine()
                .run("Known.sparse -wi 0 -i 1 -r 2s -prof gpu-counters:diagnose=false;metrics=dispatches")
                .row()
                .assertExactly("gpu.dispatches", 1);
    }

    @Test
    @Tag("long")
    void losesNothingInAMinute() {
        assertKernelsPerOperation(count("Workload -p kernel=fp32 -i 1 -r 60s").row(), 1, Rig.HEAVY_BLOCKS);
    }
}
