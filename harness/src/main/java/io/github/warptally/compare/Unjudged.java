package io.github.warptally.compare;

import static java.util.Objects.requireNonNull;

import io.github.warptally.metric.NearNames;
import io.github.warptally.policy.FailOn;
import io.github.warptally.policy.Terms;
import io.github.warptally.result.Measurement;
import io.github.warptally.result.Series;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Words what the rules ask for and the results cannot answer, with one sentence for each kind. */
final class Unjudged {
    private static final Set<Doubt> OFTEN_MEANT = Set.of(Doubt.NO_STATISTICS, Doubt.MISSING);

    private Unjudged() {}

    static List<String> doubts(List<Row> rows, boolean allowed) {
        Map<Doubt, List<Row>> kinds = new EnumMap<>(Doubt.class);
        rows.stream()
                .filter(Row::undecided)
                .forEach(
                        row -> kinds.computeIfAbsent(requireNonNull(row.ruling().doubt()), _ -> new ArrayList<>())
                                .add(row));
        return kinds.entrySet().stream()
                .map(kind -> subject(kind.getValue())
                        + kind.getKey().remedy()
                        + (!allowed && OFTEN_MEANT.contains(kind.getKey())
                                ? " With --allow-undecided, such rows pass."
                                : ""))
                .toList();
    }

    /** Without its parameters, which can be longer than the remedy that follows. */
    private static String subject(List<Row> rows) {
        return rows.getFirst().key().shortName()
                + (rows.size() == 1 ? " is " : " and " + (rows.size() - 1) + " more are ");
    }

    static List<String> gates(List<Row> pairs) {
        Map<String, List<Row>> lacking = new LinkedHashMap<>();
        List<Row> ungated = new ArrayList<>();
        for (Row row : pairs) {
            Change change = requireNonNull(row.change());
            Terms terms = change.terms();
            if (change.lacksGatedCounter()) {
                terms.gates().keySet().stream()
                        .filter(name -> !change.has(name))
                        .forEach(name -> lacking.computeIfAbsent(name, _ -> new ArrayList<>())
                                .add(row));
            }
            if (terms.failOn() == FailOn.COUNTERS
                    && terms.gates().isEmpty()
                    && terms.budgets().isEmpty()) {
                ungated.add(row);
            }
        }
        List<String> problems = new ArrayList<>();
        lacking.forEach((name, rows) -> {
            Row first = rows.getFirst();
            Measurement side =
                    first.latest().metrics().containsKey(name) ? requireNonNull(first.base()) : first.latest();
            problems.add("The gated counter " + name + missing(name, rows.size(), pairs.size(), first, side));
        });
        if (!ungated.isEmpty()) {
            problems.add("The policy fails " + ungated.getFirst().key()
                    + " on its counters alone, but gives it no gate and no budget.");
        }
        return problems;
    }

    static List<String> budgets(List<Row> rows, Rules rules) {
        Map<String, List<Row>> lacking = new LinkedHashMap<>();
        Map<String, String> misfits = new LinkedHashMap<>();
        for (Row row : rows) {
            for (Spending spending : row.ruling().spendings()) {
                Series series = spending.series();
                if (spending.state() != Spending.State.UNKNOWN
                        || rules.terms(row.key()).failOn() == FailOn.NOTHING) {
                    continue;
                }
                if (series != null && spending.budget().in(series.unit()).isEmpty()) {
                    misfits.putIfAbsent(
                            spending.name(),
                            "The budget of " + spending.name() + " is "
                                    + spending.budget().text() + ", but " + row.key() + " has it in " + series.unit()
                                    + ".");
                } else if (row.ruling().doubt() != Doubt.NO_SCORE) {
                    lacking.computeIfAbsent(spending.name(), _ -> new ArrayList<>())
                            .add(row);
                }
            }
        }
        List<String> problems = new ArrayList<>(misfits.values());
        lacking.forEach((name, some) -> problems.add("The budgeted counter " + name
                + missing(
                        name,
                        some.size(),
                        rows.size(),
                        some.getFirst(),
                        some.getFirst().latest())));
        return problems;
    }

    private static String missing(String name, int count, int of, Row first, Measurement side) {
        return " is missing from " + count + " of " + of + " benchmarks, first from " + first.key() + " at "
                + side.origin() + "."
                + (side.metrics().isEmpty()
                        ? " That run had no profiler."
                        : NearNames.suggest(name, List.copyOf(side.metrics().keySet())));
    }
}
