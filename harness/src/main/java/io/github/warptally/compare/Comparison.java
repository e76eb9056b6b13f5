package io.github.warptally.compare;

import io.github.warptally.result.InputException;
import io.github.warptally.result.Key;
import io.github.warptally.result.KeyIndex;
import io.github.warptally.result.Measurement;
import io.github.warptally.result.Run;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Compares a head with its base, and says whether the gate passes. */
public final class Comparison {
    public static final String NOTHING_IN_COMMON =
            "Base and head have no benchmark in common. They match by name, parameters, mode and threads.";

    private Comparison() {}

    public static Report of(Run base, Run head, Rules rules) {
        KeyIndex bases = KeyIndex.ofDistinct(base.measurements());
        KeyIndex heads = KeyIndex.ofDistinct(head.measurements());
        Map<Key, Measurement> partners = new HashMap<>();
        List<Row> rows = new ArrayList<>();
        for (Measurement measurement : head.measurements()) {
            partner(measurement, bases, base).ifPresent(partner -> partners.put(measurement.key(), partner));
        }
        Judge judge = rules.judge(partners.size(), 1);
        head.measurements().forEach(one -> rows.add(Row.of(partners.get(one.key()), one, rules, judge)));
        for (Measurement measurement : base.measurements()) {
            if (partner(measurement, heads, head).isEmpty()) {
                rows.add(Row.missing(measurement));
            }
        }
        return of(
                        rows,
                        rules,
                        Stream.concat(gaps(base, "base"), gaps(head, "head")).toList())
                .with(base.notes())
                .with(head.notes());
    }

    private static Optional<Measurement> partner(Measurement measurement, KeyIndex index, Run other) {
        List<Measurement> partners = index.find(measurement.key()).stream()
                .map(other.measurements()::get)
                .toList();
        if (partners.size() > 1) {
            throw new InputException(measurement.origin() + ": " + measurement.key() + " may be the benchmark at "
                    + partners.get(0).origin() + " or the one at "
                    + partners.get(1).origin()
                    + ", since a table has no package and no threads. Use JMH's JSON.");
        }
        return partners.stream().findFirst();
    }

    private static Stream<String> gaps(Run run, String side) {
        return Stream.concat(
                run.crashed().stream().map(name -> name + " crashed in " + side + "."), run.interruptions().stream());
    }

    /**
     * From rows that are judged already.
     *
     * @param gaps sentences on the benchmarks that have no row, since they crashed or the time ran out
     */
    public static Report of(List<Row> rows, Rules rules, List<String> gaps) {
        if (gaps.isEmpty() && !rules.identicalBuilds() && rows.stream().allMatch(row -> row.change() == null)) {
            return new Report(Report.Kind.COMPARISON, sorted(rows.stream()), List.of(), List.of(NOTHING_IN_COMMON));
        }
        return ofPart(rows, rules, gaps);
    }

    /** The same for a shard, which may have been dealt no pair. */
    public static Report ofPart(List<Row> unruled, Rules rules, List<String> gaps) {
        List<Row> rows = sorted(unruled.stream().map(row -> row.under(rules)));
        List<Row> pairs = rows.stream().filter(row -> row.change() != null).toList();
        List<String> problems = new ArrayList<>(gaps);
        List<String> misfits = new ArrayList<>();
        if (!rules.identicalBuilds()) {
            misfits.addAll(Unjudged.gates(pairs));
            misfits.addAll(Unjudged.budgets(rows, rules));
        }
        problems.addAll(misfits);
        List<String> notes =
                new ArrayList<>(rules.policy().notes(rows.stream().map(Row::key).toList()));
        (rules.allowsUndecided() ? notes : problems).addAll(Unjudged.doubts(rows, rules.allowsUndecided()));
        notes.addAll(Setups.differences(pairs));
        notes.addAll(Setups.timings(pairs));
        Report.Outcome outcome;
        if (!misfits.isEmpty()) {
            outcome = Report.Outcome.NO_VERDICT;
        } else if (rows.stream().anyMatch(Row::fails)) {
            outcome = Report.Outcome.FAILED;
        } else {
            outcome = problems.isEmpty() ? Report.Outcome.PASSED : Report.Outcome.UNDECIDED;
        }
        return new Report(
                Report.Kind.COMPARISON,
                rows,
                notes,
                problems,
                outcome,
                new Report.Provenance("", "", "", rules.identicalBuilds()));
    }

    /** Notes on what differs between the machines that ran these rows. */
    public static List<String> unlikeShards(List<Row> rows) {
        return Setups.unlike(rows.stream().map(Row::latest).toList());
    }

    private static List<Row> sorted(Stream<Row> rows) {
        return rows.sorted(Comparator.comparing((Row row) -> row.ruling().status())
                        .thenComparing(Row::verdict)
                        .thenComparingDouble(Comparison::smallness))
                .toList();
    }

    /** The largest changes come first. Rows without one keep the file's order. */
    private static double smallness(Row row) {
        Change change = row.change();
        return change != null && (change.verdict().changed() || row.undecided())
                ? -Math.abs(Math.log(change.time().ratio()))
                : 0;
    }
}
