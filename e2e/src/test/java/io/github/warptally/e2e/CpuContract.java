package io.github.warptally.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.github.warptally.e2e.rig.Jmh;
import io.github.warptally.e2e.rig.Outcome;
import io.github.warptally.e2e.rig.Row;
import io.github.warptally.e2e.workload.Host;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What every source of the processor's counts must get right. */
abstract class CpuContract {
    /** The JIT's own thread is not counted, but the code that it installs causes a few faults on the worker. */
    static final String STEADY = " -wi 1 -w 300ms ";

    abstract Jmh jmh();

    abstract String options();

    /** Words of the line that names the source. */
    abstract String source();

    Outcome count(String arguments, String... more) {
        return jmh().run(arguments + " -prof cpu-counters:" + options() + ";" + String.join(";", more));
    }

    @ParameterizedTest
    @ValueSource(strings = {"-bm thrpt,avgt,sample", "-t 2", "-bm ss -bs 1000 -wbs 3000 -opi 1000"})
    void leavesFixturesOutAndNamesItsSource(String arguments) {
        Outcome run = count("Host.faults" + STEADY + arguments);

        // A single shot of a batch is one operation to JMH, unless it is told otherwise.
        run.rows()
                .forEach(row -> assertThat(row.values("cpu.page.faults"))
                        .hasSize(2)
                        .allSatisfy(faults -> assertThat(faults).isCloseTo(Host.FAULTS, withinPercentage(0.1))));
        assertThat(run.console()).contains("# CPU counters: " + source());
        assertThat(run.side().get("sources").get(0).asText()).contains(source());
    }

    @Test
    void bracketsPerInvocationFixturesOrSaysWhyNot() {
        Outcome run = count("Host.*[bB]etweenFixtures -bm avgt,sample" + STEADY);

        assertThat(run.rows()).hasSize(4).allSatisfy(row -> {
            if (row.method().equals("betweenFixtures")) {
                assertThat(row.mean("cpu.page.faults")).isCloseTo(Host.FAULTS, withinPercentage(0.1));
            } else {
                assertThat(row.metrics()).noneMatch(name -> name.startsWith("cpu."));
            }
        });
        assertThat(run.console()).contains("between operations so short");
    }

    @Test
    void timeIsThatOnAProcessorAndWhatCannotBeCountedIsNeverZero() {
        Outcome run = count("Host.asleep Host.busy");
        Row asleep = run.rows().getFirst();
        Row busy = run.rows().getLast();

        assertThat(asleep.mean("cpu.time")).isPositive().isLessThan(asleep.score() / 5);
        assertThat(busy.mean("cpu.time")).isPositive().isLessThan(busy.score() * 1.02);
        if (busy.metrics().contains("cpu.instructions")) {
            assertThat(busy.mean("cpu.instructions")).isGreaterThan(10_000);
        } else {
            assertThat(run.console()).containsPattern("Withheld cpu.cycles, cpu.instructions, cpu.ipc, .*: \\w");
        }
    }
}
