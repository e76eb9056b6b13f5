package io.github.warptally.cli;

import io.github.warptally.history.History;
import io.github.warptally.report.HistoryFormat;
import io.github.warptally.result.InputException;
import io.github.warptally.result.Run;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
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
    private static final Path STANDARD = Path.of("-");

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
            names = "--output",
            paramLabel = "FILE",
            description = "Write the report to this file, or with - to standard output. May be repeated.")
    List<Path> files = new ArrayList<>();

    @Mixin
    final Threshold threshold = new Threshold();

    private final Terminal terminal;

    HistoryCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException {
        double margin = threshold.margin();
        Map<Path, HistoryFormat> targets = targets();
        History history = History.read(paths, margin);
        for (Map.Entry<Path, HistoryFormat> target : targets.entrySet()) {
            deliver(history, target.getKey(), target.getValue());
        }
        if (targets.values().stream().allMatch(HistoryFormat.JSON::equals)) {
            history.notes().forEach(terminal::say);
        }
        history.problems().forEach(terminal::error);
        return history.problems().isEmpty() ? Warptally.PASSED : Warptally.NO_VERDICT;
    }

    /** Throws before any work is done. */
    private Map<Path, HistoryFormat> targets() throws IOException {
        if (format != null && files.size() > 1 && !files.contains(STANDARD)) {
            throw new InputException("--format goes with one --output. Several get their formats from their names.");
        }
        Map<Path, HistoryFormat> targets = new LinkedHashMap<>();
        for (Path file : files.isEmpty() ? List.of(STANDARD) : files) {
            targets.put(
                    file,
                    format != null && (files.size() == 1 || file.equals(STANDARD))
                            ? format
                            : HistoryFormat.suiting(file));
            if (!file.equals(STANDARD)) {
                check(file);
            }
        }
        return targets;
    }

    private void check(Path file) throws IOException {
        Path target = file.toAbsolutePath().normalize();
        if (Run.readsInFolder(target)
                && paths.stream()
                        .anyMatch(
                                path -> target.startsWith(path.toAbsolutePath().normalize()))) {
            throw new InputException("--output " + file + " would be taken for a run. Put it in another folder.");
        }
        var output = new Output();
        output.file = file;
        output.check(paths);
    }

    private void deliver(History history, Path file, HistoryFormat chosen) throws IOException {
        if (file.equals(STANDARD)) {
            terminal.print(out -> chosen.write(history, out, terminal.colour()));
            return;
        }
        try (var out =
                new BufferedWriter(new OutputStreamWriter(Files.newOutputStream(file), StandardCharsets.UTF_8))) {
            chosen.write(history, out, false);
        }
        terminal.say(HistoryFormat.headline(history) + ". The report is in " + file + ".");
    }
}
