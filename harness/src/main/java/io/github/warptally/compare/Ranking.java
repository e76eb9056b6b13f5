package io.github.warptally.compare;

import io.github.warptally.result.Key;
import io.github.warptally.result.KeyIndex;
import io.github.warptally.result.Measurement;
import io.github.warptally.result.Run;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Ranks the variants of one run. */
public final class Ranking {
    private Ranking() {}

    public static Report of(Run run, Axis axis, Rules rules) {
        KeyIndex.ofDistinct(run.measurements());
        List<List<Measurement>> groups = axis.groups(run.measurements(), Measurement::key);
        int ranked = groups.stream().mapToInt(List::size).sum();
        Judge judge = rules.judge(ranked - groups.size(), 1);
        List<String> notes = new ArrayList<>(run.notes());
        run.crashed().forEach(name -> notes.add(name + " crashed."));
        if (ranked < run.measurements().size()) {
            notes.add((run.measurements().size() - ranked) + " of "
                    + run.measurements().size() + " benchmarks have no other variant, and are left out.");
        }
        return of(
                        groups.stream()
                                .map(group -> Stream.concat(
                                                Stream.of(baseline(group.getFirst())),
                                                group.stream()
                                                        .skip(1)
                                                        .map(variant ->
                                                                Row.of(group.getFirst(), variant, rules, judge)))
                                        .toList())
                                .toList(),
                        axis,
                        judge,
                        List.of())
                .with(notes);
    }

    public static Row baseline(Measurement baseline) {
        return new Row(baseline, baseline, Change.NONE, null);
    }

    /** From groups of rows that are judged against their baselines already, which come first. */
    public static Report of(List<List<Row>> groups, Axis axis, Judge judge, List<String> problems) {
        List<Row> rows = new ArrayList<>();
        List<String> notes = new ArrayList<>(
                Setups.of(groups.stream().flatMap(List::stream).map(Row::latest).toList()));
        for (List<Row> group : groups) {
            Row baseline = group.getFirst();
            if (axis.baseline() != null && !axis.isBaseline(baseline.key())) {
                notes.add(axis.group(baseline.key()) + " has no " + axis.baseline() + ", so its baseline is "
                        + axis.variant(baseline.key()) + ".");
            }
            rows.addAll(ranked(group, axis, judge));
        }
        notes.addAll(Comparison.unjudged(
                groups.stream().flatMap(group -> group.stream().skip(1)).toList()));
        return new Report(Report.Kind.RANKING, rows, notes, problems);
    }

    private static List<Row> ranked(List<Row> group, Axis axis, Judge judge) {
        Row baseline = group.getFirst();
        List<Row> ranked = new ArrayList<>();
        Row leader = null;
        int rank = 0;
        for (Row row : group.stream()
                .sorted(Comparator.comparingDouble(one -> one.latest().nanosPerOperation()))
                .toList()) {
            if (leader == null || differ(leader, row, baseline, judge)) {
                leader = row;
                rank = ranked.size() + 1;
            }
            Key key = row.latest().key();
            var standing = new Row.Standing(axis.group(key), axis.variant(key), rank, key.equals(baseline.key()));
            ranked.add(new Row(row.base(), row.head(), row.change(), standing));
        }
        return ranked;
    }

    /** Against the baseline, the row's own verdict holds, so that ranks and verdicts never disagree. */
    private static boolean differ(Row faster, Row slower, Row baseline, Judge judge) {
        if (faster.key().equals(baseline.key()) || slower.key().equals(baseline.key())) {
            return faster.verdict().changed() || slower.verdict().changed();
        }
        return judge.time(faster.latest(), slower.latest()).verdict().changed();
    }
}
