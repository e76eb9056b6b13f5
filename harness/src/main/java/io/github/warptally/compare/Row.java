package io.github.warptally.compare;

import static java.util.Objects.requireNonNull;

import io.github.warptally.metric.Metric;
import io.github.warptally.result.Key;
import io.github.warptally.result.Measurement;
import io.github.warptally.result.Series;
import io.github.warptally.stats.Steadiness;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One benchmark of a report. A single run has only heads, and so does a benchmark that was added.
 *
 * @param change present if both sides are
 */
public record Row(
        @Nullable Measurement base,
        @Nullable Measurement head,
        @Nullable Change change,
        @Nullable Standing standing) {
    /**
     * A variant's place in its group.
     *
     * @param rank shared by variants that are not proven to differ
     */
    public record Standing(Key group, String variant, int rank, boolean baseline) {}

    public static Row of(@Nullable Measurement base, @Nullable Measurement head, Rules rules, Judge judge) {
        return new Row(base, head, base == null || head == null ? null : Change.of(base, head, rules, judge), null);
    }

    public static Row added(Measurement head) {
        return new Row(null, head, null, null);
    }

    public static Row removed(Measurement base) {
        return new Row(base, null, null, null);
    }

    /** The head, if there is one. */
    public Measurement latest() {
        return head != null ? head : requireNonNull(base);
    }

    /** The side's that says more, since a text table leaves some of it out. */
    public Key key() {
        return base != null
                        && latest().key().threads() == Key.UNKNOWN_THREADS
                        && base.key().threads() != Key.UNKNOWN_THREADS
                        && standing == null
                ? base.key()
                : latest().key();
    }

    public Verdict verdict() {
        if (change != null) {
            return change.verdict();
        }
        return head == null ? Verdict.REMOVED : Verdict.ADDED;
    }

    /** On the measurements themselves. In a ranking, the baseline has its own row for its own. */
    public List<String> warnings() {
        if (base == null || head == null || standing != null) {
            return warnings(latest());
        }
        List<String> warnings = new ArrayList<>();
        warnings(base).forEach(warning -> warnings.add("Base: " + warning));
        warnings(head).forEach(warning -> warnings.add("Head: " + warning));
        return warnings;
    }

    private static List<String> warnings(Measurement measurement) {
        List<String> warnings = new ArrayList<>();
        Series score = measurement.score();
        // Steps of the last printed digit would pass for drift.
        if (score.raw() && score.rounding() < score.score() / 100) {
            warnings.addAll(Steadiness.of(score.forks(), measurement.pace().throughput()));
        }
        Series clock = measurement.metrics().get(Metric.CLOCK.label());
        if (clock != null) {
            Steadiness.ofClock(clock.forks()).ifPresent(warnings::add);
        }
        warnings.addAll(measurement.remarks());

        return warnings;
    }
}
