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
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say in which form a report goes where. */
final class Output {
    static final Path STANDARD = Path.of("-");

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description = "One of ${COMPLETION-CANDIDATES} (default: by the name of --output, or else text).")
    @Nullable
    Format format;

    @Option(
            names = "--output",
            paramLabel = "FILE",
            description = "Write the report to this file, or with - to standard output. May be repeated.")
    List<Path> files = new ArrayList<>();

    @Option(
            names = "--summary",
            paramLabel = "FILE",
            description = "Also add the report to this job summary of GitHub's, as Markdown of up to 1 MiB.")
    @Nullable
    Path summary;

    /** For a command that has an option of its own in place of these. */
    @Nullable
    Path file;

    /** What the command knows and the report does not. */
    final List<String> notes = new ArrayList<>();

    private List<Path> targets() {
        return file != null
                ? List.of(file)
                : files.isEmpty()
                        ? List.of(STANDARD)
                        : files.stream().distinct().toList();
    }

    private Format formatOf(Path target) {
        return format != null && (targets().size() == 1 || target.equals(STANDARD)) ? format : Format.suiting(target);
    }

    /** Throws before any work is done, and before a report replaces what it was made from. */
    void check(List<Path> inputs) throws IOException {
        if (format != null && targets().size() > 1 && !targets().contains(STANDARD)) {
            throw new InputException("--format goes with one --output. Several get their formats from their names.");
        }
        for (Path target : targets()) {
            if (!target.equals(STANDARD)) {
                check("--output", target, inputs);
            }
        }
        if (summary != null) {
            check("--summary", summary, inputs);
        }
    }

    private static void check(String option, Path file, List<Path> inputs) throws IOException {
        if (Files.isDirectory(file)) {
            throw new InputException(file + " is a folder. " + option + " names a file.");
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
                throw new InputException(option + " would replace " + file + ", which is an input. Name another file.");
            }
        }
    }

    /** Returns the exit code. */
    int deliver(Report judged, Terminal terminal) throws IOException {
        Report report = notes.isEmpty() ? judged : judged.with(notes);
        boolean whole = true;
        List<String> written = new ArrayList<>();
        for (Path target : targets()) {
            if (target.equals(STANDARD)) {
                continue;
            }
            if (save(target, out -> formatOf(target).write(report, out, false), terminal)) {
                written.add(target.toString());
            } else {
                whole = false;
            }
        }
        if (summary != null) {
            String text = Format.summary(report, summary.toFile().length());
            whole &= save(
                    summary, out -> out.write(text), terminal, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
        }
        if (targets().contains(STANDARD)) {
            terminal.print(out -> formatOf(STANDARD).write(report, out, terminal.colour()));
        }
        if (!written.isEmpty()) {
            terminal.say(Format.headline(report) + ". The report is in " + String.join(", ", written) + ".");
        }
        if (targets().stream().map(this::formatOf).allMatch(Format::rowsOnly)) {
            report.notes().forEach(terminal::say);
        }
        report.problems().forEach(terminal::error);
        return switch (whole ? report.outcome() : Report.Outcome.NO_VERDICT) {
            case PASSED -> Warptally.PASSED;
            case FAILED -> Warptally.REGRESSION;
            case NO_VERDICT -> Warptally.NO_VERDICT;
        };
    }

    /** One file that cannot be written must not cost the others. */
    private static boolean save(Path file, Terminal.Text text, Terminal terminal, OpenOption... options) {
        try (var out = new BufferedWriter(
                new OutputStreamWriter(Files.newOutputStream(file, options), StandardCharsets.UTF_8))) {
            text.writeTo(out);
            return true;
        } catch (IOException e) {
            terminal.error(file + " could not be written: " + Terminal.cause(e));
            return false;
        }
    }
}
