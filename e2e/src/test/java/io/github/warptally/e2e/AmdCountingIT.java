package io.github.warptally.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.warptally.e2e.rig.Jmh;
import io.github.warptally.e2e.rig.Outcome;
import io.github.warptally.e2e.rig.PapiStandIn;
import io.github.warptally.e2e.rig.Row;
import io.github.warptally.e2e.workload.Rig;
import io.github.warptally.jmh.GpuCountersProfiler;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;

/** AMD's table, the order of start-up and the untimed JVM, against a stand-in that proves nothing about hardware. */
class AmdCountingIT {
    private static final int MI200 = 90010;
    /** Of 64 threads. */
    private static final double WAVES = Rig.BLOCKS * Rig.WARPS_PER_BLOCK / 2.0;

    private static Outcome count(Jmh jmh, String arguments, String... options) {
        return jmh.run("Portable " + arguments + " -prof gpu-counters:papi=" + PapiStandIn.library() + ";"
                + String.join(";", options));
    }

    @ParameterizedTest
    @ValueSource(strings = {"rocp_sdk", "rocm"})
    void countsBeforeHipStartsAndGivesEachForkOneValue(String component) throws IOException {
        Outcome run = count(
                PapiStandIn.amd(MI200, 1).with("STAND_IN_COMPONENT", component),
                "-f 2 -t 2 -i 3",
                "events=SQ_INSTS_VALU,NO_SUCH");
        Row row = run.row();

        Map.of(
                        "gpu.warps",
                        WAVES,
                        "gpu.instructions",
                        10 * WAVES,
                        "gpu.dram.read",
                        2048 * WAVES,
                        "gpu.dram.write",
                        1024 * WAVES,
                        "gpu.l2.hit.rate",
                        75.0,
                        "SQ_INSTS_VALU",
                        7 * WAVES)
                .forEach((name, value) -> assertThat(row.json()
                                .at("/secondaryMetrics/" + name + "/rawData")
                                .toString())
                        .as(run.console())
                        .isEqualTo("[[" + value + "],[" + value + "]]"));
        assertThat(row.metrics()).hasSize(6);
        assertThat(row.json().at("/primaryMetric/rawData/0")).hasSize(3);
        assertThat(run.console()).contains("GPU 0: AMD gfx90a", "component " + component, "Withheld NO_SUCH");
    }

    @Test
    void rdnaHasItsOwnCacheCountersAndNoCountOfAllInstructions() throws IOException {
        Outcome run = count(PapiStandIn.amd(110000, 1), "-bm ss", "metrics=l2.hit.rate,instructions");

        assertThat(run.row().mean("gpu.l2.hit.rate")).isEqualTo(50);
        assertThat(run.console()).contains("AMD gfx1100", "Withheld gpu.instructions: PAPI has no event");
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
        Outcome run = count(PapiStandIn.amd(MI200, users).with("STAND_IN_FAULT", fault), arguments, "metrics=warps");

        assertThat(run.row().score()).isPositive();
        assertThat(run.row().metrics()).isEmpty();
        assertThat(run.console()).contains("Withheld gpu.warps: " + what, detail);
        assertThat(run.folder().toFile().list())
                .containsExactlyInAnyOrder("console.txt", "jmh-result.json", "jmh-result.json.warptally.json", "tmp");
        assertThat(run.folder().resolve("tmp")).isEmptyDirectory();
        assertThat(ProcessHandle.allProcesses()
                        .map(process -> process.info().commandLine().orElse("")))
                .noneMatch(command -> command.contains(run.folder().toString()));
    }

    @Test
    void refusesAtOnceAPapiWithoutTheComponentAndADeviceThatIsNotThere() throws IOException {
        count(PapiStandIn.amd(MI200, 0).with("STAND_IN_COMPONENT", "net"), "-f 1")
                .assertRefusedAtOnce("has no rocp_sdk or rocm component", "--with-components=rocp_sdk");
        count(PapiStandIn.amd(MI200, 0), "-f 1", "device=1").assertRefusedAtOnce("There is no GPU 1");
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
                            .addProfiler(GpuCountersProfiler.class, "papi=" + args[0])
                            .build())
                    .runSingle();
            System.out.println(
                    "waves: " + result.getSecondaryResults().get("gpu.warps").getScore());
        }

        private FromJava() {}
    }
}
