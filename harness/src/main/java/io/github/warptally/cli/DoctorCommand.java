package io.github.warptally.cli;

import io.github.warptally.machine.Scan;
import io.github.warptally.metric.Check;
import io.github.warptally.report.MachineReport;
import io.github.warptally.run.Lessons;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Checks the machine. */
@Command(
        description = "Check all that counting needs, and say how to fix what is wrong. It changes nothing.",
        footer = "%nExits with 2 if there is a problem. What is merely absent, such as a GPU, is none.")
final class DoctorCommand implements Callable<Integer> {
    @Option(
            names = "--scan",
            description = "Also run kernels with known answers, and try each default counter on them.")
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
        return checks.stream().anyMatch(check -> check.status() == Check.Status.PROBLEM)
                ? Warptally.NO_VERDICT
                : Warptally.PASSED;
    }
}
