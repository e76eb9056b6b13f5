package io.github.warptally.diagnosis;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.warptally.metric.Metric;
import io.github.warptally.metric.Obstacle;
import io.github.warptally.metric.Quantity;
import io.github.warptally.metric.Tally;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BottleneckTest {
    /** One millisecond on a device whose DRAM peaks at 3,350 GB/s. Rates are in GB/s, and shares in percent. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            # busy | dispatches | DRAM | L2 | FP32 | tensor | occupancy | PCIe | line
            97 | 3   | 2714 | 4000 | 3  | 0  | 77 | 0  | memory-bound: 2.7 TB/s, 81 % of peak
            95 | 7   | 2100 | 3000 | 91 | 0  | 88 | 0  | compute-bound: the FP32 pipe is at 91 % of peak
            95 | 7   | 100  | 900  | 5  | 70 | 20 | 0  | compute-bound: the tensor cores are at 70 % of peak
            99 | 1   | 526  | 2900 | 0  | 0  | 80 | 0  | cache- or latency-bound: DRAM is at 16 % of peak and the FP32 pipe at 0 %, while L2 moves 2.9 TB/s
            99 | 1   | 0    | 1    | 9  | 0  | 12 | 0  | cache- or latency-bound: DRAM is at 0 % of peak and the FP32 pipe at 9 %, with only 12 % occupancy
            70 | 700 | 0    | 700  | 0  | 0  | 2  | 0  | launch-bound: a kernel lasts only 1.0 us
            10 | 114 | 0    | 0    | 0  | 0  | 2  | 0  | launch-bound: the GPU is busy 10 % of the time
            10 | 1   | 0    | 0    | 0  | 0  | 2  | 0  | host-bound: the GPU is busy 10 % of the time
            0  | 0   | 0    | 0    | 0  | 0  | 0  | 25 | transfer-bound: 25 GB/s over PCIe, and the GPU is busy 0 % of the time
            0  | 0   | 0    | 0    | 0  | 0  | 0  | 0  | no kernels: the benchmark launched nothing on the GPU
            """)
    void namesTheLimit(
            double busy,
            double dispatches,
            double dram,
            double l2,
            double fp32,
            double tensor,
            double occupancy,
            double pcie,
            String line) {
        double nanos = busy * 1e4;
        var tally = new Tally();
        Map.of(
                        Quantity.MEASURED_NANOS,
                        1e6,
                        Quantity.BUSY_NANOS,
                        nanos,
                        Quantity.DISPATCHES,
                        dispatches,
                        Quantity.DRAM_BUSY_BYTES,
                        dram * nanos,
                        Quantity.DRAM_BUSY_BYTES_PEAK,
                        3350 * nanos,
                        Quantity.L2_BYTES,
                        l2 * nanos,
                        Quantity.PCIE_IN_BYTES,
                        pcie * 1e6)
                .forEach(tally::add);
        Map.of(Metric.FP32_UTILIZATION, fp32, Metric.TENSOR_UTILIZATION, tensor, Metric.OCCUPANCY, occupancy)
                .forEach((metric, percent) -> {
                    tally.add(metric.numerator(), percent);
                    tally.add(metric.denominator(), 100);
                });
        assertThat(Bottleneck.of(tally)).hasValue(line);
    }

    @Test
    void namesTheIssueRateWhenNoPipeIsFull() {
        var tally = new Tally();
        Map.of(
                        Quantity.MEASURED_NANOS,
                        1e6,
                        Quantity.BUSY_NANOS,
                        1e6,
                        Quantity.INSTRUCTIONS,
                        85.0,
                        Quantity.INSTRUCTIONS_PEAK,
                        100.0)
                .forEach(tally::add);
        assertThat(Bottleneck.of(tally)).hasValue("instruction-bound: warps issue at 85 % of peak");
    }

    @Test
    void saysNothingWhenTheWorkIsWithheld() {
        assertThat(Bottleneck.of(Tally.withheld(Obstacle.NEVER_IDLE))).isEmpty();
    }
}
