package io.github.warptally.run;

import io.github.warptally.compare.Change;
import io.github.warptally.compare.Check;
import io.github.warptally.compare.Judgement;
import io.github.warptally.compare.Row;
import io.github.warptally.compare.Rules;
import io.github.warptally.result.Measurement;
import io.github.warptally.stats.Digits;
import java.util.List;
import java.util.Optional;

/**
 * A failure that short forks show, and that a slower warm-up could explain.
 *
 * @param failed its checks that fail. There are none if it is only over a budget.
 * @param forks of each side
 */
record Suspicion(List<Check> failed, int forks) {
    /** Chance is ruled out already, so the warm forks need only be this many standard errors beyond the margin. */
    private static final double ERRORS = 1.3;

    /** Empty if the row passes, or fails on an exact count, which no warm-up moves. */
    static Optional<Suspicion> of(Row row, int forks, Rules rules) {
        boolean certain =
                row.change() != null && checks(row.unconfirmed(rules)).stream().anyMatch(Check::fails);
        return row.fails() && !certain
                ? Optional.of(
                        new Suspicion(checks(row).stream().filter(Check::fails).toList(), forks))
                : Optional.empty();
    }

    private static List<Check> checks(Row row) {
        Change change = row.change();
        return change == null ? List.of() : change.checks();
    }

    /** Whether so many warm forks a side bear it out. */
    boolean persistsIn(Row warm, int warmForks) {
        if (failed.isEmpty()) {
            return warm.ruling().overBudget();
        }
        return failed.stream()
                .anyMatch(before -> checks(warm).stream()
                        .anyMatch(now ->
                                now.name().equals(before.name()) && persists(before, now.judgement(), warmForks)));
    }

    /** At least half of the change is left, and more than the noise of so few forks. */
    private boolean persists(Check before, Judgement now, int warmForks) {
        double sign = before.higherIsBetter() ? -1 : 1;
        double left = sign * Math.log(now.ratio());
        double error = before.judgement().error() * Math.sqrt((double) forks / warmForks);
        return left >= sign * Math.log(before.judgement().ratio()) / 2
                && left - ERRORS * error > Math.log1p(before.margin());
    }

    String confirmedBy(Measurement base, Measurement head, Lengths lengths) {
        return "The scores are of short forks. Forks that warmed up for "
                + Lengths.seconds(lengths.warmUp().total()) + " s confirm the regression, and score " + score(base)
                + " in base and " + score(head) + " in head.";
    }

    private static String score(Measurement side) {
        return Digits.significant(side.score().score(), 4) + " " + side.score().unit();
    }

    String notConfirmedAfter(Lengths lengths) {
        String seen = failed.stream()
                .findFirst()
                .map(check -> "showed " + Digits.change(check.judgement().ratio())
                        + (check.ofTime() ? "" : " in " + check.name()))
                .orElse("were over budget");
        return "Short forks " + seen + ", which these forks do not confirm after a warm-up of "
                + Lengths.seconds(lengths.warmUp().total()) + " s. It warms up more slowly, or that was chance.";
    }
}
