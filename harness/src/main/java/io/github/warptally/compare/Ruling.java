package io.github.warptally.compare;

import io.github.warptally.policy.Acceptance;
import io.github.warptally.policy.FailOn;
import io.github.warptally.policy.Terms;
import io.github.warptally.result.Measurement;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What the rules make of one row.
 *
 * @param doubt why it is undecided, or would be if it were not accepted
 * @param acceptance the one that was tried. If the row still fails, it is slower than that allows.
 */
public record Ruling(
        Status status, @Nullable Doubt doubt, @Nullable Acceptance acceptance, List<Spending> spendings) {
    /** Reports list rows in this order. */
    public enum Status {
        FAILS,
        UNDECIDED,
        ACCEPTED,
        /** A regression of something that the policy does not gate. */
        REPORTED,
        PASSES
    }

    static final Ruling PASSES = new Ruling(Status.PASSES, null, null, List.of());
    static final Ruling MISSING = new Ruling(Status.UNDECIDED, Doubt.MISSING, null, List.of());

    static Ruling of(Row row, Rules rules) {
        Terms terms = rules.terms(row.key());
        Measurement head = row.head();
        if (rules.identicalBuilds() || head == null) {
            return rules.identicalBuilds() || terms.failOn() == FailOn.NOTHING ? PASSES : row.ruling();
        }
        List<Spending> spendings = terms.budgets().entrySet().stream()
                .map(budget -> Spending.of(budget.getKey(), budget.getValue(), head))
                .toList();
        Change change = row.change();
        boolean overBudget = has(spendings, Spending.State.OVER);
        Status otherwise = overBudget || (change != null && change.verdict() == Verdict.REGRESSION)
                ? Status.REPORTED
                : Status.PASSES;
        if (terms.failOn() == FailOn.NOTHING) {
            return new Ruling(otherwise, null, null, spendings);
        }
        List<Check> checks = change == null ? List.of() : change.checks();
        boolean fails = overBudget || checks.stream().anyMatch(Check::fails);
        Doubt given = change == null || checks.isEmpty() ? null : change.doubt();
        Doubt doubt = fails ? null : given != null ? given : doubt(head, checks, spendings);
        if (!fails && doubt == null) {
            return new Ruling(otherwise, null, null, spendings);
        }
        Acceptance acceptance =
                fails || doubt == Doubt.FAR_SLOWER || doubt == Doubt.UNCONFIRMED || doubt == Doubt.NEAR_BUDGET
                        ? rules.policy().acceptance(row.key()).orElse(null)
                        : null;
        boolean accepted = acceptance != null
                && checks.stream().noneMatch(check -> check.ofTime() && check.worsening() > 1 + acceptance.upTo());
        return new Ruling(
                accepted ? Status.ACCEPTED : fails ? Status.FAILS : Status.UNDECIDED, doubt, acceptance, spendings);
    }

    private static @Nullable Doubt doubt(Measurement head, List<Check> checks, List<Spending> spendings) {
        if (!Double.isFinite(head.score().score())) {
            return Doubt.NO_SCORE;
        }
        return checks.stream()
                .map(Check::doubt)
                .filter(Objects::nonNull)
                .min(Comparator.naturalOrder())
                .orElse(has(spendings, Spending.State.NEAR) ? Doubt.NEAR_BUDGET : null);
    }

    private static boolean has(List<Spending> spendings, Spending.State state) {
        return spendings.stream().anyMatch(spending -> spending.state() == state);
    }

    public boolean overBudget() {
        return has(spendings, Spending.State.OVER);
    }
}
