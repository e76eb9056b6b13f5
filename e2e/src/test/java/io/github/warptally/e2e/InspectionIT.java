package io.github.warptally.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.warptally.e2e.rig.Outcome;
import io.github.warptally.e2e.rig.StandIn;
import io.github.warptally.e2e.workload.Rig;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** Tracing and PC sampling against the stand-in, which proves nothing about hardware. */
class InspectionIT {
    private static final String BRIEFLY = " -wi 0 -i 1 -r 20ms";
    private static final String KERNELS = " -prof gpu-kernels:cupti=" + StandIn.FOLDER;
    private static final String HOTSPOTS = " -prof gpu-hotspots:cupti=" + StandIn.FOLDER;

    @Test
    void aKernelIsCountedForEachOperationDrawnBesideTheCountersAndGetsItsHotLines() {
        Outcome run =
                StandIn.jmh().run("Known.fourOperations -t 2" + BRIEFLY + HOTSPOTS + KERNELS + ";trace=trace.json");
        JsonNode kernel = run.side().at("/kernels/0");
        Map<String, List<JsonNode>> events = run.json("trace.json")
                .get("traceEvents")
                .valueStream()
                .collect(Collectors.groupingBy(event -> event.get("ph").asString()));

        assertThat(run.row().mean("gpu.launches")).isOne();
        assertThat(run.row().mean("gpu.syncs")).as("without the profiler's own").isEqualTo(0.25);
        assertThat(kernel.get("nanos").asDouble()).isEqualTo(100 * Rig.BLOCKS);
        assertThat(kernel.get("localBytes").asInt()).isEqualTo(48);
        assertThat(run.console()).containsPattern("64 +256 +64 +0 +48 +50 % registers +fp32");
        assertThat(events.get("X"))
                .extracting(span -> span.get("name").asString())
                .containsOnly("fp32");
        assertThat(events.get("C"))
                .anyMatch(point -> point.at("/args/0 busy share, %").asDouble() > 0);
        assertThat(run.console())
                .containsSubsequence(
                        "75.0 %  stand_in.cu:2 in step(float*): long_scoreboard 100 %",
                        "25.0 %  stand_in.cu:3 in step(float*): barrier");
    }

    @Test
    void millionsOfKernelsFitASmallHeap() {
        Outcome run = StandIn.jmh()
                .run("Workload -p kernel=async -bm ss -wi 0 -i 1 -bs 1000000 -jvmArgs -Xmx48m" + KERNELS
                        + ";trace=trace.json");

        assertThat(run.row().mean("gpu.launches")).isEqualTo(1e6);
        assertThat(run.console()).contains("It is full, and lacks the last");
    }

    @Test
    void droppedRecordsAndSamplesAreNeverSilent() {
        Outcome run = StandIn.with("dropped,no-lineinfo").run("Known.plain" + BRIEFLY + KERNELS + HOTSPOTS);

        assertThat(run.row().metrics()).isEmpty();
        assertThat(run.console())
                .contains(
                        "of CUPTI's records were dropped",
                        "The hardware dropped 5 further samples",
                        "10 further samples are in code that CUPTI cannot place");
        assertThat(run.console())
                .as("without line numbers")
                .containsSubsequence("50.0 %  +0x40 in step(float*)", "25.0 %  +0xb0 in step(float*): barrier");
    }

    @Test
    void rareRecordsAreReadAsCuptisHeadersDescribeThemAndNeedNoPermission() {
        Outcome run = StandIn.with("rarities,no-permission")
                .run("Known.plain -t 2" + BRIEFLY + KERNELS + ";trace=trace.json");
        JsonNode kernel = run.side().at("/kernels/0");

        assertThat(run.json("trace.json").findValuesAsString("ph"))
                .contains("X")
                .doesNotContain("C");
        assertThat(run.console()).contains("The timeline has no counter tracks. No permission");
        assertThat(run.row().mean("gpu.copies")).isEqualTo(3);
        assertThat(run.row().mean("gpu.copies.pageable")).isOne();
        assertThat(run.row().mean("gpu.copy.in")).isOne();
        assertThat(run.row().mean("gpu.copy.within"))
                .as("on the device and to a peer")
                .isEqualTo(4300);
        assertThat(run.json("trace.json").findValuesAsString("name"))
                .contains("copied within, 4000 B")
                .doesNotContain("copied in, 1 B");
        assertThat(run.console()).contains("NVTX range handed over: 1");
        assertThat(run.side().at("/ranges/0/nanos").asDouble()).isEqualTo(500);
        assertThat(kernel.get("occupancy").asDouble())
                .as("two blocks in the carveout")
                .isEqualTo(25);
        assertThat(kernel.has("localBytes"))
                .as("local memory of two kernels with one name")
                .isFalse();
    }

    @Test
    void anIncompleteRecordOrAFullBufferWithholdsWhatItWouldDistort() {
        Outcome run = StandIn.with("incomplete").run("Known.plain" + BRIEFLY + KERNELS + HOTSPOTS);
        assertThat(run.row().metrics()).isEmpty();
        assertThat(run.console())
                .contains("dropped or incomplete", "buffer of samples overflowed")
                .doesNotContain("Hot lines");
    }

    @Test
    void aRangeWithoutATimeGetsNoLength() {
        assertThat(StandIn.with("untimed-range")
                        .run("Known.plain" + BRIEFLY + KERNELS)
                        .console())
                .contains("dropped or incomplete")
                .doesNotContain("NVTX range");
    }

    @Test
    void noJvmKeepsTheCountersFromTheNext() {
        Outcome run = StandIn.with("exclusive")
                .run("Known.plain -f 2" + BRIEFLY + " " + StandIn.profiler() + KERNELS + ";trace=trace.json");
        run.row().assertExactly("gpu.blocks", Rig.BLOCKS);
        assertThat(run.console()).contains("The timeline is in").doesNotContain("Another tool");
    }

    @ParameterizedTest
    @CsvSource({"opencl, OpenCL", "vulkan, Vulkan or OpenGL"})
    void workOfAnotherApiIsSampledAndGetsNoZerosElsewhere(String fault, String api) {
        Outcome run = StandIn.with(fault)
                .run("Workload -p kernel=empty" + BRIEFLY + " " + StandIn.profiler("metrics=warps,flops") + KERNELS);

        assertThat(run.row().metrics()).containsExactly("gpu.warps");
        assertThat(run.console())
                .contains("Withheld gpu.flops: The benchmark uses " + api, " metrics: The benchmark uses " + api);
    }
}
