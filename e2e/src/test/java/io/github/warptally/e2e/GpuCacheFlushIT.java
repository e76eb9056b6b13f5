package io.github.warptally.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.github.warptally.e2e.rig.Jmh;
import io.github.warptally.e2e.rig.Needs;
import io.github.warptally.e2e.rig.OnGpu;
import io.github.warptally.e2e.rig.Row;
import io.github.warptally.e2e.workload.Persisting;
import java.util.List;
import org.junit.jupiter.api.Test;

@OnGpu
class GpuCacheFlushIT {
    @Test
    void aColdCacheHasLostThePersistingLinesThatReadingAloneLeaves() {
        Needs.gpu();

        List<Row> rows = Jmh.onThisMachine()
                .run("Persisting -bm ss -i 1 -prof gpu-counters:metrics=dram.read")
                .rows();

        double cold = rows.getFirst().mean("gpu.dram.read");
        double swept = rows.getLast().mean("gpu.dram.read");
        assertThat(cold).as("beside %s after reading alone", swept).isCloseTo(Persisting.BYTES, withinPercentage(5));
        assertThat(swept).as("beside %s after ColdCache", cold).isLessThan(0.5 * Persisting.BYTES);
    }
}
