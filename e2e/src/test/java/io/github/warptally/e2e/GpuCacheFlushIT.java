package io.github.warptally.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.github.warptally.e2e.rig.Jmh;
import io.github.warptally.e2e.rig.Needs;
import io.github.warptally.e2e.rig.OnGpu;
import io.github.warptally.e2e.rig.Row;
import io.github.warptally.e2e.workload.Persisting;
import org.junit.jupiter.api.Test;

@OnGpu
class GpuCacheFlushIT {
    /** On an H100, a flush that only read other memory left 18 % of them. */
    @Test
    void aColdCacheHasLostTheLinesThatPersist() {
        Needs.gpu();

        Row row = Jmh.onThisMachine()
                .run("Persisting -bm ss -i 1 -prof gpu-counters:diagnose=false;metrics=dram.read")
                .row();

        assertThat(row.mean("gpu.dram.read")).isCloseTo(Persisting.BYTES, withinPercentage(5));
    }
}
