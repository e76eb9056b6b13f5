package io.github.warptally.report.wording;

import io.github.warptally.compare.Verdict;
import io.github.warptally.history.History;
import io.github.warptally.history.Step;
import io.github.warptally.history.Timeline;
import io.github.warptally.history.Trend;
import io.github.warptally.metric.Unit;
import io.github.warptally.stats.Digits;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The words and figures that a history's text and HTML share. */
public final class HistoryWording {
    private final History history;
    private final Names names;

    public HistoryWording(History history) {
        this.history = history;
        names = new Names(history.timelines().stream().map(Timeline::key).toList());
    }

    public String headline() {
        List<Timeline> all = history.timelines();
        long stepped = all.stream().filter(timeline -> timeline.stepCount() > 0).count();
        return (stepped == 0 ? "No step in " : "Steps in " + stepped + " of ")
                + Wording.several(all.size(), "benchmark") + " over "
                + Wording.several(history.runs().size(), "run");
    }

    /** First the order that the runs were put in, since all else rests on it. */
    public List<String> notes() {
        return Stream.concat(Stream.of(order(run(0), run(history.runs().size() - 1))), history.notes().stream())
                .toList();
    }

    public static String order(String oldest, String newest) {
        return "The oldest run is " + oldest + ", and the newest " + newest + ".";
    }

    public String run(int position) {
        return Wording.clip(history.runs().get(position));
    }

    public String name(Timeline timeline) {
        return names.of(timeline.key());
    }

    /** Only a score has one: whether a counter should rise depends on why it did. */
    public static Optional<Verdict> verdict(Timeline timeline, Trend trend, Step step) {
        return trend.equals(timeline.score())
                ? Optional.of(timeline.ratio(trend, step) > 1 ? Verdict.REGRESSION : Verdict.IMPROVEMENT)
                : Optional.empty();
    }

    public static String change(Timeline timeline, Trend trend, Step step) {
        if (!trend.latest().unit().equals(Unit.PERCENT.symbol())) {
            return Digits.change(timeline.ratio(trend, step));
        }
        double points = step.after() - step.before();
        return (points > 0 ? "+" : "") + Digits.significant(points, 2) + " points";
    }

    public static String value(Trend trend, double value) {
        Scale scale = Scale.of(value, trend.latest().unit());
        return scale.number(value) + " " + scale.unit();
    }

    public static String setup(Timeline timeline, Step step) {
        return String.join("; ", timeline.setupChangesAt(step));
    }
}
