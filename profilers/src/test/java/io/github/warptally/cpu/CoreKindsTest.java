package io.github.warptally.cpu;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.warptally.bindings.linux.LinuxH;
import io.github.warptally.metric.Event;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Follows Linux's tools/perf/Documentation/intel-hybrid.txt. */
class CoreKindsTest {
    @TempDir
    Path devices;

    private void pmu(String name, int type, String file, String cpus) throws IOException {
        Path folder = Files.createDirectory(devices.resolve(name));
        Files.writeString(folder.resolve("type"), type + "\n");
        Files.writeString(folder.resolve(file), cpus + "\n");
    }

    @Test
    void aHardwareEventIsOpenedForEachKindOfCoreThatIsOnline() throws IOException {
        pmu("cpu_core", 4, "cpus", "0-15");
        pmu("cpu_atom", 8, "cpus", "16-23");
        pmu("cpu_lowpower", 9, "cpus", "");
        pmu("uncore_imc_0", 12, "cpumask", "0");

        CoreKinds kinds = CoreKinds.in(devices);

        assertThat(kinds.configurations(GenericEvent.INSTRUCTIONS))
                .containsExactlyInAnyOrder(0x4_0000_0001L, 0x8_0000_0001L);
        assertThat(kinds.configurations(GenericEvent.TIME)).containsExactly(1L);
    }

    @Test
    void coresThatAreAllAlikeNeedNoPmuNamed() throws IOException {
        pmu("armv8_pmuv3_0", 8, "cpus", "0-63");

        assertThat(CoreKinds.in(devices).configurations(GenericEvent.INSTRUCTIONS))
                .containsExactly(1L);
    }

    @Test
    void noPermissionIsAdvisedWhereItWouldBringNoCounter() throws IOException {
        pmu("software", 1, "nr_addr_filters", "0");
        assertThat(CoreKinds.hasCounters(devices)).isFalse();
        assertThat(PerfEvent.explain(LinuxH.EACCES(), true))
                .contains("no hardware counter")
                .doesNotContain("sysctl");

        pmu("cpu", 4, "rdpmc", "1");
        assertThat(CoreKinds.hasCounters(devices)).isTrue();
        assertThat(PerfEvent.explain(LinuxH.EACCES(), false))
                .containsAnyOf("--cap-add=PERFMON", "perf_event_paranoid=2");
    }

    @Test
    void theKindsAddUpAndOnlyTimeWithoutACounterIsMadeUpFor() {
        assertThat(total(new PerfEvent.Lap(10, 1000, 4), new PerfEvent.Lap(6000, 1000, 996)))
                .isEqualTo(6010);
        assertThat(total(new PerfEvent.Lap(0, 1000, 0), new PerfEvent.Lap(6000, 1000, 1000)))
                .isEqualTo(6000);
        assertThat(total(new PerfEvent.Lap(100, 1000, 250), new PerfEvent.Lap(200, 1000, 250)))
                .isEqualTo(600);
        assertThat(total(new PerfEvent.Lap(0, 1000, 0))).isNaN();
        assertThat(total(new PerfEvent.Lap(0, 0, 0))).isZero();
    }

    private static double total(PerfEvent.Lap... kinds) {
        return PerfEventMeter.total(List.of(kinds));
    }

    @ParameterizedTest
    @CsvSource({
        "PAPI_L1_DCM, true",
        "perf::CYCLES, true",
        "INST_RETIRED:ANY_P, true",
        "adl_grt::INST_RETIRED:ANY_P, false",
        "perf::MINOR-FAULTS, false",
        "perf::CONTEXT-SWITCHES:u=1:k=1, false",
        "rapl:::PACKAGE_ENERGY:PACKAGE0, false"
    })
    void papiCountsOnlyWhatNamesItsKindOfCoreOrNeedsNone(String event, boolean open) {
        assertThat(PapiMeter.leavesKindOfCoreOpen(Event.of(event))).isEqualTo(open);
    }
}
