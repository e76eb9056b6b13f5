package io.github.warptally.diagnosis;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.warptally.metric.Obstacle;
import io.github.warptally.metric.Quantity;
import io.github.warptally.metric.Tally;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What the recorded counters of RecordedLimitsTest do not reach. */
class FindingsTest {
    private static final Tally NOTHING = new Tally();

    /** Of one millisecond. */
    private static Tally tally(double busyShare, Map<Quantity, Double> amounts) {
        var tally = new Tally();
        tally.add(Quantity.MEASURED_NANOS, 1e6);
        tally.add(Quantity.BUSY_NANOS, 1e6 * busyShare);
        amounts.forEach(tally::add);
        return tally;
    }

    private static Findings of(Tally iteration) {
        var findings = new Findings();
        findings.add(iteration, List.of());
        return findings;
    }

    private static Bottleneck limit(Findings findings) {
        return findings.diagnosis(NOTHING).orElseThrow().bottleneck();
    }

    @Test
    void aFurtherSetCountsOnlyIfItSawTheSameWork() {
        Findings findings = of(tally(1, Map.of(Quantity.INSTRUCTIONS, 1000.0)));
        Map<Quantity, Double> fullL1 = Map.of(Quantity.L1_WORK, 95.0, Quantity.L1_WORK_PEAK, 100.0);
        Tally other = tally(1, fullL1);
        other.add(Quantity.INSTRUCTIONS, 700);
        Tally same = tally(0.5, fullL1);
        same.add(Quantity.INSTRUCTIONS, 490);

        assertThat(findings.addFurther(other)).isFalse();
        assertThat(findings.addFurther(Tally.withheld(Obstacle.SAMPLES_LOST))).isFalse();
        assertThat(limit(findings).kind()).isNull();
        assertThat(findings.addFurther(same)).isTrue();
        assertThat(limit(findings).kind()).isEqualTo(LimitKind.L1);
    }

    @Test
    void aWaitIsBlamedOnTheHostOnlyIfTransfersWereCounted() {
        Tally uncounted = tally(0.1, Map.of(Quantity.DISPATCHES, 1.0));
        Tally counted = tally(0.1, Map.of(Quantity.DISPATCHES, 1.0, Quantity.PCIE_IN_BYTES, 0.0));
        counted.withhold(Quantity.PCIE_OUT_BYTES, Obstacle.SAMPLER_SHARES_PCIE);

        assertThat(limit(of(uncounted)).kind()).isNull();
        assertThat(limit(of(counted)).text())
                .isEqualTo("host-bound: the GPU is busy 10 % of the time; up to 10x if it never waited");
    }

    @Test
    void aBenchmarkWithoutKernelsHasNoKindAndNeedsNoFurtherSet() {
        Findings findings = of(tally(0, Map.of(Quantity.DISPATCHES, 0.0)));

        assertThat(limit(findings))
                .isEqualTo(new Bottleneck(null, "no kernels: the benchmark launched nothing on the GPU", null));
        assertThat(findings.dependsOnKernels()).isFalse();
    }

    @Test
    void anUntimedJvmsCountsStandInWhereNothingWasSampled() {
        Findings findings = of(Tally.withheld(Obstacle.NEVER_IDLE));
        Tally untimed = tally(1, Map.of(Quantity.DRAM_BUSY_BYTES, 1.6e9, Quantity.DRAM_BUSY_BYTES_PEAK, 2e9));

        assertThat(findings.diagnosis(NOTHING)).isEmpty();
        assertThat(findings.diagnosis(untimed).orElseThrow().lines())
                .containsExactly("memory-bound: 1.6 TB/s, 80 % of peak; up to 1.3x at the peak");
    }
}
