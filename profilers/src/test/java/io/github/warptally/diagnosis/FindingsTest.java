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

    /** Padding made this kernel's benchmark 15.4 times as fast on an H100, where the time outside it fell from 19 us to 9. */
    @Test
    void theWaitForALongKernelShrinksWithIt() {
        Tally conflicted = tally(
                0.963,
                Map.of(
                        Quantity.OPERATIONS, 1e6 / 545e3,
                        Quantity.L1_WORK, 99.0,
                        Quantity.L1_WORK_PEAK, 100.0,
                        Quantity.BANK_CONFLICTS, 95.0));

        assertThat(Fault.CONFLICTS.gain(new Evidence(conflicted, List.of()))).isBetween(15.4, 25.0);
    }

    /** From 16 blocks to 2,048 on 132 multiprocessors, such a benchmark became 15.6 times as fast on an H100. */
    @Test
    void moreBlocksCanGainMoreThanTheIdleMultiprocessors() {
        Tally few = tally(
                0.956,
                Map.of(
                        Quantity.OPERATIONS,
                        1e6 / 267e3,
                        Quantity.SM_ACTIVE_NANOS,
                        0.956e6 * 16 / 132,
                        Quantity.INSTRUCTIONS,
                        1.0,
                        Quantity.INSTRUCTIONS_PEAK,
                        100.0));

        assertThat(Fault.GRID.gain(new Evidence(few, List.of()))).isBetween(15.6, 47.0);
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
