package io.github.warptally.report.markdown;

import static io.github.warptally.report.markdown.Markdown.code;
import static io.github.warptally.report.markdown.Markdown.prose;

import io.github.warptally.history.History;
import io.github.warptally.report.wording.HistoryTables;
import io.github.warptally.report.wording.HistoryWording;
import io.github.warptally.report.wording.Wording;
import java.io.IOException;
import java.io.Writer;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A history as a page that GitHub shows: a job's summary, or the README of a branch of results. */
public final class HistoryMarkdown {
    /** GitHub cuts a README at 500 KiB. */
    private static final int MOST_BYTES = 450_000;

    private static final int SHOWN_OF_HASH = 10;
    private static final Pattern COMMIT =
            Pattern.compile("(?:^|[-_.])(\\p{XDigit}{40}|\\p{XDigit}{64}|(?=\\d*[a-f])[0-9a-f]{7,39})$");

    private final History history;
    private final @Nullable URI commitUrl;
    private final Writer out;
    private int bytes;

    public HistoryMarkdown(History history, @Nullable URI commitUrl, Writer out) {
        this.history = history;
        this.commitUrl = commitUrl;
        this.out = out;
    }

    public void write() throws IOException {
        var wording = new HistoryWording(history);
        var tables = new HistoryTables(history, wording);
        add("### " + wording.headline() + "\n\n");
        add("- " + HistoryWording.order(run(0), run(history.runs().size() - 1)) + "\n");
        for (String note : Stream.concat(history.problems().stream(), history.notes().stream())
                .toList()) {
            add("- " + prose(Wording.clip(note)) + "\n");
        }
        table(
                HistoryTables.STEP_TITLES,
                "|---|---|---|--:|--:|--:|---|",
                tables.steps().stream().map(this::cells));
        table(
                HistoryTables.PLOT_TITLES,
                "|---|--:|---|",
                tables.plots().stream().map(HistoryMarkdown::cells));
    }

    private List<String> cells(HistoryTables.StepLine step) {
        List<String> cells =
                new ArrayList<>(step.cells().stream().map(Markdown::prose).toList());
        cells.set(0, run(step.run()));
        cells.set(1, code(step.cells().get(1)));
        return cells;
    }

    /** With a link to its commit, which then needs only the start of its hash. */
    private String run(int position) {
        String name = Wording.clip(history.runs().get(position));
        Matcher commit = COMMIT.matcher(name);
        if (commitUrl == null || !commit.find()) {
            return code(name);
        }
        String shortened = name.substring(0, Math.min(name.length(), commit.start(1) + SHOWN_OF_HASH));
        return "[" + code(shortened) + "](<" + commitUrl + commit.group(1) + ">)";
    }

    private static List<String> cells(HistoryTables.Plot plot) {
        // A plain space would collapse, and a gap is as wide as a bar.
        return List.of(
                (plot.ofCounter() ? "&emsp;" : "") + code(plot.name()),
                prose(plot.latest()),
                code(plot.bars().replace(' ', '\u00a0')));
    }

    private void table(List<String> titles, String rule, Stream<List<String>> rows) throws IOException {
        List<String> lines = rows.map(HistoryMarkdown::line).toList();
        if (lines.isEmpty()) {
            return;
        }
        add("\n" + line(titles) + rule + "\n");
        int shown = 0;
        while (shown < lines.size() && bytes < MOST_BYTES) {
            add(lines.get(shown++));
        }
        if (shown < lines.size()) {
            add("\n" + Wording.several(lines.size() - shown, "more row")
                    + " would not fit here. The HTML report has them all.\n");
        }
    }

    private static String line(List<String> cells) {
        return "| " + String.join(" | ", cells) + " |\n";
    }

    private void add(String part) throws IOException {
        out.write(part);
        bytes += part.getBytes(StandardCharsets.UTF_8).length;
    }
}
