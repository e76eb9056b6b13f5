package io.github.warptally.cli;

import io.github.warptally.compare.Report;
import io.github.warptally.report.Format;
import java.io.IOException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that say in which form a report goes where. */
final class Output {
    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description = "One of ${COMPLETION-CANDIDATES} (default: by the name of --output, or else text).")
    @Nullable
    Format format;

    @Mixin
    final Targets targets = new Targets();

    @Option(
            names = "--summary",
            paramLabel = "FILE",
            description = "Also add the report to this job summary of GitHub's, as Markdown of up to 1 MiB.")
    @Nullable
    Path summary;

    /** What the command knows and the report does not. */
    final List<String> notes = new ArrayList<>();

    /** As the report shows them, or empty. */
    String baseCommit = "";

    String headCommit = "";

    /** Throws before any work is done. */
    void check(List<Path> inputs) throws IOException {
        targets.formats(format, Format::suiting);
        targets.check(inputs);
        if (summary != null) {
            Targets.check("--summary", summary, inputs);
        }
    }

    /** Returns the exit code. */
    int deliver(Report judged, Terminal terminal) throws IOException {
        Report report = (baseCommit + headCommit).isEmpty()
                ? judged.with(notes)
                : judged.with(notes).withCommits(baseCommit, headCommit);
        Map<Path, Format> formats = targets.formats(format, Format::suiting);
        boolean whole = true;
        if (summary != null) {
            String text = Format.summary(report, summary.toFile().length());
            whole = Targets.save(
                    summary, out -> out.write(text), terminal, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
        }
        whole &= Targets.deliver(
                formats, (form, out, colour) -> form.write(report, out, colour), Format.headline(report), terminal);
        if (formats.values().stream().allMatch(Format::rowsOnly)) {
            report.notes().forEach(terminal::say);
        }
        report.problems().forEach(terminal::error);
        return switch (whole ? report.outcome() : Report.Outcome.NO_VERDICT) {
            case PASSED -> Warptally.PASSED;
            case FAILED -> Warptally.REGRESSION;
            case UNDECIDED, NO_VERDICT -> Warptally.NO_VERDICT;
        };
    }
}
