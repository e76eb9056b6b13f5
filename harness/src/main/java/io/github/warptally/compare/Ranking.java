package io.github.warptally.compare;

import static java.util.Objects.requireNonNull;

import io.github.warptally.policy.Policy;
import io.github.warptally.policy.Timing;
import io.github.warptally.result.Key;
import io.github.warptally.result.KeyIndex;
import io.github.warptally.result.Measurement;
import io.github.warptally.result.Run;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Ranks the variants of one run. */
public final class Ranking {
    private Ranking() {}

    public static Report of(Run run, Axis axis, Rules rules) {
        KeyIndex.ofDistinct(run.measurements());
        List<List<Measurement>> groups = axis.groups(run.measurements(), Measurement::key);
        int ranked = groups.stream().mapToInt(List::size).sum();
        Judge judge = rules.judge(ranked - groups.size(), 1);
        List<String> notes = new ArrayList<>(run.interruptions());
        notes.addAll(run.notes());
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
        return new Row(baseline, baseline, Change.none(Timing.SCORE), null, Ruling.PASSES, null);
    }

    /** From groups of rows that are judged against their baselines already, which come first. */
    public static Report of(List<List<Row>> groups, Axis axis, Judge judge, List<String> problems) {
        return of(groups, axis, judge, problems, Set.of());
    }

    /** The same where some variants were dropped: they got no more forks, since they were clearly slower. */
    public static Report of(List<List<Row>> groups, Axis axis, Judge judge, List<String> problems, Set<Key> dropped) {
        List<Row> rows = new ArrayList<>();
        List<String> notes = new ArrayList<>(
                Setups.of(groups.stream().flatMap(List::stream).map(Row::latest).toList()));
        for (List<Row> group : groups) {
            Row baseline = group.getFirst();
            if (axis.baseline() != null && !axis.isBaseline(baseline.key())) {
                notes.add(axis.group(baseline.key()) + " has no " + axis.baseline() + ", so its baseline is "
                        + axis.variant(baseline.key()) + ".");
            }
            rows.addAll(ranked(group, axis, judge, dropped));
        }
        List<Row> pairs = rows.stream()
                .filter(row -> !requireNonNull(row.standing()).baseline())
                .toList();
        long unjudged = pairs.stream()
                .filter(row -> requireNonNull(row.change()).time().unjudged() && !dropped.contains(row.key()))
                .count();
        if (unjudged > 0) {
            notes.add(unjudged + " of " + pairs.size() + " variants are " + Doubt.NO_STATISTICS.remedy());
        }
        notes.addAll(Setups.timings(pairs));
        return new Report(Report.Kind.RANKING, rows, notes, problems);
    }

    private static List<Row> ranked(List<Row> group, Axis axis, Judge judge, Set<Key> dropped) {
        Row baseline = group.getFirst();
        // One variant's kernels cannot be ranked against another's whole time.
        Timing timing = group.stream()
                        .skip(1)
                        .allMatch(row -> requireNonNull(row.change()).timing() == Timing.GPU_TIME)
                ? Timing.GPU_TIME
                : Timing.SCORE;
        var rules = new Rules(judge.margin(), Map.of(), timing, Set.of(), Policy.NONE);
        List<Row> ranked = new ArrayList<>();
        Row leader = null;
        Row nextBetter = null;
        int rank = 0;
        for (Row given : group.stream()
                .sorted(Comparator.comparingDouble(one -> timing.nanos(one.latest())))
                .toList()) {
            boolean isBaseline = given.key().equals(baseline.key());
            Row row = isBaseline || requireNonNull(given.change()).timing() == timing
                    ? given
                    : Row.of(baseline.latest(), given.latest(), rules, judge);
            if (leader == null
                    || dropped.contains(row.key()) != dropped.contains(leader.key())
                    || differ(leader, row, baseline, judge, timing)) {
                nextBetter = leader;
                leader = row;
                rank = ranked.size() + 1;
            }
            Key key = row.latest().key();
            Row.Rival rival = nextBetter == null || nextBetter.key().equals(baseline.key())
                    ? null
                    : new Row.Rival(
                            axis.variant(nextBetter.key()), Change.of(nextBetter.latest(), row.latest(), rules, judge));
            var standing = new Row.Standing(axis.group(key), axis.variant(key), rank, isBaseline, rival);
            ranked.add(new Row(
                    row.base(),
                    row.head(),
                    isBaseline ? Change.none(timing) : row.change(),
                    standing,
                    Ruling.PASSES,
                    null));
        }
        return ranked;
    }

    /** Against the baseline, the row's own verdict holds, so that ranks and verdicts never disagree. */
    private static boolean differ(Row faster, Row slower, Row baseline, Judge judge, Timing timing) {
        if (faster.key().equals(baseline.key()) || slower.key().equals(baseline.key())) {
            return faster.verdict().changed() || slower.verdict().changed();
        }
        return judge.time(faster.latest(), slower.latest(), timing).verdict().changed();
    }
}
