package io.github.warptally.cli;

import io.github.warptally.compare.Report;
import io.github.warptally.result.Run;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** Reports on one run. */
@Command(description = "Show one run's scores and counters, with intervals by forks and warnings.")
final class ReportCommand implements Callable<Integer> {
    @Parameters(
            arity = "1..*",
            paramLabel = "FILE",
            description = "JMH's JSON, CSV, table or log, or a folder of them.")
    List<Path> files = new ArrayList<>();

    @Mixin
    final Output output = new Output();

    private final Terminal terminal;

    ReportCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException {
        output.check(files);
        return output.deliver(Report.of(Run.read(files)), terminal);
    }
}
