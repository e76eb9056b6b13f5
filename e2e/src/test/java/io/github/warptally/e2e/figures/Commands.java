package io.github.warptally.e2e.figures;

import io.github.warptally.e2e.rig.Cli;
import java.io.IOException;
import java.util.List;

/** The time of each command as a whole process. */
final class Commands {
    private static final List<String> GROUPS = List.of("files", "forks", "cpu-counters", "machine");

    private Commands() {}

    /** With no group named, all are measured. */
    static void measure(List<String> groups) throws IOException {
        for (String group : groups.isEmpty() ? GROUPS : groups) {
            switch (group) {
                case "files" -> FileCommands.measure();
                case "forks" -> ForkCommands.measure();
                case "cpu-counters" -> ForkCommands.measureProfiler();
                case "machine" -> machine();
                default -> throw new IllegalArgumentException(group + " is none of " + GROUPS);
            }
            System.out.println();
        }
    }

    private static void machine() {
        Figures.printHeader("Command", "Elapsed, s", "Processor, s");
        for (String command :
                List.of("--version", "completion", "doctor", "doctor --scan", "counters", "counters e", "demo")) {
            Timing timing = Timing.of(Cli.beside(Figures.JMH).process(command), 0);
            Figures.printRow("`" + command + "`", timing.elapsedText(), timing.processorText());
        }
    }
}
