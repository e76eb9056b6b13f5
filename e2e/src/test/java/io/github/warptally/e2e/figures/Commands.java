package io.github.warptally.e2e.figures;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.warptally.e2e.rig.Cli;
import io.github.warptally.e2e.rig.Outcome;
import java.util.List;

/** The wall time of the commands that look at the machine. */
final class Commands {
    private Commands() {}

    static void measure() {
        Figures.printHeader("Command", "Wall time, s");
        for (String command : List.of("doctor", "doctor --scan", "counters", "demo")) {
            Outcome run = Cli.beside(Figures.JMH).run(command);
            assertThat(run.status()).as(run.console()).isZero();
            Figures.printRow(command, "%.1f".formatted(run.seconds()));
        }
    }
}
