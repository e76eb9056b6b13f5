package io.github.warptally.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.github.warptally.e2e.rig.Jmh;
import io.github.warptally.e2e.rig.Needs;
import io.github.warptally.e2e.rig.OnGpu;
import io.github.warptally.e2e.rig.Outcome;
import io.github.warptally.e2e.rig.Row;
import io.github.warptally.e2e.workload.Rig;
import io.github.warptally.e2e.workload.Workload;
import io.github.warptally.samples.cuda.Build;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Figures that follow from arithmetic on the kernels. */
@OnGpu
class GpuKnownAnswersIT {
    private static final int MULTIPLY_ADDS = 4096;

    private final Jmh jmh = Jmh.onThisMachine();

    @BeforeEach
    void needsAGpu() {
        Needs.gpu();
    }

    @Test
    void optimisedArithmeticIsLittleMoreThanItsMultiplyAdds() {
        Outcome run = jmh.count("Workload -p kernel=fp32 -p build=OPTIMISED");
        assertThat(instructionsPerWarp(run.row())).isBetween(1.0 * MULTIPLY_ADDS, 1.1 * MULTIPLY_ADDS);
        assertThat(run.row().mean("gpu.time"))
                .isBetween(0.85 * run.row().score(), run.row().score());
        assertThat(run.console()).contains("compute-bound: the FP32 pipe");
    }

    @Test
    void debugArithmeticRunsSeveralTimesAsManyInstructions() {
        assertThat(instructionsPerWarp(
                        jmh.count("Workload -p kernel=fp32 -p build=DEBUG").row()))
                .isGreaterThan(3.0 * MULTIPLY_ADDS);
    }

    /** All warps take the same path, so the answer is a whole number. */
    private static double instructionsPerWarp(Row row) {
        CountingContract.assertKernelsPerOperation(row, 1, Rig.HEAVY_BLOCKS);
        double each = row.mean("gpu.instructions") / row.mean("gpu.warps");
        assertThat(each).isCloseTo(Math.rint(each), within(0.01));
        return each;
    }

    @ParameterizedTest
    @EnumSource(Build.class)
    void saxpyMovesTwelveBytesAnElement(Build build) {
        Row row = jmh.count("Saxpy -p variant=scalar -p build=" + build).row();
        assertThat(row.mean("gpu.dram.read")).isCloseTo(8.0 * (1 << 26), withinPercentage(1));
        assertThat(row.mean("gpu.dram.write")).isCloseTo(4.0 * (1 << 26), withinPercentage(1));
        assertThat(row.mean("gpu.dram.bandwidth"))
                .isCloseTo(12e-3 * (1 << 26) / row.mean("gpu.time"), withinPercentage(1));
    }

    @ParameterizedTest
    @EnumSource(Build.class)
    void everyLessonPassesItsCheckAndIsToldItsLimit(Build build) {
        Outcome run = jmh.count("Lesson[1-5] -wi 0 -i 1 -r 50ms -p build=" + build);
        assertThat(run.rows())
                .hasSize(15)
                .allSatisfy(row -> assertThat(row.mean("gpu.instructions")).isPositive());
        assertThat(run.console().lines().filter(line -> line.matches("# [\\w, -]+-bound: .*")))
                .hasSize(15);
    }

    @ParameterizedTest
    @CsvSource({"upload, gpu.pcie.in", "download, gpu.pcie.out"})
    void aCopyCrossesPcieWithItsPacketHeaders(String copy, String metric) {
        Outcome run = jmh.count("Workload -p kernel=" + copy);
        assertThat(run.row().mean(metric)).isBetween(1.0 * Workload.COPY_BYTES, 1.2 * Workload.COPY_BYTES);
        run.row().assertExactly("gpu.dispatches", 0);
        assertThat(run.console()).contains("transfer-bound");
    }

    @Test
    void anEmptyKernelIsLaunchBound() {
        assertThat(jmh.count("Workload -p kernel=empty").console()).contains("launch-bound: the GPU is busy");
    }
}
