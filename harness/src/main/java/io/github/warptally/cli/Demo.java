package io.github.warptally.cli;

import io.github.warptally.compare.Report;
import io.github.warptally.machine.Machine;
import io.github.warptally.report.Format;
import io.github.warptally.result.InputException;
import io.github.warptally.run.Lessons;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Runs one of the samples with counters. */
@Command(description = "Run the variants of one lesson with counters, rank them, and write an HTML report.")
final class Demo implements Callable<Integer> {
    /** Each is named after its benchmark method. */
    enum Topic {
        SAXPY,
        TRANSPOSE,
        REDUCTION,
        PRODUCT,
        LAUNCHES,
        PAGES,
        FAULTS;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    @Parameters(
            arity = "0..1",
            paramLabel = "LESSON",
            description = "One of ${COMPLETION-CANDIDATES} (default: transpose with a GPU, and pages without).")
    @Nullable
    Topic topic;

    @Option(names = "--output", paramLabel = "FILE", description = "Where the report goes (default: ${DEFAULT-VALUE}).")
    Path page = Path.of("warptally-demo.html");

    private final Terminal terminal;

    Demo(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        var output = new Output();
        output.targets.files.add(page);
        output.format = Format.HTML;
        output.check(List.of());
        Report report = topic != null ? run(topic) : runWhatWorks();
        terminal.print(out -> Format.TEXT.write(report, out, terminal.colour()));
        return output.deliver(report, terminal);
    }

    private Report runWhatWorks() throws IOException, InterruptedException {
        if (!Machine.hasGpu()) {
            terminal.say("There is no GPU here, so this is a lesson on the CPU's counters.");
            return run(Topic.PAGES);
        }
        try {
            Report report = run(Topic.TRANSPOSE);
            if (!report.rows().isEmpty()) {
                return report;
            }
            terminal.error(report.problems().getFirst());
        } catch (InputException e) {
            terminal.error(String.valueOf(e.getMessage()));
        }
        terminal.say(
                "The GPU cannot be used, so this is a lesson on the CPU's counters. 'warptally doctor' says what to fix.");
        return run(Topic.PAGES);
    }

    private Report run(Topic lesson) throws IOException, InterruptedException {
        String profiler = lesson == Topic.PAGES ? "cpu-counters" : "gpu-counters:diagnose=true";
        // A kernel needs no warm-up but its first launch, where Java needs the JIT's.
        String warmUp = lesson == Topic.PAGES ? "500ms" : "100ms";
        return Lessons.besideTheCommand()
                .rank(List.of("\\." + lesson + "$", "-prof", profiler, "-w", warmUp, "-r", "200ms"), terminal::say);
    }
}
