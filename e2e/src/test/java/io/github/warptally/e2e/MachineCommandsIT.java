package io.github.warptally.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.warptally.e2e.rig.Cli;
import io.github.warptally.e2e.rig.Jmh;
import io.github.warptally.e2e.rig.Outcome;
import io.github.warptally.e2e.rig.PapiStandIn;
import io.github.warptally.e2e.rig.StandIn;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectMapper;

class MachineCommandsIT {
    private static Map<String, JsonNode> byName(Outcome run, String list) throws IOException {
        // The console also holds what went to standard error.
        String console = run.console();
        return new ObjectMapper()
                .reader()
                .without(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                .readTree(console.substring(console.indexOf("{\n")))
                .get(list)
                .valueStream()
                .collect(Collectors.toMap(item -> item.get("name").asString(), item -> item, (first, _) -> first));
    }

    private static Outcome doctor(Jmh jmh, String options) {
        return Cli.beside(jmh).run("doctor --format json " + options);
    }

    @Test
    void theDoctorPassesAGpuThatCounts() throws IOException {
        Map<String, JsonNode> checks = byName(doctor(StandIn.jmh(), "--cupti " + StandIn.FOLDER), "checks");

        assertThat(checks).containsKeys("Java", "PAPI", "ROCm", "perf_event_paranoid");
        Stream.of("NVIDIA driver", "CUPTI", "NVIDIA GPU", "Permission for GPU counters", "Other users of the GPU")
                .forEach(name -> assertThat(checks.get(name).get("status").asString())
                        .as(name)
                        .isEqualTo("ok"));
        assertThat(checks.get("NVIDIA GPU").get("detail").asString()).contains("compute capability 9.0", "GH100");
    }

    @ParameterizedTest
    @CsvSource({
        "no-permission, Permission for GPU counters, NVreg_RestrictProfilingToAdminUsers",
        "held, Permission for GPU counters, dcgmi profile --pause",
        "neighbour, Other users of the GPU, nvidia-smi",
        "volta, NVIDIA GPU, another GPU",
        "old-cupti, CUPTI, conda install",
        "crash, NVIDIA driver, --cupti"
    })
    void theDoctorReportsAllProblemsAtOnceEachWithItsFix(String fault, String name, String fix) throws IOException {
        Outcome run = doctor(StandIn.with(fault), "--papi /absent --cupti " + StandIn.FOLDER);
        Map<String, JsonNode> checks = byName(run, "checks");

        assertThat(checks.get(name).get("status").asString()).isEqualTo("problem");
        assertThat(checks.get(name).get("fix").asString()).contains(fix);
        assertThat(checks.get("PAPI").get("fix").asString()).contains("apt install");
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.folder().toFile().list()).containsExactlyInAnyOrder("console.txt", "tmp");
        assertThat(run.folder().resolve("tmp")).isEmptyDirectory();
    }

    @Test
    void theDoctorNamesAnAmdGpuAndThePapiThatItNeeds() throws IOException {
        Map<String, JsonNode> checks = byName(
                doctor(
                        PapiStandIn.amd("gfx942", 0).with("STAND_IN_COMPONENT", "net"),
                        "--papi " + PapiStandIn.library()),
                "checks");

        assertThat(checks.get("AMD GPU 0").get("detail").asString()).contains("gfx942");
        assertThat(checks.get("PAPI for AMD").get("fix").asString()).contains("--with-components=rocp_sdk");
    }

    @Test
    void aScanHoldsTheCountersAgainstArithmeticAndWritesWhatItFound() throws IOException {
        Outcome run = doctor(PapiStandIn.amd("gfx942", 0), "--scan --papi " + PapiStandIn.library());

        Map<String, JsonNode> checks = byName(run, "checks");
        assertThat(Stream.of("cpu.page.faults (pages)", "gpu.dram.read (gfx942, PAPI)", "gpu.clock (gfx942, PAPI)"))
                .allSatisfy(name -> assertThat(checks.get(name).get("status").asString())
                        .as(run.console())
                        .isEqualTo("ok"));
        assertThat(checks.get("cpu.page.faults (pages)").get("detail").asString())
                .contains("arithmetic gives 100");
        assertThat(run.json("warptally-scan.json").get("checks")).containsAll(checks.values());
    }

    @Test
    void countersAreSearchedByNameAndDescription() throws IOException {
        Cli cli = Cli.beside(Jmh.onThisMachine());
        assertThat(byName(cli.run("counters minor MAJOR --format json"), "counters"))
                .containsKey("cpu.page.faults")
                .doesNotContainKey("cpu.time");
        Map<String, JsonNode> rdna = byName(cli.run("counters --chip gfx1030 --format json"), "counters");
        assertThat(rdna.get("gpu.warps").get("obstacle").asString()).isEmpty();
        assertThat(rdna.get("gpu.instructions").get("obstacle").asString()).contains("gfx1030");
    }

    @Test
    void aChipsCountersAreListedWithoutAGpu() throws IOException {
        String named = System.getProperty("warptally.test.cupti");
        Assumptions.assumeTrue(named != null, "No CUPTI is named.");
        Cli cli = Cli.beside(Jmh.onThisMachine());
        for (String cupti : List.of(named.split(":"))) {
            JsonNode counter = byName(
                            cli.run("counters bank conflicts --chip gh100 --format json --cupti " + cupti), "counters")
                    .get("l1tex__data_bank_conflicts_pipe_lsu_mem_shared");
            assertThat(counter.get("description").asString()).contains("shared memory");
            assertThat(cli.run("counters --chip Z80 --cupti " + cupti).console())
                    .contains("knows no chip Z80", "GH100");
        }
    }
}
