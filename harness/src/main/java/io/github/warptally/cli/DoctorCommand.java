package io.github.warptally.cli;

import io.github.warptally.machine.Scan;
import io.github.warptally.metric.Check;
import io.github.warptally.report.MachineReport;
import io.github.warptally.run.Lessons;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Checks the machine. */
@Command(
        description = "Check all that counting needs, and say how to fix what is wrong. It changes no setting.",
        footer = "%nExits with 2 if there is a problem. What is merely absent, such as a GPU, is none.")
final class DoctorCommand implements Callable<Integer> {
    private static final String SCAN_FILE = "warptally-scan.json";

    @Option(
            names = "--scan",
            description = "Also hold the counters against kernels with known answers, and write all findings to "
                    + SCAN_FILE + ".")
    boolean scan;

    @Mixin
    final MachineOptions options = new MachineOptions();

    private final Terminal terminal;

    DoctorCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        List<Check> checks = new ArrayList<>(options.machine().checks());
        if (scan) {
            checks.addAll(new Scan(Lessons.besideTheCommand(), options.machine()).run(terminal::say));
        }
        terminal.print(out -> {
            if (options.form == MachineOptions.Form.JSON) {
                MachineReport.checksAsJson(checks, out);
            } else {
                MachineReport.checks(checks, out);
            }
        });
        if (scan) {
            save(checks);
        }
        return checks.stream().anyMatch(check -> check.status() == Check.Status.PROBLEM)
                ? Warptally.NO_VERDICT
                : Warptally.PASSED;
    }

    /** The findings have been printed, so a folder that cannot be written changes no verdict. */
    private void save(List<Check> checks) {
        try (Writer out = Files.newBufferedWriter(Path.of(SCAN_FILE))) {
            MachineReport.checksAsJson(checks, out);
            terminal.say(
                    "Wrote " + SCAN_FILE + ", to attach to a report. It holds the paths of this machine's libraries.");
        } catch (IOException e) {
            terminal.say("Cannot write " + Terminal.cause(e));
        }
    }
}
