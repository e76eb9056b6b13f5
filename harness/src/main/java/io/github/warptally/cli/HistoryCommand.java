package io.github.warptally.cli;

import io.github.warptally.history.History;
import io.github.warptally.report.HistoryFormat;
import io.github.warptally.result.InputException;
import io.github.warptally.result.Run;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Plots past runs and marks their steps. */
@Command(
        customSynopsis = {"warptally history [OPTIONS] DIR", "       warptally history [OPTIONS] RUN RUN..."},
        description = "Plot scores and counters over past runs, and mark the run at which each one stepped.",
        footer = "%nExits with 0, whatever stepped, and with 2 if a run could not be read.")
final class HistoryCommand implements Callable<Integer> {
    @Parameters(
            arity = "1..*",
            paramLabel = "PATH",
            description = "A folder with a result file or a folder for each run, taken in the order of their names."
                    + " Or several runs, oldest first.")
    List<Path> paths = new ArrayList<>();

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description = "One of ${COMPLETION-CANDIDATES} (default: by the name of --output, or else text).")
    @Nullable
    HistoryFormat format;

    @Option(
            names = "--commit-url",
            paramLabel = "PREFIX",
            description =
                    "In Markdown, link each run whose name ends in a commit's hash to this, with the hash appended.")
    @Nullable
    URI commitUrl;

    @Mixin
    final Targets targets = new Targets();

    @Mixin
    final Threshold threshold = new Threshold();

    private final Terminal terminal;

    HistoryCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException {
        double margin = threshold.margin();
        Map<Path, HistoryFormat> formats = targets.formats(format, HistoryFormat::suiting);
        targets.files.stream().filter(file -> !file.equals(Targets.STANDARD)).forEach(this::requireNoRun);
        targets.check(paths);
        History history = History.read(paths, margin);
        boolean whole = Targets.deliver(
                formats,
                (form, out, colour) -> form.write(history, out, colour, commitUrl),
                HistoryFormat.headline(history),
                terminal);
        if (formats.values().stream().allMatch(HistoryFormat.JSON::equals)) {
            history.notes().forEach(terminal::say);
        }
        history.problems().forEach(terminal::error);
        return whole && history.problems().isEmpty() ? Warptally.PASSED : Warptally.NO_VERDICT;
    }

    private void requireNoRun(Path file) {
        Path target = file.toAbsolutePath().normalize();
        if (Run.readsInFolder(target)
                && paths.stream()
                        .anyMatch(
                                path -> target.startsWith(path.toAbsolutePath().normalize()))) {
            throw new InputException("--output " + file + " would be taken for a run. Put it in another folder.");
        }
    }
}
