package io.github.warptally.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.github.warptally.e2e.rig.Jmh;
import io.github.warptally.e2e.rig.Needs;
import io.github.warptally.e2e.rig.OnGpu;
import io.github.warptally.e2e.rig.Outcome;
import io.github.warptally.e2e.rig.Row;
import io.github.warptally.e2e.workload.Carved;
import io.github.warptally.e2e.workload.Deep;
import io.github.warptally.e2e.workload.Rig;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** What the untimed JVM finds on a real GPU, against arithmetic. */
@OnGpu
class GpuDepthIT {
    private static final double SIDE = 8192;

    private final Jmh jmh = Jmh.onThisMachine();

    @BeforeEach
    void needsAGpu() {
        Needs.gpu();
    }

    @Test
    void theGroupsAndCuptisOwnNamesCountWhatTheKernelDoes() {
        Row row = jmh.run(
                        "Known.fourOperations -t 2 -prof gpu-counters:diagnose=false;metrics=all,smsp__warps_launched,l1tex__t_sector_hit_rate")
                .row();
        double warps = Rig.BLOCKS * Rig.WARPS_PER_BLOCK;

        // 4,096 multiply-adds and the sum of the two chains, less the first of each, which the compiler may fold.
        assertThat(row.mean("gpu.flops.fp32")).isCloseTo(32 * warps * 8193, withinPercentage(0.1));
        assertThat(row.mean("gpu.flops.fp64")).isZero();
        assertThat(row.mean("smsp__warps_launched")).isEqualTo(warps);
        assertThat(row.mean("gpu.store.sectors")).isEqualTo(4);
        assertThat(row.unit("l1tex__t_sector_hit_rate")).isEqualTo("%");
        assertThat(row.values("gpu.stall.dependency")).hasSize(1);
        row.assertExactly("gpu.warps", warps);
    }

    @Test
    void workThatDiffersFromPassToPassGetsNoFigureOfSeveralPasses() {
        Outcome run = jmh.run("Known.growing -prof gpu-counters:diagnose=false;metrics=flops,stall.math");

        assertThat(run.row().metrics()).containsExactly("gpu.stall.math");
        assertThat(run.console()).contains("work differs from one to the next");
    }

    @Test
    void theMatrixProductDoesTwoOperationsForEachTerm() {
        List<Row> rows = jmh.run(
                        "Lesson4 -p variant=tiled,tensor -prof gpu-counters:diagnose=false;metrics=time,flops,flops.peak,tensor.ops")
                .rows();
        double operations = 2 * Math.pow(2048, 3);
        rows.forEach(row ->
                System.out.println("The product: " + row.mean("gpu.flops") + " FLOPs, " + row.mean("gpu.tensor.ops")
                        + " tensor operations, " + row.mean("gpu.flops.peak") + " GFLOP/s at most"));

        assertThat(rows.getFirst().mean("gpu.flops")).isCloseTo(operations, withinPercentage(0.1));
        assertThat(rows.getFirst().mean("gpu.tensor.ops")).isZero();
        assertThat(rows.getFirst().mean("gpu.flops.peak"))
                .isGreaterThan(operations / rows.getFirst().mean("gpu.time") / 1000);
        assertThat(rows.getLast().mean("gpu.tensor.ops")).isCloseTo(operations, withinPercentage(0.1));
    }

    @Test
    void aGraphHasHotLinesAndNoFlops() {
        Outcome run = jmh.run("Known.graph -prof gpu-hotspots -prof gpu-counters:diagnose=false;metrics=flops,warps");

        assertThat(run.row().metrics()).containsExactly("gpu.warps");
        assertThat(run.side().at("/hotLines/0/kernel").asString())
                .as(run.console())
                .isEqualTo("fp32");
    }

    @Test
    void aColdCacheIsFlushedOutsideTheCounts() {
        List<Row> rows = jmh.count("Deep.(cold|warm)").rows();

        assertThat(rows.getFirst().mean("gpu.dram.read")).isCloseTo(Deep.CACHED_BYTES, withinPercentage(3));
        assertThat(rows.getFirst().mean("gpu.blocks")).isEqualTo(Rig.HEAVY_BLOCKS);
        assertThat(rows.getLast().mean("gpu.dram.read")).isLessThan(0.05 * Deep.CACHED_BYTES);
    }

    @Test
    void theTableOfKernelsHasEachLaunchCopyAndRange() {
        Outcome run = jmh.run("Deep.mixed -prof gpu-kernels:trace=timeline.json");
        Map<String, JsonNode> kernels = run.side()
                .path("kernels")
                .valueStream()
                .collect(Collectors.toMap(row -> row.get("name").asString(), row -> row));

        assertThat(run.row().mean("gpu.launches")).isEqualTo(4);
        assertThat(run.row().mean("gpu.copy.in"))
                .isEqualTo(Deep.COPY_BYTES)
                .isEqualTo(run.row().mean("gpu.copy.out"));
        assertThat(kernels).containsOnlyKeys("fp32", "void spilling<64>(float const*, float*, float)");
        assertThat(kernels.get("fp32").get("launches").asDouble()).isEqualTo(3);
        assertThat(kernels.get("fp32").at("/grid/0").asInt()).isEqualTo(Rig.BLOCKS);
        assertThat(run.side().at("/kernels/0/localBytes").asInt()).isEqualTo(64 * Float.BYTES);
        assertThat(run.side().at("/ranges/0/calls").asDouble())
                .as(run.console())
                .isEqualTo(1);
        assertThat(run.json("timeline.json").get("traceEvents").findValuesAsString("name"))
                .contains("fp32", "step");
    }

    @Test
    void aKernelThatChoosesItsCarveoutHasTheDriversOccupancy() {
        Outcome run = jmh.run("Carved -prof gpu-kernels");
        assertThat(run.console())
                .contains(Carved.DRIVERS_ANSWER
                        + run.side().at("/kernels/0/occupancy").asDouble() + " %");
    }

    @Test
    void paddingRemovesTheTransposesConflictsAndItsHotLine() {
        Outcome run = jmh.run(
                "Transpose -p variant=tiled,padded -prof gpu-hotspots -prof gpu-counters:diagnose=false;metrics=shared.conflicts");
        JsonNode sides = run.json("jmh-result.json.warptally.json").get("benchmarks");
        Function<Integer, Double> readShare = variant -> sides.get(variant)
                .get("hotLines")
                .valueStream()
                .filter(line -> line.get("place").asString().equals("transpose.cu:20"))
                .mapToDouble(line -> line.get("share").asDouble())
                .sum();

        // Each of a warp's 32 reads of a column waits for the one before.
        assertThat(run.rows().getFirst().mean("gpu.shared.conflicts"))
                .isCloseTo(SIDE * SIDE * 31 / 32, withinPercentage(3));
        assertThat(run.rows().getLast().mean("gpu.shared.conflicts")).isLessThan(SIDE * SIDE / 50);
        assertThat(sides.get(0).get("hotLines").findValuesAsString("place").subList(0, 2))
                .as(run.console())
                .contains("transpose.cu:20");
        System.out.println("The column read: " + readShare.apply(0) + " % tiled, " + readShare.apply(1) + " % padded, "
                + sides.get(0).get("hotLines").findValuesAsString("place"));
        assertThat(readShare.apply(1)).isLessThan(readShare.apply(0) / 2);
    }
}
