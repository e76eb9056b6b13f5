package io.github.warptally.report.markdown;

import static io.github.warptally.report.markdown.Markdown.code;
import static java.util.Objects.requireNonNull;

import io.github.warptally.compare.Cause;
import io.github.warptally.compare.Doubt;
import io.github.warptally.compare.Report;
import io.github.warptally.compare.Row;
import io.github.warptally.compare.Ruling;
import io.github.warptally.compare.Verdict;
import io.github.warptally.report.wording.Table;
import io.github.warptally.report.wording.Wording;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A report as a comment on a pull request, or as the summary of a job. */
public final class MarkdownReport {
    /** GitHub counts a comment's characters, of which there are no more than bytes. */
    public static final int COMMENT_BYTES = 65_536;

    public static final int SUMMARY_BYTES = 1 << 20;

    /** For the closing lines, and for those that go above a comment. */
    private static final int RESERVE = 1_536;

    private static final int MOST_NOTES = 30;
    private static final int LONGEST_SENTENCE = 400;
    private static final int MOST_REMARKS = 4;

    private final Report report;
    private final long budget;
    private final Wording wording;
    private final Table table;
    private final StringBuilder text = new StringBuilder();
    private int bytes;
    private int linesLeftOut;

    public MarkdownReport(Report report, long mostBytes) {
        this.report = report;
        budget = mostBytes - RESERVE;
        wording = new Wording(report);
        table = Table.of(report, wording);
    }

    public String text() {
        String sign = report.kind() != Report.Kind.COMPARISON
                ? ""
                : switch (report.outcome()) {
                    case PASSED -> "✅ ";
                    case FAILED -> "❌ ";
                    case UNDECIDED, NO_VERDICT -> "⚠️ ";
                };
        add("### " + sign + wording.headline() + "\n\n");
        if (!wording.tally().isEmpty()) {
            add(wording.tally() + "\n\n");
        }
        if (!wording.provenance().isEmpty()) {
            add("<sub>" + Markdown.prose(wording.provenance()) + "</sub>\n\n");
        }
        notes(Stream.concat(report.problems().stream(), report.notes().stream()).toList());
        if (report.kind() == Report.Kind.COMPARISON) {
            Map<Boolean, List<Table.Line>> shown =
                    table.lines().stream().collect(Collectors.partitioningBy(line -> needsAttention(line.row())));
            table(requireNonNull(shown.get(true)), false);
            causes();
            List<Table.Line> rest = requireNonNull(shown.get(false));
            folded(
                    Wording.several(rest.size(), rest.size() < table.lines().size() ? "other benchmark" : "benchmark"),
                    rest,
                    false);
        } else {
            table(table.lines(), false);
            causes();
            folded(
                    "Counters",
                    table.lines().stream()
                            .filter(line -> !line.details().isEmpty())
                            .toList(),
                    true);
        }
        wording.footnote().ifPresent(footnote -> add(prose(footnote) + "\n\n"));
        if (linesLeftOut > 0) {
            add(Wording.several(linesLeftOut, "more row") + " would not fit here. The HTML report has them all.\n");
        }
        return text.toString();
    }

    private boolean needsAttention(Row row) {
        // Whoever allows single forks has nothing but such rows.
        if (report.outcome() == Report.Outcome.PASSED && row.ruling().doubt() == Doubt.NO_STATISTICS) {
            return false;
        }
        return row.ruling().status() != Ruling.Status.PASSES
                || row.verdict() == Verdict.REMOVED
                || wording.reshaped(row);
    }

    /** They may take half of the room that is left, so that rows still follow. */
    private void causes() {
        var lists = new StringBuilder();
        long room = (budget - bytes) / 2;
        for (Row row : report.rows()) {
            Cause cause = row.cause();
            if (cause == null || cause.details().isEmpty()) {
                continue;
            }
            var list = new StringBuilder(code(wording.name(row.key())) + "\n\n");
            cause.details()
                    .forEach(line ->
                            list.append("- ").append(prose(line.strip())).append('\n'));
            room -= size(list.toString()) + 1;
            if (room < 0) {
                lists.append("The HTML report has more.\n\n");
                break;
            }
            lists.append(list).append('\n');
        }
        if (!lists.isEmpty()) {
            add("<details><summary>The causes in detail</summary>\n\n" + lists + "</details>\n\n");
        }
    }

    private void notes(List<String> notes) {
        int shown = 0;
        while (shown < Math.min(notes.size(), MOST_NOTES) && bytes < budget / 2) {
            add("- " + prose(notes.get(shown++)) + "\n");
        }
        if (shown < notes.size()) {
            add("- And " + (notes.size() - shown) + " more notes.\n");
        }
        if (!notes.isEmpty()) {
            add("\n");
        }
    }

    private void folded(String summary, List<Table.Line> lines, boolean withDetails) {
        if (!lines.isEmpty()) {
            add("<details><summary>" + summary + "</summary>\n\n");
            table(lines, withDetails);
            add("</details>\n\n");
        }
    }

    private void table(List<Table.Line> lines, boolean withDetails) {
        String group = null;
        for (Table.Line line : lines) {
            // Once one is left out, so are all after it, or a short row would stand above worse ones.
            String rows = linesLeftOut > 0
                    ? ""
                    : (line.group().equals(group) ? "" : heading(line.group())) + rows(line, withDetails);
            if (linesLeftOut > 0 || bytes + size(rows) > budget) {
                linesLeftOut++;
            } else {
                add(rows);
                group = line.group();
            }
        }
        if (group != null) {
            add("\n");
        }
    }

    private String heading(String group) {
        var titles = new StringJoiner(" | ", "| ", " |\n");
        var rules = new StringJoiner("|", "|", "|\n");
        for (Table.Column column : table.columns()) {
            titles.add(column.title());
            rules.add(column.align() == Table.Align.FIGURE ? "--:" : "---");
        }
        return (group.isEmpty() ? "" : "\n" + code(group) + "\n\n") + titles + rules;
    }

    private String rows(Table.Line line, boolean withDetails) {
        var rows = new StringBuilder(row(line.cells(), withDetails ? List.of() : line.remarks()));
        if (withDetails) {
            line.details().forEach(cells -> rows.append(row(cells, List.of())));
        }
        return rows.toString();
    }

    private String row(List<String> cells, List<String> remarks) {
        var row = new StringJoiner(" | ", "| ", " |\n");
        for (int i = 0; i < cells.size(); i++) {
            var cell = new StringBuilder();
            if (table.columns().get(i).align() == Table.Align.NAME) {
                cell.append(cells.get(i).startsWith(" ") ? "&emsp;" : "")
                        .append(code(cells.get(i).stripLeading()));
                remarks.stream()
                        .limit(MOST_REMARKS)
                        .forEach(remark ->
                                cell.append("<br><sub>").append(prose(remark)).append("</sub>"));
            } else {
                cell.append(prose(cells.get(i)));
            }
            row.add(cell);
        }
        return row.toString();
    }

    private void add(String part) {
        text.append(part);
        bytes += size(part);
    }

    private static int size(String part) {
        return part.getBytes(StandardCharsets.UTF_8).length;
    }

    private static String prose(String words) {
        return Markdown.prose(words.length() > LONGEST_SENTENCE ? Wording.clip(words) : words);
    }
}
