package io.github.warptally.compare;

import static java.util.Objects.requireNonNull;

import io.github.warptally.metric.Metric;
import io.github.warptally.result.Key;
import io.github.warptally.result.Measurement;
import io.github.warptally.result.Series;
import io.github.warptally.stats.Digits;
import io.github.warptally.stats.Steadiness;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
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
        @Nullable Standing standing,
        Ruling ruling,
        @Nullable Cause cause) {
    /**
     * A variant's place in its group.
     *
     * @param rank shared by variants that are not proven to differ
     * @param nextBetter null unless that is another than the baseline, and proven to be faster
     */
    public record Standing(
            Key group,
            String variant,
            int rank,
            boolean baseline,
            @Nullable Rival nextBetter) {}

    /** Another variant, and the change from it to this one. */
    public record Rival(String variant, Change change) {}

    /** A step of an H100's clock is 0.8 %. */
    private static final double THROTTLED = 1.02;

    public static Row of(@Nullable Measurement base, @Nullable Measurement head, Rules rules, Judge judge) {
        Change change = base == null || head == null ? null : Change.of(base, head, rules, judge);
        return new Row(base, head, change, null, head == null ? Ruling.MISSING : Ruling.PASSES, null).under(rules);
    }

    public static Row added(Measurement head) {
        return new Row(null, head, null, null, Ruling.PASSES, null);
    }

    /** A benchmark that head's build is known not to have. */
    public static Row removed(Measurement base) {
        return new Row(base, null, null, null, Ruling.PASSES, null);
    }

    /** A benchmark of which head has no result. It may have crashed. */
    public static Row missing(Measurement base) {
        return new Row(base, null, null, null, Ruling.MISSING, null);
    }

    /** A pair whose regression was seen in short forks only. It is undecided. */
    public Row unconfirmed(Rules rules) {
        return new Row(base, head, requireNonNull(change).unconfirmed(), standing, ruling, cause).under(rules);
    }

    /** A pair whose forks ended before its first test. It is undecided, unless it fails all the same. */
    public Row outOfTime(Rules rules) {
        return new Row(base, head, requireNonNull(change).doubted(Doubt.OUT_OF_TIME), standing, ruling, cause)
                .under(rules);
    }

    Row under(Rules rules) {
        return new Row(base, head, change, standing, Ruling.of(this, rules), cause);
    }

    Row because(@Nullable Cause found) {
        return new Row(base, head, change, standing, ruling, found);
    }

    public boolean fails() {
        return ruling.status() == Ruling.Status.FAILS;
    }

    public boolean undecided() {
        return ruling.status() == Ruling.Status.UNDECIDED;
    }

    /** The time that was judged, of one of this row's sides. */
    public Series timeOf(Measurement side) {
        return change == null ? side.score() : change.timing().of(side);
    }

    /** The head, if there is one. */
    public Measurement latest() {
        return head != null ? head : requireNonNull(base);
    }

    public Key key() {
        return base == null || head == null || standing != null ? latest().key() : fullerKey(base, head);
    }

    /** The side's that says more, since a text table leaves some of it out. */
    static Key fullerKey(Measurement base, Measurement head) {
        return head.key().threads() == Key.UNKNOWN_THREADS && base.key().threads() != Key.UNKNOWN_THREADS
                ? base.key()
                : head.key();
    }

    public Verdict verdict() {
        if (ruling.overBudget()) {
            return Verdict.REGRESSION;
        }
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
        throttling(base, head).ifPresent(warnings::add);
        warnings(base).forEach(warning -> warnings.add("Base: " + warning));
        warnings(head).forEach(warning -> warnings.add("Head: " + warning));
        return warnings;
    }

    private static Optional<String> throttling(Measurement base, Measurement head) {
        Series before = base.metrics().get(Metric.CLOCK.label());
        Series after = head.metrics().get(Metric.CLOCK.label());
        if (before == null || after == null) {
            return Optional.empty();
        }
        double low = Math.min(before.score(), after.score());
        double high = Math.max(before.score(), after.score());
        return high > THROTTLED * low
                ? Optional.of("The GPU was throttled in " + (after.score() < before.score() ? "head" : "base")
                        + ": its clock was " + Digits.decimals(low, 0) + " MHz, against " + Digits.decimals(high, 0)
                        + " on the other side.")
                : Optional.empty();
    }

    private static List<String> warnings(Measurement measurement) {
        List<String> warnings = new ArrayList<>();
        Series score = measurement.score();
        // Steps of the last printed digit would pass for drift.
        if (score.raw() && score.rounding() < score.score() / 100) {
            warnings.addAll(Steadiness.of(score.forks(), measurement.scoreUnit().throughput()));
        }
        Series clock = measurement.metrics().get(Metric.CLOCK.label());
        if (clock != null) {
            Steadiness.ofClock(clock.forks()).ifPresent(warnings::add);
        }
        warnings.addAll(measurement.remarks());
        return warnings;
    }
}
