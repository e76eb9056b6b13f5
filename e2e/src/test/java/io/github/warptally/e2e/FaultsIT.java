package io.github.warptally.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.warptally.e2e.rig.Jmh;
import io.github.warptally.e2e.rig.Needs;
import io.github.warptally.e2e.rig.Outcome;
import io.github.warptally.e2e.rig.StandIn;
import io.github.warptally.e2e.workload.Rig;
import io.github.warptally.jmh.GpuCountersProfiler;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Every fault ends in its cause and its fix, and never in a wrong number. */
class FaultsIT {
    private static Outcome count(Jmh jmh, String arguments) {
        return jmh.run("Known.plain " + arguments + StandIn.profiler());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            stub-driver   | is the toolkit's stub                         | LD_LIBRARY_PATH
            no-gpu        | No NVIDIA GPU is visible                      | NVIDIA
            old-driver    | CUPTI 13.0 and the driver supports CUDA 12.8  | a newer driver
            old-cupti     | CUPTI from before 12.6                        | conda install
            newer-cupti   | CUPTI 13.2 and the driver supports CUDA 13.0  | cupti=PATH
            held          | Another tool holds the GPU's counters         | dcgmi profile --pause
            volta         | has compute capability 7.0                    | 7.5 (Turing) or later
            mig           | split by MIG                                  | MIG is off
            vgpu          | A vGPU cannot sample                          | passed through
            vgpu-disabled | switched off for this vGPU                    | enable_profiling=1
            wsl           | whatever the permissions                      | Update Windows
            crash         | The recorder crashed                          | cupti=PATH
            """)
    void refusesBeforeAnyTimeIsSpent(String fault, String cause, String fix) {
        count(StandIn.with(fault), "").assertRefusedAtOnce(cause, fix);
    }

    @ParameterizedTest
    @CsvSource({"container, --cap-add=SYS_ADMIN", "WSL_DISTRO_NAME, NVIDIA Control Panel"})
    void fitsTheAdviceOnPermissionsToThePlatform(String variable, String fix) {
        StandIn.with("no-permission")
                .with(variable, "x")
                .run("Known.plain -prof gpu-hotspots:cupti=" + StandIn.FOLDER)
                .assertRefusedAtOnce("No permission", fix, "cuptiPmSamplingEnable", "error 35");
    }

    @Test
    void withoutPermissionTheKernelsAreTracedAndTheFixIsNamed() {
        Outcome run = count(StandIn.with("no-permission").with("container", "x"), "");
        assertThat(run.row().score()).isPositive();
        assertThat(run.row().mean("gpu.launches")).isOne();
        assertThat(run.console()).contains("Only traced", "No permission", "--cap-add=SYS_ADMIN");
    }

    @Test
    void namesAMissingDriverAndAMissingCuptiTogether(@TempDir Path empty) {
        Assumptions.assumeFalse(Needs.works("nvidia-smi", "--help"), "This machine has a driver.");
        Jmh.onThisMachine()
                .run("Transpose -prof gpu-counters:cupti=" + empty)
                .assertRefusedAtOnce("No NVIDIA driver", "No CUPTI", "not found at " + empty);
    }

    @Test
    void refusesALibraryThatIsNotCupti() {
        StandIn.jmh()
                .run("Known.plain -prof gpu-counters:cupti=" + Jmh.LESSONS)
                .assertRefusedAtOnce("is something else");
    }

    @Test
    void refusesAMetricThatTheChipLacksWhenNoOtherIsAskedFor() {
        StandIn.jmh()
                .run("Known.plain " + StandIn.profiler("metrics=fp32.utilization"))
                .assertRefusedAtOnce("no counter that samples gpu.fp32.utilization rightly on GH100");
    }

    @Test
    void suggestsNearNames() {
        Jmh.onThisMachine()
                .run("Transpose -prof gpu-counters:metrics=gpu.dram.reads")
                .assertRefusedAtOnce("Did you mean gpu.dram.read");
    }

    @Test
    void isListedAmongJmhsProfilers() {
        Outcome run = Outcome.of(Jmh.onThisMachine().process("org.openjdk.jmh.Main", List.of("-lprof")));
        assertThat(run.console()).contains(GpuCountersProfiler.class.getName());
        assertThat(run.status()).isZero();
    }

    @Test
    void anOldJavaIsToldWhereTheRecordersJavaIsMissing() {
        Path old = Needs.oldJava();
        Jmh.onThisMachine()
                .startedBy(old)
                .with("WARPTALLY_JAVA_HOME", old.getParent().getParent().toString())
                .count("Transpose")
                .assertRefusedAtOnce("is not the home of Java 25 or later");
    }

    @Test
    void withoutPermissionTheMetricsThatWereAskedForAreWithheldByName() {
        Outcome run = StandIn.with("no-permission").run("Known.plain " + StandIn.profiler("metrics=warps,dram.read"));
        assertThat(run.row().metrics()).isEmpty();
        assertThat(run.console()).containsPattern("Withheld gpu.\\S+,? (and )?gpu.\\S+: No permission");
    }

    @Test
    void aBenchmarkThatThrowsGetsJmhsMessageAlone() {
        Outcome run = StandIn.jmh().run("Awkward.throwing -wi 0 -i 3 -prof cpu-counters " + StandIn.profiler());
        assertThat(run.console()).contains("the user's own fault").doesNotContain("measured loop", "recorder");
    }

    @Test
    void aKernelThatNeverEndsCostsItsCountsAndNoMoreThanTheTimeLimit() {
        Outcome run = StandIn.with("endless")
                .run("Known.plain -wi 0 -i 1 -to 1s " + StandIn.profiler("metrics=blocks,sm__ctas_launched"));
        assertThat(run.row().metrics()).isEmpty();
        assertThat(run.console()).contains("did not fall idle", "The untimed JVM did not end in");
    }

    @Test
    void aLookForNeighboursThatFailsWithholdsItsIteration() {
        Outcome run = count(StandIn.with("nvml-fails"), "-wi 0 -i 2 -r 400ms ");
        assertThat(run.row().values("gpu.blocks")).containsExactly(64.0);
        assertThat(run.console()).contains("in 1 of 2 iterations", "NVML error 15");
    }

    @Test
    void knowsItsOwnForkWhereTheDriverListsTheHostsNumbers() {
        count(Needs.pidNamespace(StandIn.with("host-pids")), "").row().assertExactly("gpu.dispatches", 1);
    }

    @Test
    void failsWhenTheCountersAreTakenAfterTheCheck() {
        count(StandIn.with("held-later"), "").assertRefused("Another tool holds the GPU's counters");
    }

    @Test
    void countsOnlyItsOwnWorkBesideAnotherProcessAndKeepsTheTiming() {
        assertOnlyOwnWorkCounted(count(StandIn.with("neighbour"), ""), "Another process has the GPU open (PID 4242)");
    }

    @ParameterizedTest
    @ValueSource(strings = {"hidden-neighbour", "hidden-newcomer"})
    void noticesAProcessThatThePidNamespaceHides(String fault) {
        assertOnlyOwnWorkCounted(
                count(Needs.pidNamespace(StandIn.with(fault)), ""), "Another process, outside this container");
    }

    /** Unlisted memory and context switches together mean a neighbour, but here only the fixtures switch. */
    @Test
    void waitsOutFixturesThatLookLikeANeighbour() {
        count(Needs.pidNamespace(StandIn.with("managed-memory")), "-i 10 -r 20ms ")
                .row()
                .assertExactly("gpu.blocks", Rig.BLOCKS);
    }

    static void assertOnlyOwnWorkCounted(Outcome run, String reason) {
        assertThat(run.row().score()).isPositive();
        assertThat(run.row().values("gpu.blocks")).containsExactly((double) Rig.BLOCKS);
        assertThat(run.row().metrics()).as(run.console()).doesNotContain("gpu.time", "gpu.dram.read", "gpu.l2.bytes");
        assertThat(run.console()).contains(reason);
        assertThat(run.side().get("withheld").findValuesAsString("reason")).anyMatch(text -> text.contains(reason));
    }

    @ParameterizedTest
    @ValueSource(strings = {"overflow", "skipped"})
    void withholdsOnlyTheIterationThatLostSamples(String fault) {
        Outcome run = count(StandIn.with(fault), "-wi 0 -i 3 -r 700ms ");
        assertThat(run.row().values("gpu.blocks")).containsExactly(64.0, 64.0);
        assertThat(run.row().mean("gpu.blocks")).isEqualTo(64);
        assertThat(run.console()).contains("in 1 of 3 iterations: Samples were lost");
    }
}
