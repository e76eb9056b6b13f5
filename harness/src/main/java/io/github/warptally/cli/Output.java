package io.github.warptally.cli;

import static java.util.Objects.requireNonNull;

import io.github.warptally.compare.Report;
import io.github.warptally.report.Format;
import io.github.warptally.result.InputException;
import io.github.warptally.result.Run;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say in which form a report goes where. */
final class Output {
    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description = "One of ${COMPLETION-CANDIDATES} (default: by the name of --output, or else text).")
    @Nullable
    Format format;

    @Option(names = "--output", paramLabel = "FILE", description = "Write the report to this file.")
    @Nullable
    Path file;

    /** Throws before any work is done, and before a report replaces what it was made from. */
    void check(List<Path> inputs) throws IOException {
        if (file == null) {
            return;
        }
        if (Files.isDirectory(file)) {
            throw new InputException(file + " is a folder. --output names a file.");
        }
        Path folder =
                Files.createDirectories(requireNonNull(file.toAbsolutePath().getParent()));
        if (!Files.isWritable(Files.exists(file) ? file : folder)) {
            throw new AccessDeniedException(file.toString());
        }
        for (Path input : inputs) {
            if (Files.exists(input)
                    && Files.exists(file)
                    && (Files.isSameFile(input, file)
                            || (Files.isSameFile(input, folder) && Run.readsInFolder(file)))) {
                throw new InputException("--output would replace " + file + ", which is an input. Name another file.");
            }
        }
    }

    /** Returns the exit code. */
    int deliver(Report report, Terminal terminal) throws IOException {
        Format chosen = format != null ? format : file != null ? Format.suiting(file) : Format.TEXT;
        if (file == null) {
            terminal.print(out -> chosen.write(report, out, terminal.colour()));
        } else {
            try (var out =
                    new BufferedWriter(new OutputStreamWriter(Files.newOutputStream(file), StandardCharsets.UTF_8))) {
                chosen.write(report, out, false);
            }
            terminal.say(Format.headline(report) + ". The report is in " + file + ".");
        }
        if (chosen.rowsOnly()) {
            report.notes().forEach(terminal::say);
        }
        report.problems().forEach(terminal::error);
        return switch (report.outcome()) {
            case PASSED -> Warptally.PASSED;
            case FAILED -> Warptally.REGRESSION;
            case NO_VERDICT -> Warptally.NO_VERDICT;
        };
    }
}
