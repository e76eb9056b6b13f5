package io.github.warptally.report;

import static io.github.warptally.report.Screen.BOLD;
import static io.github.warptally.report.Screen.DIM;
import static io.github.warptally.report.Screen.GREEN;
import static io.github.warptally.report.Screen.RED;

import io.github.warptally.compare.Steps;
import io.github.warptally.compare.Verdict;
import io.github.warptally.history.History;
import io.github.warptally.history.Step;
import io.github.warptally.history.Timeline;
import io.github.warptally.history.Trend;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** A history for a terminal or a log: the steps, newest first, and then a line of bars for each score and counter. */
final class HistoryText {
    /** Steps are sorted by their run. */
    private record Line(int run, String style, List<String> cells) {}

    private static final String BARS = "▁▂▃▄▅▆▇█";
    private static final int WIDEST_PLOT = 60;
    /** A plot spans at least this share of its peak, so that noise looks flat. */
    private static final double LEAST_SPAN = 0.2;

    private final History history;
    private final HistoryWording wording;
    private final Screen screen;

    HistoryText(History history, Screen screen) {
        this.history = history;
        this.screen = screen;
        wording = new HistoryWording(history);
    }

    void write() throws IOException {
        screen.line(wording.headline(), BOLD);
        for (String problem : history.problems()) {
            screen.line(problem, RED);
        }
        for (String note : wording.notes()) {
            screen.line(note, "");
        }
        table(List.of("Run", "Benchmark", "Metric", "Before", "After", "Change", ""), Set.of(3, 4, 5), steps());
        table(List.of("Benchmark", "Latest", "Oldest to newest"), Set.of(1), plots());
    }

    private List<Line> steps() {
        List<Line> lines = new ArrayList<>();
        for (Timeline timeline : history.timelines()) {
            for (Trend trend : timeline.trends()) {
                trend.steps().forEach(step -> lines.add(stepLine(timeline, trend, step)));
            }
        }
        lines.sort(Comparator.comparingInt(line -> -line.run));
        return lines;
    }

    private Line stepLine(Timeline timeline, Trend trend, Step step) {
        var verdict = HistoryWording.verdict(timeline, trend, step);
        return new Line(
                step.run(),
                verdict.map(one -> one == Verdict.REGRESSION ? RED : GREEN).orElse(""),
                List.of(
                        wording.run(step.run()),
                        wording.name(timeline),
                        verdict.isPresent() ? "time" : Wording.clip(trend.name()),
                        HistoryWording.value(trend, step.before()),
                        HistoryWording.value(trend, step.after()),
                        HistoryWording.change(timeline, trend, step),
                        HistoryWording.setup(timeline, step)));
    }

    private List<Line> plots() {
        List<Line> lines = new ArrayList<>();
        for (Timeline timeline : history.timelines()) {
            for (Trend trend : timeline.trends()) {
                String name =
                        trend.equals(timeline.score()) ? wording.name(timeline) : "  " + Wording.clip(trend.name());
                double latest = trend.values()[history.runs().size() - 1];
                String value = Double.isNaN(latest) ? "" : HistoryWording.value(trend, latest);
                lines.add(new Line(0, "", List.of(name, value, bars(trend.values()))));
                if (!trend.steps().isEmpty()) {
                    lines.add(new Line(0, BOLD, List.of("", "", marks(trend))));
                }
            }
        }
        return lines;
    }

    private int width() {
        return Math.min(history.runs().size(), WIDEST_PLOT);
    }

    /** Where several runs share a bar, it shows their median. */
    private String bars(double[] values) {
        double[] medians = new double[width()];
        Arrays.setAll(medians, bar -> Steps.median(values, firstRun(bar), firstRun(bar + 1)));
        var range = Arrays.stream(medians).filter(Double::isFinite).summaryStatistics();
        double span = Math.max(range.getMax() - range.getMin(), LEAST_SPAN * Math.abs(range.getMax()));
        return Arrays.stream(medians)
                .mapToObj(median -> Double.isNaN(median)
                        ? " "
                        : String.valueOf(BARS.charAt(
                                span == 0
                                        ? 0
                                        : (int) Math.round((median - range.getMin()) / span * (BARS.length() - 1)))))
                .collect(Collectors.joining());
    }

    private int firstRun(int bar) {
        return Math.ceilDiv(bar * history.runs().size(), width());
    }

    private String marks(Trend trend) {
        var marks = new StringBuilder(" ".repeat(width()));
        trend.steps()
                .forEach(step ->
                        marks.setCharAt(step.run() * width() / history.runs().size(), '^'));
        return marks.toString();
    }

    private void table(List<String> titles, Set<Integer> figures, List<Line> lines) throws IOException {
        if (lines.isEmpty()) {
            return;
        }
        lines.addFirst(new Line(0, DIM, titles));
        int[] widths = new int[titles.size()];
        lines.forEach(line -> Screen.measure(line.cells, widths));
        screen.line("", "");
        for (Line line : lines) {
            screen.cells(line.cells, widths, figures::contains, line.style);
        }
    }
}
