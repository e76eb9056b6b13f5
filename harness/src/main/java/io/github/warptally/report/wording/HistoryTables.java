package io.github.warptally.report.wording;

import io.github.warptally.compare.Steps;
import io.github.warptally.compare.Verdict;
import io.github.warptally.history.History;
import io.github.warptally.history.Step;
import io.github.warptally.history.Timeline;
import io.github.warptally.history.Trend;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A history as cells: its steps, and a line of bars for each score and counter. Text and Markdown lay them out. */
public final class HistoryTables {
    /**
     * One step.
     *
     * @param verdict null for a counter's
     */
    public record StepLine(int run, @Nullable Verdict verdict, List<String> cells) {}

    /**
     * One score or counter over all runs.
     *
     * @param marks stands under the bars, and points at the steps. It is empty if there are none.
     */
    public record Plot(boolean ofCounter, String name, String latest, String bars, String marks) {}

    public static final List<String> STEP_TITLES =
            List.of("Run", "Benchmark", "Metric", "Before", "After", "Change", "");
    public static final List<String> PLOT_TITLES = List.of("Benchmark", "Latest", "Oldest to newest");

    private static final String BARS = "▁▂▃▄▅▆▇█";
    private static final int WIDEST_PLOT = 60;
    /** A plot spans at least this share of its peak, so that noise looks flat. */
    private static final double LEAST_SPAN = 0.2;

    private final History history;
    private final HistoryWording wording;

    public HistoryTables(History history, HistoryWording wording) {
        this.history = history;
        this.wording = wording;
    }

    /** Newest first. */
    public List<StepLine> steps() {
        List<StepLine> lines = new ArrayList<>();
        for (Timeline timeline : history.timelines()) {
            for (Trend trend : timeline.trends()) {
                trend.steps().forEach(step -> lines.add(stepLine(timeline, trend, step)));
            }
        }
        lines.sort(Comparator.comparingInt(line -> -line.run));
        return lines;
    }

    private StepLine stepLine(Timeline timeline, Trend trend, Step step) {
        var verdict = HistoryWording.verdict(timeline, trend, step);
        return new StepLine(
                step.run(),
                verdict.orElse(null),
                List.of(
                        wording.run(step.run()),
                        wording.name(timeline),
                        verdict.isPresent() ? "time" : Wording.clip(trend.name()),
                        HistoryWording.value(trend, step.before()),
                        HistoryWording.value(trend, step.after()),
                        HistoryWording.change(timeline, trend, step),
                        HistoryWording.setup(timeline, step)));
    }

    public List<Plot> plots() {
        List<Plot> plots = new ArrayList<>();
        for (Timeline timeline : history.timelines()) {
            for (Trend trend : timeline.trends()) {
                boolean ofCounter = !trend.equals(timeline.score());
                double latest = trend.values()[history.runs().size() - 1];
                plots.add(new Plot(
                        ofCounter,
                        ofCounter ? Wording.clip(trend.name()) : wording.name(timeline),
                        Double.isNaN(latest) ? "" : HistoryWording.value(trend, latest),
                        bars(trend.values()),
                        trend.steps().isEmpty() ? "" : marks(trend)));
            }
        }
        return plots;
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
}
