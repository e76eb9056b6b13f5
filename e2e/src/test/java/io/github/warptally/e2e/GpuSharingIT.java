package io.github.warptally.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.github.warptally.e2e.rig.Jmh;
import io.github.warptally.e2e.rig.Needs;
import io.github.warptally.e2e.rig.OnGpu;
import io.github.warptally.e2e.rig.Outcome;
import io.github.warptally.e2e.workload.Rig;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A real second process on the device. */
@OnGpu
class GpuSharingIT {
    private final Jmh jmh = Jmh.onThisMachine();
    private Process other;

    @BeforeEach
    void needsAGpu() {
        Needs.gpu();
    }

    @AfterEach
    void stopTheOther() {
        if (other != null) {
            List<ProcessHandle> all = Stream.concat(other.descendants(), Stream.of(other.toHandle()))
                    .toList();
            all.forEach(ProcessHandle::destroyForcibly);
            all.forEach(process -> process.onExit().join());
        }
    }

    /** Returns once the other JMH has finished its first iteration. */
    private void startOther(String arguments) throws IOException {
        other = jmh.process("org.openjdk.jmh.Main", List.of((arguments + " -wi 1 -w 10ms -r 60s").split(" ")))
                .redirectErrorStream(true)
                .start();
        assertThat(other.inputReader().lines().anyMatch(line -> line.contains("us/op")))
                .isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"fp32", "upload"})
    void countsOnlyItsOwnWorkBesideAnotherProcess(String work) throws IOException {
        double alone = jmh.count("Known.plain").row().mean("gpu.instructions");
        startOther("Workload -f 0 -p kernel=" + work);
        Outcome beside = jmh.count("Known.plain");
        FaultsIT.assertOnlyOwnWorkCounted(beside, "Another process");
        assertThat(beside.row().mean("gpu.instructions")).isCloseTo(alone, withinPercentage(0.1));
    }

    @Test
    void countsOnlyItsOwnWorkBesideAProcessInAnotherPidNamespace() throws IOException {
        startOther("Workload -f 0 -p kernel=fp32");
        FaultsIT.assertOnlyOwnWorkCounted(Needs.pidNamespace(jmh).count("Known.plain"), "Another process");
    }

    @Test
    void countsInAPidNamespaceWhenAlone() {
        Needs.pidNamespace(jmh).count("Known.separateContext -t 2").row().assertExactly("gpu.blocks", Rig.BLOCKS);
    }

    @Test
    void refusesWhileAnotherToolHoldsTheCounters() throws IOException {
        startOther("Known.nothing -f 1 -prof gpu-counters");
        jmh.count("Known.plain").assertRefusedAtOnce("Another tool holds the GPU's counters");
    }

    @Test
    void refusesWhenNoDeviceIsVisible() {
        jmh.with("CUDA_VISIBLE_DEVICES", "-1")
                .count("Known.plain")
                .assertRefusedAtOnce("Check CUDA_VISIBLE_DEVICES, which is '-1'");
    }
}
