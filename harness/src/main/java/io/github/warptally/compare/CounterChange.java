package io.github.warptally.compare;

import io.github.warptally.metric.Direction;
import io.github.warptally.metric.Metric;
import io.github.warptally.metric.Role;
import io.github.warptally.metric.Unit;
import io.github.warptally.result.Measurement;
import io.github.warptally.result.Pace;
import io.github.warptally.result.Series;
import io.github.warptally.stats.Digits;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What became of one secondary metric. Both series are in the base's unit.
 *
 * @param gate its margin, if it is gated
 */
public record CounterChange(
        String name,
        Series base,
        Series head,
        Judgement judgement,
        @Nullable Double gate) {
    /** An explanation fails nothing, so it needs less proof than a gate. */
    private static final Judge EXPLAINING = new Judge(0.005, 5, 1);
    /** Nothing allocates or moves less than a byte, so less is the harness's own share. */
    private static final double LEAST_BYTES = 1;

    /** Empty unless both sides have a value of it, in units that can be converted. */
    static Optional<CounterChange> of(String name, Measurement base, Measurement head, Rules rules, Judge judge) {
        Series before = base.metrics().get(name);
        Series after = head.metrics().get(name);
        if (before == null
                || after == null
                || before.forks().count() == 0
                || after.forks().count() == 0) {
            return Optional.empty();
        }
        Double gate = rules.gates().get(name);
        return after.in(before.unit()).map(converted -> {
            Judgement judgement = (gate == null ? EXPLAINING : judge.withMargin(gate))
                    .counter(before, converted, higherIsBetter(name, before), exact(name));
            if (before.unit().equals(Unit.BYTES.symbol())
                    && Math.abs(converted.typical() - before.typical()) < LEAST_BYTES) {
                judgement = new Judgement(Verdict.SAME, judgement.ratio(), null, Judgement.Basis.SCORES);
            }
            return new CounterChange(name, before, converted, judgement, gate);
        });
    }

    static boolean exact(String name) {
        return Metric.labelled(name)
                .filter(metric -> metric.role() == Role.EXACT)
                .isPresent();
    }

    private static boolean higherIsBetter(String name, Series series) {
        return Metric.labelled(name)
                .map(metric -> metric.better() == Direction.HIGHER || metric == Metric.CLOCK)
                .orElseGet(() -> name.equals("IPC")
                        || Pace.of(series.unit()).filter(Pace::throughput).isPresent());
    }

    boolean higherIsBetter() {
        return higherIsBetter(name, base);
    }

    public boolean failsGate() {
        return gate != null && judgement.verdict() == Verdict.REGRESSION;
    }

    /** As in "4.0x", or for a percentage "+12 points". */
    public String text() {
        // A ratio to next to nothing is noise.
        if (!base.unit().equals(Unit.PERCENT.symbol()) && Math.abs(Math.log(judgement.ratio())) > Math.log(1000)) {
            int places = Math.max(base.typical(), head.typical()) >= 10 ? 0 : 3;
            return "from " + Digits.decimals(base.typical(), places) + " to " + Digits.decimals(head.typical(), places);
        }
        if (!base.unit().equals(Unit.PERCENT.symbol())) {
            return Double.isNaN(judgement.ratio()) ? "" : Digits.change(judgement.ratio());
        }
        double points = head.typical() - base.typical();
        return (points >= 0.05 ? "+" : "") + Digits.decimals(points, Math.abs(points) < 9.95 ? 1 : 0) + " points";
    }
}
