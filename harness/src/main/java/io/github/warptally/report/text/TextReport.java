package io.github.warptally.report.text;

import static io.github.warptally.report.text.Screen.BOLD;
import static io.github.warptally.report.text.Screen.DIM;
import static io.github.warptally.report.text.Screen.GREEN;
import static io.github.warptally.report.text.Screen.RED;

import io.github.warptally.compare.Report;
import io.github.warptally.report.wording.Table;
import io.github.warptally.report.wording.Wording;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Optional;

/** A report for a terminal or a log. */
public final class TextReport {
    private static final String YELLOW = "33";

    private final Report report;
    private final Wording wording;
    private final Table table;
    private final int[] widths;
    private final Screen screen;

    public TextReport(Report report, Writer out, boolean colour) {
        this.report = report;
        screen = new Screen(out, colour);
        wording = new Wording(report);
        table = Table.of(report, wording);
        widths = new int[table.columns().size()];
    }

    public void write() throws IOException {
        screen.line(
                wording.headline(),
                report.kind() != Report.Kind.COMPARISON
                        ? BOLD
                        : BOLD + ";"
                                + switch (report.outcome()) {
                                    case PASSED -> GREEN;
                                    case FAILED -> RED;
                                    case UNDECIDED, NO_VERDICT -> YELLOW;
                                });
        if (!wording.tally().isEmpty()) {
            screen.line(wording.tally(), "");
        }
        if (!wording.provenance().isEmpty()) {
            screen.line(wording.provenance(), DIM);
        }
        for (String problem : report.problems()) {
            screen.line(problem, RED);
        }
        for (String note : report.notes()) {
            screen.line(note, "");
        }
        if (!table.lines().isEmpty()) {
            writeTable();
        }
        Optional<String> footnote = wording.footnote();
        if (footnote.isPresent()) {
            screen.line("", "");
            screen.line(footnote.get(), DIM);
        }
    }

    private void writeTable() throws IOException {
        List<String> titles = table.columns().stream().map(Table.Column::title).toList();
        Screen.measure(titles, widths);
        for (Table.Line line : table.lines()) {
            Screen.measure(line.cells(), widths);
            line.details().forEach(detail -> Screen.measure(detail, widths));
        }
        String group = null;
        for (Table.Line line : table.lines()) {
            if (!line.group().equals(group)) {
                group = line.group();
                screen.line("", "");
                if (!group.isEmpty()) {
                    screen.line(group, BOLD);
                }
                cells(titles, DIM);
            }
            cells(line.cells(), style(line));
            for (List<String> detail : line.details()) {
                cells(detail, "");
            }
            for (String remark : line.remarks()) {
                screen.line(
                        " ".repeat(table.columns().getFirst().align() == Table.Align.NAME ? 2 : widths[0] + 4) + "- "
                                + remark,
                        DIM);
            }
        }
    }

    private static String style(Table.Line line) {
        return switch (line.row().ruling().status()) {
            case FAILS -> RED;
            case UNDECIDED, ACCEPTED, REPORTED -> YELLOW;
            case PASSES ->
                switch (line.row().verdict()) {
                    case REGRESSION -> RED;
                    case IMPROVEMENT -> GREEN;
                    default -> line.details().isEmpty() ? "" : BOLD;
                };
        };
    }

    private void cells(List<String> cells, String style) throws IOException {
        screen.cells(cells, widths, i -> table.columns().get(i).align() == Table.Align.FIGURE, style);
    }
}
