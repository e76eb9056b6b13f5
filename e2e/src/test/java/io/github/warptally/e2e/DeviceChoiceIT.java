package io.github.warptally.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.github.warptally.e2e.rig.Jmh;
import io.github.warptally.e2e.rig.Outcome;
import io.github.warptally.e2e.rig.Row;
import io.github.warptally.e2e.rig.StandIn;
import io.github.warptally.e2e.workload.Rig;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Which of several devices are counted. Only the stand-in has more than one. */
class DeviceChoiceIT {
    private static final String ON_SECOND = "Known.plain -jvmArgsAppend -Ddevice=1 ";

    private static Jmh twoGpus(String fault) {
        return StandIn.with(fault).with("STAND_IN_GPUS", "2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"plain", "separateContext"})
    void followsTheBenchmarkAndIgnoresWhoIsOnTheOtherDevice(String benchmark) {
        Outcome run = twoGpus("neighbour-on-board-0").run(ON_SECOND.replace("plain", benchmark) + StandIn.profiler());
        run.row().assertExactly("gpu.blocks", Rig.BLOCKS);
        assertThat(run.side().get("gpus").findValuesAsString("name")).containsExactly("Stand-in \"1\"");
    }

    @Test
    void asksNvmlAboutTheBoardThatCudaVisibleDevicesSelects() {
        Outcome run = twoGpus("neighbour-on-board-0")
                .with("CUDA_VISIBLE_DEVICES", "1")
                .run("Known.plain " + StandIn.profiler());
        run.row().assertExactly("gpu.blocks", Rig.BLOCKS);
        assertThat(run.console()).contains("GPU 0: Stand-in \"1\", driver 999.1");
    }

    @Test
    void addsUpTheDevicesThatWork() {
        twoGpus("")
                .run("Awkward.bothDevices " + StandIn.profiler())
                .row()
                .assertExactly("gpu.blocks", 2 * Rig.BLOCKS)
                .assertExactly("gpu.clock", 1500);
    }

    @Test
    void leavesAnOpenButIdleDeviceOutOfTheShares() {
        Row row =
                twoGpus("").run("Awkward.oneOfTwoDevices " + StandIn.profiler()).row();
        assertThat(row.mean("gpu.busy")).isCloseTo(100 * row.mean("gpu.time") / row.score(), withinPercentage(20));
    }

    @Test
    void countsOnlyTheDeviceThatTheUserNames() {
        twoGpus("")
                .run("Awkward.bothDevices " + StandIn.profiler("device=1"))
                .row()
                .assertExactly("gpu.blocks", Rig.BLOCKS);
    }

    @Test
    void withholdsTheIterationInWhichADeviceIsOpened() {
        Outcome run = twoGpus("").run("Awkward.lateSecondDevice -wi 0 -i 3 " + StandIn.profiler());
        assertThat(run.row().values("gpu.blocks")).containsExactly(64.0, 64.0);
        assertThat(run.console()).contains("in 1 of 3 iterations: The benchmark opened another GPU");
    }

    @Test
    void refusesAnUnsupportedDeviceOnlyIfItIsUsed() {
        twoGpus("mig-on-board-1")
                .run("Known.plain " + StandIn.profiler())
                .row()
                .assertExactly("gpu.blocks", Rig.BLOCKS);
        twoGpus("mig-on-board-1").run(ON_SECOND + StandIn.profiler()).assertRefused("split by MIG");
        twoGpus("mig-on-board-1")
                .run("Known.plain " + StandIn.profiler("device=0,1"))
                .assertRefusedAtOnce("split by MIG");
    }

    @Test
    void refusesADeviceThatDoesNotExist() {
        twoGpus("")
                .run("Known.plain " + StandIn.profiler("device=2"))
                .assertRefusedAtOnce("There is no GPU 2: CUDA sees 2");
    }
}
