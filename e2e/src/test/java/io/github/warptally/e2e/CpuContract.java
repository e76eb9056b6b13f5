package io.github.warptally.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.github.warptally.e2e.rig.Jmh;
import io.github.warptally.e2e.rig.Outcome;
import io.github.warptally.e2e.rig.Row;
import io.github.warptally.e2e.workload.Host;
import java.util.Collections;
import org.junit.jupiter.api.Test;

/** What every source of the processor's counts must get right. */
abstract class CpuContract {
    abstract Jmh jmh();

    abstract String options();

    /** Words of the line that names the source. */
    abstract String source();

    /** The code that the JIT installs causes a few faults on the worker, hence the warm-up. */
    Outcome count(String arguments, String... more) {
        return jmh().run(arguments + " -w 100ms -r 100ms -prof cpu-counters:" + options() + ";"
                + String.join(";", more));
    }

    /** The JVM may add faults of its own to one iteration, as it links code. A fixture would add far more to both. */
    static void assertFaults(Row row, String name) {
        assertThat(row.values(name)).as(row.console()).hasSize(2);
        assertThat(Collections.min(row.values(name))).as(row.console()).isCloseTo(Host.FAULTS, withinPercentage(2));
    }

    static void assertFaults(Row row) {
        assertFaults(row, "cpu.page.faults");
    }

    @Test
    void countsTimeOnAProcessorAndFaultsInBothModesWithoutTheFixturesAndNamesItsSource() {
        Outcome run = count("Host.(asleep|faultsInBothModes) -t 2");

        Row asleep = run.rows().getFirst();
        Row faults = run.rows().getLast();
        assertFaults(faults);
        assertThat(asleep.mean("cpu.time")).isPositive().isLessThan(asleep.score() / 5);
        assertThat(faults.mean("cpu.time")).as("us for 100 faults").isBetween(10.0, faults.score() * 2);
        assertThat(run.console()).contains("# CPU counters: " + source()).doesNotContain("untimed", "other threads");
        assertThat(run.side().get("sources").get(0).asString()).contains(source());
        if (faults.metrics().contains("cpu.instructions")) {
            assertThat(faults.mean("cpu.instructions")).isGreaterThan(Host.FAULTS);
        } else {
            assertThat(run.console())
                    .containsPattern("Withheld cpu.cycles, cpu.instructions, cpu.ipc, .*: .*" + whyNoHardware());
        }
    }

    /** A pattern. */
    String whyNoHardware() {
        return "no hardware counter";
    }

    @Test
    void countsBetweenPerInvocationFixturesInAnUntimedJvm() {
        Outcome run = count("Host.betweenFixtures");

        assertFaults(run.row());
        assertThat(run.row().mean("cpu.time")).isPositive();
        assertThat(run.console()).containsPattern("# CPU counters: " + source() + ".*on the workers of an untimed JVM");
    }
}
