package io.github.warptally.compare;

import static java.util.Objects.requireNonNull;

import io.github.warptally.metric.NearNames;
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

/** Compares a head with its base. */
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
                rows.add(Row.removed(measurement));
            }
        }
        return of(
                        rows,
                        rules,
                        Stream.concat(crashes(base, "base"), crashes(head, "head"))
                                .toList())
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

    private static Stream<String> crashes(Run run, String side) {
        return run.crashed().stream().map(name -> name + " crashed in " + side + ".");
    }

    /** From rows that are judged already, and the problems that cost other benchmarks theirs. */
    public static Report of(List<Row> rows, Rules rules, List<String> earlierProblems) {
        boolean empty = earlierProblems.isEmpty() && rows.stream().allMatch(row -> row.change() == null);
        return ofPart(rows, rules, empty ? List.of(NOTHING_IN_COMMON) : earlierProblems);
    }

    /** The same for a shard, which may have been dealt no pair. */
    public static Report ofPart(List<Row> rows, Rules rules, List<String> earlierProblems) {
        List<Row> pairs = rows.stream().filter(row -> row.change() != null).toList();
        List<String> problems = new ArrayList<>(earlierProblems);
        problems.addAll(missingGates(pairs, rules));
        List<String> notes = Setups.differences(pairs);
        notes.addAll(unjudged(pairs));
        return new Report(
                Report.Kind.COMPARISON,
                rows.stream()
                        .sorted(Comparator.comparing(Row::verdict).thenComparingDouble(Comparison::smallness))
                        .toList(),
                notes,
                problems);
    }

    /** Notes on what differs between the machines that ran these rows. */
    public static List<String> unlikeShards(List<Row> rows) {
        return Setups.unlike(rows.stream().map(Row::latest).toList());
    }

    /** The largest changes come first. Rows without one keep the file's order. */
    private static double smallness(Row row) {
        Change change = row.change();
        return change != null && change.verdict().changed()
                ? -Math.abs(Math.log(change.time().ratio()))
                : 0;
    }

    static List<String> unjudged(List<Row> pairs) {
        long count = pairs.stream()
                .filter(row -> requireNonNull(row.change()).time().unjudged())
                .count();
        return count == 0
                ? List.of()
                : List.of(count + " of " + pairs.size() + " unjudged: with one fork on a side, or no raw data, only"
                        + " \"twice as slow\" can be told from noise. Run JMH with -f 5 -rf json.");
    }

    private static List<String> missingGates(List<Row> pairs, Rules rules) {
        List<String> problems = new ArrayList<>();
        for (String name : rules.gates().keySet()) {
            List<Row> lacking = pairs.stream()
                    .filter(row -> !requireNonNull(row.change()).has(name))
                    .toList();
            if (!lacking.isEmpty()) {
                Row first = lacking.getFirst();
                Measurement side =
                        first.latest().metrics().containsKey(name) ? requireNonNull(first.base()) : first.latest();
                problems.add("The gated counter " + name + " is missing from " + lacking.size() + " of " + pairs.size()
                        + " benchmarks, first from " + first.key() + " at " + side.origin() + "."
                        + (side.metrics().isEmpty()
                                ? " That run had no profiler."
                                : NearNames.suggest(
                                        name, List.copyOf(side.metrics().keySet()))));
            }
        }
        return problems;
    }
}
