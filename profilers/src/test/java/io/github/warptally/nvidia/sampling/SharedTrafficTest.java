package io.github.warptally.nvidia.sampling;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.warptally.metric.Figure;
import io.github.warptally.metric.Metric;
import io.github.warptally.metric.Quantity;
import io.github.warptally.metric.Tally;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SharedTrafficTest {
    private static final double IDLE_RECORDS = 0.0065;

    /** One operation of 1 ms on a device whose DRAM peaks at 3,350 GB/s. */
    @ParameterizedTest
    @CsvSource(textBlock = """
            # busy, DRAM, in, out, bandwidth shown, PCIe out shown
            1e6,    2.7e9, 7e3,   9e4,   true,  false
            1e5,    3e4,   2e5,   7e4,   true,  false
            1e3,    1.7e7, 1.8e7, 1e6,   false, true
            1e5,    2.9e8, 2e5,   2.5e7, false, true
            """)
    void withholdsWhatCopiesOrRecordsWouldDistort(
            double busy, double dram, double in, double out, boolean bandwidth, boolean pcieOut) {
        var tally = new Tally();
        Map.of(
                        Quantity.OPERATIONS,
                        1.0,
                        Quantity.SAMPLED_NANOS,
                        1e6,
                        Quantity.BUSY_NANOS,
                        busy,
                        Quantity.DRAM_BUSY_BYTES,
                        dram,
                        Quantity.DRAM_BUSY_BYTES_PEAK,
                        3350 * busy,
                        Quantity.PCIE_IN_BYTES,
                        in,
                        Quantity.PCIE_OUT_BYTES,
                        out)
                .forEach(tally::add);
        SharedTraffic.withholdMixed(tally, IDLE_RECORDS);
        assertThat(tally.figure(Metric.DRAM_BANDWIDTH) instanceof Figure.Shown).isEqualTo(bandwidth);
        assertThat(tally.figure(Metric.PCIE_OUT) instanceof Figure.Shown).isEqualTo(pcieOut);
    }
}
