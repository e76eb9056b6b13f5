package io.github.warptally.compare;

import io.github.warptally.metric.Metric;
import io.github.warptally.metric.Role;
import io.github.warptally.metric.Unit;
import io.github.warptally.policy.Better;
import io.github.warptally.policy.Terms;
import io.github.warptally.result.Measurement;
import io.github.warptally.result.Series;
import io.github.warptally.stats.Digits;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What became of one secondary metric. Both series are in the base's unit.
 *
 * @param gate its margin, if it is gated or a member
 * @param member whether it is the score of one method of a group
 */
public record CounterChange(
        String name,
        Series base,
        Series head,
        Judgement judgement,
        @Nullable Double gate,
        boolean member) {
    /** Nothing allocates or moves less than a byte, so less is the harness's own share. */
    static final double LEAST_BYTES = 1;

    /** Empty unless both sides have a value of it, in units that can be converted. */
    static Optional<CounterChange> of(
            String name, Measurement base, Measurement head, Terms terms, boolean member, Judge judge) {
        Series before = base.metrics().get(name);
        Series after = head.metrics().get(name);
        if (before == null
                || after == null
                || (!member && (before.forks().count() == 0 || after.forks().count() == 0))) {
            return Optional.empty();
        }
        Double gate = member && !terms.gates().containsKey(name)
                ? Double.valueOf(terms.margin())
                : terms.gates().get(name);
        return after.countedLike(before).in(before.unit()).map(converted -> {
            Series reference = before.countedLike(converted);
            Judgement judgement =
                    (gate == null ? Judge.EXPLAINING : judge.withMargin(gate)).counter(name, reference, converted);
            boolean crumbs = before.unit().equals(Unit.BYTES.symbol())
                    && Math.abs(converted.typical() - reference.typical()) < LEAST_BYTES;
            return new CounterChange(
                    name, reference, converted, crumbs ? judgement.dismissed() : judgement, gate, member);
        });
    }

    static boolean exact(String name) {
        return Metric.labelled(name)
                .filter(metric -> metric.role() == Role.EXACT)
                .isPresent();
    }

    boolean higherIsBetter() {
        return Better.whenHigher(name, base.unit());
    }

    CounterChange dismissed() {
        return new CounterChange(name, base, head, judgement.dismissed(), gate, member);
    }

    CounterChange unproven() {
        return exact(name) ? this : new CounterChange(name, base, head, judgement.unproven(), gate, member);
    }

    /** Empty unless it has a gate. */
    Optional<Check> check() {
        return Optional.ofNullable(gate)
                .map(margin -> new Check(name, member, base, head, judgement, margin, higherIsBetter()));
    }

    /** Whether the difference is large enough to cost 1 % of an operation that takes so long. */
    public boolean isMaterial(double nanosPerOperation) {
        return Materiality.of(this, nanosPerOperation);
    }

    /** Head less base. */
    double difference() {
        return head.typical() - base.typical();
    }

    public boolean failsGate() {
        return gate != null && judgement.verdict() == Verdict.REGRESSION;
    }

    /** As in "4.0x", or for a percentage "+12 points". */
    public String text() {
        if (!Double.isFinite(base.typical() + head.typical())
                || (Double.isNaN(judgement.ratio()) && !base.unit().equals(Unit.PERCENT.symbol()))) {
            return "";
        }
        // A ratio to next to nothing is noise.
        if (!base.unit().equals(Unit.PERCENT.symbol()) && Math.abs(Math.log(judgement.ratio())) > Math.log(1000)) {
            int places = Math.max(base.typical(), head.typical()) >= 10 ? 0 : 3;
            return "from " + amount(base.typical(), places) + " to " + amount(head.typical(), places);
        }
        if (!base.unit().equals(Unit.PERCENT.symbol())) {
            return Digits.change(judgement.ratio());
        }
        double points = difference();
        return (points >= 0.05 ? "+" : "") + Digits.decimals(points, Math.abs(points) < 9.95 ? 1 : 0) + " points";
    }

    private static String amount(double value, int places) {
        int thousands = Math.clamp((long) (Math.log10(Math.abs(value)) / 3), 0, 4);
        return thousands < 2
                ? Digits.decimals(value, places)
                : Digits.significant(value / Math.pow(1000, thousands), 3) + " " + "MGT".charAt(thousands - 2);
    }
}
