package io.github.warptally.report.text;

import static io.github.warptally.report.text.Screen.BOLD;
import static io.github.warptally.report.text.Screen.DIM;
import static io.github.warptally.report.text.Screen.GREEN;
import static io.github.warptally.report.text.Screen.RED;

import io.github.warptally.compare.Verdict;
import io.github.warptally.history.History;
import io.github.warptally.report.wording.HistoryTables;
import io.github.warptally.report.wording.HistoryWording;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** A history for a terminal or a log: the steps, newest first, and then a line of bars for each score and counter. */
public final class HistoryText {
    private record Line(String style, List<String> cells) {}

    private final History history;
    private final HistoryWording wording;
    private final Screen screen;

    public HistoryText(History history, Screen screen) {
        this.history = history;
        this.screen = screen;
        wording = new HistoryWording(history);
    }

    public void write() throws IOException {
        screen.line(wording.headline(), BOLD);
        for (String problem : history.problems()) {
            screen.line(problem, RED);
        }
        for (String note : wording.notes()) {
            screen.line(note, "");
        }
        var tables = new HistoryTables(history, wording);
        table(HistoryTables.STEP_TITLES, Set.of(3, 4, 5), steps(tables));
        table(HistoryTables.PLOT_TITLES, Set.of(1), plots(tables));
    }

    private static List<Line> steps(HistoryTables tables) {
        List<Line> lines = new ArrayList<>();
        for (HistoryTables.StepLine step : tables.steps()) {
            lines.add(new Line(
                    step.verdict() == null ? "" : step.verdict() == Verdict.REGRESSION ? RED : GREEN, step.cells()));
        }
        return lines;
    }

    private static List<Line> plots(HistoryTables tables) {
        List<Line> lines = new ArrayList<>();
        for (HistoryTables.Plot plot : tables.plots()) {
            lines.add(new Line("", List.of((plot.ofCounter() ? "  " : "") + plot.name(), plot.latest(), plot.bars())));
            if (!plot.marks().isEmpty()) {
                lines.add(new Line(BOLD, List.of("", "", plot.marks())));
            }
        }
        return lines;
    }

    private void table(List<String> titles, Set<Integer> figures, List<Line> lines) throws IOException {
        if (lines.isEmpty()) {
            return;
        }
        lines.addFirst(new Line(DIM, titles));
        int[] widths = new int[titles.size()];
        lines.forEach(line -> Screen.measure(line.cells, widths));
        screen.line("", "");
        for (Line line : lines) {
            screen.cells(line.cells, widths, figures::contains, line.style);
        }
    }
}
