package io.github.warptally.report;

import io.github.warptally.compare.Report;
import java.io.IOException;
import java.io.Writer;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;

/** A report for a terminal or a log. */
public final class TextReport {
    private static final String BOLD = "1";
    private static final String DIM = "2";
    private static final String RED = "31";
    private static final String GREEN = "32";
    private static final String YELLOW = "33";
    /** A longer cell pushes its own row out of line, and not every row off the screen. */
    private static final int WIDEST_COLUMN = 100;

    private final Report report;
    private final Wording wording;
    private final Table table;
    private final int[] widths;
    private final Writer out;
    private final boolean colour;

    TextReport(Report report, Writer out, boolean colour) {
        this.report = report;
        this.out = out;
        this.colour = colour;
        wording = new Wording(report);
        table = Table.of(report, wording);
        widths = new int[table.columns().size()];
    }

    /** Spells out the characters with which a name could move the cursor, start a line or reverse the text. */
    public static String harmless(String text) {
        var safe = new StringBuilder(text.length());
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (Character.isISOControl(c) || (c >= 0x2028 && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069)) {
                safe.append("\\u").append(HexFormat.of().toHexDigits(c));
            } else {
                safe.append(c);
            }
        }
        return safe.toString();
    }

    void write() throws IOException {
        line(
                wording.headline(),
                report.kind() != Report.Kind.COMPARISON
                        ? BOLD
                        : BOLD + ";"
                                + switch (report.outcome()) {
                                    case PASSED -> GREEN;
                                    case FAILED -> RED;
                                    case NO_VERDICT -> YELLOW;
                                });
        if (!wording.tally().isEmpty()) {
            line(wording.tally(), "");
        }
        for (String problem : report.problems()) {
            line(problem, RED);
        }
        for (String note : report.notes()) {
            line(note, "");
        }
        if (!table.lines().isEmpty()) {
            writeTable();
        }
        Optional<String> footnote = wording.footnote();
        if (footnote.isPresent()) {
            out.write('\n');
            line(footnote.get(), DIM);
        }
    }

    private void writeTable() throws IOException {
        List<String> titles = table.columns().stream().map(Table.Column::title).toList();
        measure(titles);
        for (Table.Line line : table.lines()) {
            measure(line.cells());
            line.details().forEach(this::measure);
        }
        String group = null;
        for (Table.Line line : table.lines()) {
            if (!line.group().equals(group)) {
                group = line.group();
                out.write('\n');
                if (!group.isEmpty()) {
                    line(group, BOLD);
                }
                cells(titles, DIM);
            }
            cells(
                    line.cells(),
                    switch (line.row().verdict()) {
                        case REGRESSION -> RED;
                        case IMPROVEMENT -> GREEN;
                        default -> line.details().isEmpty() ? "" : BOLD;
                    });
            for (List<String> detail : line.details()) {
                cells(detail, "");
            }
            for (String remark : line.remarks()) {
                line(
                        " ".repeat(table.columns().getFirst().align() == Table.Align.NAME ? 2 : widths[0] + 4) + "- "
                                + remark,
                        DIM);
            }
        }
    }

    private void measure(List<String> cells) {
        for (int i = 0; i < widths.length; i++) {
            widths[i] = Math.clamp(harmless(cells.get(i)).length(), widths[i], WIDEST_COLUMN);
        }
    }

    private void cells(List<String> cells, String style) throws IOException {
        var text = new StringBuilder();
        for (int i = 0; i < widths.length; i++) {
            String cell = harmless(cells.get(i));
            String padding = " ".repeat(Math.max(0, widths[i] - cell.length()));
            text.append(table.columns().get(i).align() == Table.Align.FIGURE ? padding + cell : cell + padding)
                    .append("  ");
        }
        line(text.toString().stripTrailing(), style);
    }

    private void line(String text, String style) throws IOException {
        out.write(colour && !style.isEmpty() ? "\u001b[" + style + "m" + harmless(text) + "\u001b[0m" : harmless(text));
        out.write('\n');
    }
}
