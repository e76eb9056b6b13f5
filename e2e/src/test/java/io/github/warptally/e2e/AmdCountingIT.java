package io.github.warptally.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.github.warptally.e2e.rig.Jmh;
import io.github.warptally.e2e.rig.Outcome;
import io.github.warptally.e2e.rig.PapiStandIn;
import io.github.warptally.e2e.rig.Row;
import io.github.warptally.e2e.workload.AmdStreaming;
import io.github.warptally.e2e.workload.Rig;
import io.github.warptally.jmh.GpuCountersProfiler;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;

/** AMD's table, the order of start-up and the untimed JVM, against a stand-in that proves nothing about hardware. */
class AmdCountingIT {
    private static final String MI200 = "gfx90a";
    /** Of 64 threads. */
    private static final double WAVES = Rig.BLOCKS * Rig.WARPS_PER_BLOCK / 2.0;

    private static Outcome count(Jmh jmh, String arguments, String... options) {
        return jmh.run(arguments + " -wi 0 -r 30ms -prof gpu-counters:papi=" + PapiStandIn.library() + ";"
                + String.join(";", options));
    }

    @ParameterizedTest
    @CsvSource({"rocp_sdk, 2", "rocm, 1"})
    void countsEveryPassOnTheGpuThatTheMasksLeaveAndGivesEachForkOneValue(String component, int forks)
            throws IOException {
        Jmh masked = PapiStandIn.amd(MI200, 1)
                .with("STAND_IN_COMPONENT", component)
                .with("ROCR_VISIBLE_DEVICES", "1,2")
                .with("CUDA_VISIBLE_DEVICES", "1");

        Outcome run = count(
                masked,
                "Portable -t 2 -i 3 -f " + forks,
                "metrics=warps,instructions,dram.read,dram.write,l2.hit.rate",
                "events=SQ_INSTS_VALU,NO_SUCH");

        Row row = run.row();
        Map.of(
                        "gpu.warps",
                        WAVES,
                        "gpu.instructions",
                        90 * WAVES,
                        "gpu.dram.read",
                        512 * WAVES,
                        "gpu.dram.write",
                        256 * WAVES,
                        "gpu.l2.hit.rate",
                        75.0,
                        "SQ_INSTS_VALU",
                        70 * WAVES)
                .forEach((name, value) ->
                        assertThat(row.values(name)).as(run.console()).isEqualTo(Collections.nCopies(forks, value)));
        assertThat(row.metrics()).hasSize(6);
        assertThat(row.json().at("/primaryMetric/rawData/0")).hasSize(3);
        assertThat(run.console())
                .contains(
                        "GPU 1: AMD gfx90a",
                        "component " + component,
                        "Withheld NO_SUCH",
                        "Self-check on gfx90a: 4 of 4");
    }

    @Test
    void givesKernelTimeTheSharesOfPeakAndTheLimitOnSeveralDies() throws IOException {
        Outcome run = count(PapiStandIn.amd("gfx950", 1), "AmdStreaming -tu ms", "metrics=all");

        double waves = AmdStreaming.THREADS / 64.0;
        // The stand-in takes 4 ns for a wave, at 1.5 GHz on 440 SIMDs, and its memory moves 512 GB/s.
        Map.of(
                        "gpu.time",
                        4e-6 * waves,
                        "gpu.clock",
                        1500.0,
                        "gpu.dram.bandwidth",
                        192.0,
                        "gpu.dram.utilization",
                        37.5,
                        "gpu.fp32.utilization",
                        100 * 64 * 4 / (6.0 * 440),
                        "gpu.tensor.utilization",
                        100 * 32 / (6.0 * 440))
                .forEach((name, value) ->
                        assertThat(run.row().mean(name)).as(name).isCloseTo(value, withinPercentage(20)));
        assertThat(run.row().mean("gpu.dram.read")).isEqualTo(512 * waves);
        assertThat(run.row().mean("gpu.tensor.ops")).isEqualTo(2048 * waves);
        assertThat(run.console()).contains("Self-check on gfx950: 12 of 12", "Bank conflicts: they take 67 %");
        assertThat(run.side().get("limitKind").asString()).as(run.console()).isEqualTo("l1");
    }

    @Test
    void aCounterThatFailsTheSelfCheckIsWithheldWithWhatIsMadeFromIt() throws IOException {
        Jmh jmh = PapiStandIn.amd(MI200, 1).with("STAND_IN_FAULT", "half-reads");

        Outcome run = count(jmh, "Portable", "metrics=warps,dram.read,dram.write,dram.bandwidth");

        assertThat(run.row().metrics()).containsExactlyInAnyOrder("gpu.warps", "gpu.dram.write");
        assertThat(run.console())
                .contains("Withheld gpu.dram.read, gpu.dram.bandwidth: On gfx90a it failed the self-check");
        assertThat(Path.of(jmh.environment().get("XDG_CACHE_HOME"), "warptally/self-check"))
                .isNotEmptyDirectory();
    }

    @Test
    void rdnaHasItsOwnCacheCountersAndNoCountOfAllInstructionsOrOfWrites() throws IOException {
        Outcome run = count(
                PapiStandIn.amd("gfx1201", 1).with("STAND_IN_FAULT", "no-clock"),
                "Portable -bm ss",
                "metrics=l2.hit.rate,instructions,dram.read,dram.write,time");

        assertThat(run.row().metrics())
                .as("without a clock, cycles are no time")
                .doesNotContain("gpu.time");
        assertThat(run.row().mean("gpu.l2.hit.rate")).isEqualTo(50);
        assertThat(run.row().mean("gpu.dram.read")).isEqualTo(512 * WAVES);
        assertThat(run.console())
                .contains("AMD gfx1201", "Withheld gpu.instructions, gpu.dram.write: PAPI has no event");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            zeros | 1 | -to 1m                           | All counters read zero. | profile_standard
            none  | 2 | -to 1m                           | Another process has the GPU open | stop it
            crash | 1 | -to 1m                           | The untimed JVM crashed | SIGSEGV
            hang  | 1 | -to 1s                           | The untimed JVM did not end in | The timings are whole
            none  | 1 | -p mishap=memory -jvmArgs -Xmx64m | The benchmark failed in the untimed JVM | OutOfMemoryError
            """)
    void aFailureCostsNoTimingAndLeavesNothingBehind(
            String fault, int users, String arguments, String what, String detail) throws IOException {
        Outcome run = count(
                PapiStandIn.amd(MI200, users).with("STAND_IN_FAULT", fault),
                "Portable " + arguments,
                "metrics=l2.hit.rate");

        assertThat(run.row().score()).isPositive();
        assertThat(run.row().metrics()).isEmpty();
        assertThat(run.console()).contains("Withheld gpu.l2.hit.rate: " + what, detail);
        assertThat(run.folder().toFile().list())
                .containsExactlyInAnyOrder("console.txt", "jmh-result.json", "jmh-result.json.warptally.json", "tmp");
        assertThat(run.folder().resolve("tmp")).isEmptyDirectory();
        assertThat(ProcessHandle.allProcesses()
                        .map(process -> process.info().commandLine().orElse("")))
                .noneMatch(command -> command.contains(run.folder().toString()));
    }

    @Test
    void refusesAtOnceAPapiThatCannotCountAndADeviceThatIsNotThere() throws IOException {
        count(PapiStandIn.amd(MI200, 0).with("PAPI_ROCP_SDK_DISPATCH_MODE", "0"), "Portable")
                .assertRefusedAtOnce("PAPI_ROCP_SDK_DISPATCH_MODE", "Unset it.");
        count(PapiStandIn.amd(MI200, 0).with("STAND_IN_COMPONENT", "net"), "Portable")
                .assertRefusedAtOnce("has no rocp_sdk or rocm component", "--with-components=rocp_sdk");
        count(PapiStandIn.amd(MI200, 0), "Portable", "device=3").assertRefusedAtOnce("There is no GPU 3");
    }

    @Test
    void worksFromARunner() throws IOException {
        Outcome run = Outcome.of(PapiStandIn.amd(MI200, 1)
                .process(FromJava.class.getName(), List.of(PapiStandIn.library().toString())));
        assertThat(run.console()).contains("waves: " + WAVES);
    }

    static final class FromJava {
        public static void main(String[] args) throws RunnerException {
            RunResult result = new Runner(new OptionsBuilder()
                            .include("Portable")
                            .mode(Mode.SingleShotTime)
                            .forks(1)
                            .warmupIterations(0)
                            .measurementIterations(1)
                            .addProfiler(GpuCountersProfiler.class, "metrics=warps;papi=" + args[0])
                            .build())
                    .runSingle();
            System.out.println(
                    "waves: " + result.getSecondaryResults().get("gpu.warps").getScore());
        }

        private FromJava() {}
    }
}
