package io.github.warptally.run;

import static java.util.Objects.requireNonNull;

import io.github.warptally.compare.Axis;
import io.github.warptally.compare.Comparison;
import io.github.warptally.compare.Ranking;
import io.github.warptally.compare.Report;
import io.github.warptally.compare.Row;
import io.github.warptally.result.Key;
import io.github.warptally.result.Measurement;
import io.github.warptally.run.Evidence.State;
import io.github.warptally.run.Evidence.Warmth;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Turns the evidence of a run into its report, for {@code ab} and for {@code compare} on its folders alike. */
final class Assessment {
    /**
     * Why forks may be missing, and how to get them.
     *
     * @param sameRules whether the forks ran under the rules that now judge them
     */
    record Cut(String cause, String remedy, boolean sameRules) {}

    private final List<BaselineGroup> groups;
    private final Map<Job, Evidence> evidence;
    private final Criteria criteria;
    private final Cut cut;
    private final List<String> problems = new ArrayList<>();
    private final List<String> notes = new ArrayList<>();
    private int untested;
    private int dueMore;

    Assessment(List<BaselineGroup> groups, Map<Job, Evidence> evidence, Criteria criteria, Cut cut) {
        this.groups = groups;
        this.evidence = evidence;
        this.criteria = criteria;
        this.cut = cut;
    }

    /** Whether the report will have a row of this group that fails. */
    static boolean fails(BaselineGroup group, Map<Job, Evidence> evidence, Criteria criteria) {
        return new Assessment(List.of(group), evidence, criteria, new Cut("", "", true))
                .compared(group).stream().anyMatch(Row::fails);
    }

    /** A part of a suite may have been dealt no pair. */
    Report comparison(boolean whole) {
        List<Row> rows =
                groups.stream().flatMap(group -> compared(group).stream()).toList();
        if (untested > 0) {
            problems.add(untestedText());
        }
        return described(
                whole
                        ? Comparison.of(rows, criteria.rules(), problems)
                        : Comparison.ofPart(rows, criteria.rules(), problems));
    }

    Report ranking(Axis axis) {
        List<List<Row>> ranked = groups.stream()
                .map(this::ranked)
                .filter(rows -> !rows.isEmpty())
                .toList();
        Set<Key> dropped = evidence.values().stream()
                .filter(one -> one.state() == State.DROPPED)
                .map(one -> requireNonNull(one.merged()).key())
                .collect(Collectors.toSet());
        if (!dropped.isEmpty()) {
            notes.add(
                    dropped.size() + " of " + evidence.size() + " variants lost so clearly that they got fewer forks.");
        }
        if (untested > 0) {
            problems.add(untestedText());
        }
        return described(Ranking.of(ranked, axis, criteria.rules().judge(criteria.pairs(), 1), problems, dropped));
    }

    private Evidence of(Job job) {
        return requireNonNull(evidence.get(job));
    }

    private List<Row> compared(BaselineGroup group) {
        Job first = group.jobs().getFirst();
        boolean removed = group.pairs() == 0 && first.side().equals(Ab.BASE);
        if (removed && of(first).crash() != null) {
            // Otherwise no change could ever remove a benchmark that is broken.
            notes.add(first.key() + " was removed, and " + of(first).crash());
            return List.of();
        }
        if (crashed(group.jobs())) {
            return List.of();
        }
        Measurement base = of(first).merged();
        Evidence last = of(group.jobs().getLast());
        Measurement head = last.merged();
        if (base == null || head == null) {
            untested++;
            return List.of();
        }
        if (removed) {
            return List.of(Row.removed(base));
        }
        boolean paired = group.pairs() > 0 && Criteria.comparable(base, head);
        Row row = paired ? judged(base, last) : criteria.row(null, head, 1, last.warmth());
        List<Row> rows = new ArrayList<>(paired || group.pairs() == 0 ? List.of() : List.of(Row.removed(base)));
        if (last.warmth() != Warmth.SHORT
                || Suspicion.of(row, last.forks().size(), criteria.rules()).isEmpty()) {
            rows.add(paired && tooFew(last) ? row.outOfTime(criteria.rules()) : row);
        } else if (paired && !row.unconfirmed(criteria.rules()).fails()) {
            rows.add(row.unconfirmed(criteria.rules()));
            notes.add("Warm forks have not yet confirmed what short ones show. " + cut.remedy());
        } else {
            problems.add(row.key() + " is over its budget in short forks, and warm ones have not yet confirmed that. "
                    + cut.remedy());
        }
        return List.copyOf(rows);
    }

    private boolean tooFew(Evidence challenger) {
        return challenger.state() != State.DROPPED
                && challenger.forks().size() < criteria.stoppingRule().fewest();
    }

    /** A benchmark that crashed gets no row, whatever its other forks said. */
    private boolean crashed(List<Job> jobs) {
        return problems.addAll(jobs.stream()
                .filter(job -> of(job).crash() != null)
                .map(job -> job.key() + " " + of(job).crash())
                .toList());
    }

    private Row judged(Measurement base, Evidence challenger) {
        Measurement head = requireNonNull(challenger.merged());
        int forks = challenger.forks().size();
        Row row = criteria.row(base, remarked(head, challenger.remarks()), forks, challenger.warmth());
        if (!row.verdict().changed() && !row.undecided()) {
            // Such a row shows no warnings.
            challenger.remarks().forEach(remark -> notes.add(row.key() + ": " + remark));
        }
        if (tooFew(challenger)) {
            // A comparison says so in the row.
            untested += criteria.ranks() ? 1 : 0;
            notes.add(cut.cause() + ". " + cut.remedy());
        } else if (challenger.state() == State.OPEN
                || (!cut.sameRules() && !criteria.stoppingRule().settled(row, forks))) {
            dueMore++;
        }
        return row;
    }

    private static Measurement remarked(Measurement head, List<String> remarks) {
        return new Measurement(
                head.key(),
                head.score(),
                head.metrics(),
                head.facts(),
                head.limit(),
                Stream.concat(head.remarks().stream(), remarks.stream()).toList(),
                head.withheld(),
                head.details(),
                head.origin());
    }

    /** The baseline first. Empty if there is nothing to hold against it. */
    private List<Row> ranked(BaselineGroup group) {
        Job first = group.jobs().getFirst();
        boolean baselineCrashed = crashed(List.of(first));
        Measurement baseline = of(first).merged();
        List<Row> rows = new ArrayList<>();
        for (Job job : group.jobs().subList(1, group.jobs().size())) {
            Measurement variant = of(job).merged();
            if (crashed(List.of(job)) || baselineCrashed) {
                continue;
            }
            if (baseline == null || variant == null) {
                untested++;
            } else if (Criteria.comparable(baseline, variant)) {
                rows.add(judged(baseline, of(job)));
            }
        }
        if (!rows.isEmpty()) {
            rows.addFirst(Ranking.baseline(requireNonNull(baseline)));
        }
        return rows;
    }

    private String ofAll() {
        return " of "
                + groups.stream().mapToInt(group -> Math.max(1, group.pairs())).sum() + " benchmarks ";
    }

    private String untestedText() {
        return cut.cause() + " before " + untested + ofAll() + "had their first test. " + cut.remedy();
    }

    /** With the notes, and how long the forks were. */
    private Report described(Report report) {
        if (dueMore > 0) {
            notes.add(cut.cause() + " while " + dueMore + ofAll() + "were due more forks. " + cut.remedy());
        }
        if (evidence.values().stream().anyMatch(one -> one.warmth() != Warmth.WARM)) {
            notes.add("Forks this short can compare, but their scores may not be the steady ones."
                    + " For those, pass --as-annotated.");
        }
        List<Lengths> lengths = evidence.values().stream()
                .map(Evidence::lengths)
                .filter(Objects::nonNull)
                .toList();
        return report.with(notes)
                .withForkLengths(
                        lengths.isEmpty()
                                ? ""
                                : range(lengths, Lengths::warmUp) + " of warm-up and "
                                        + range(lengths, Lengths::measurement) + " measured");
    }

    private static String range(List<Lengths> all, Function<Lengths, Lengths.Phase> phase) {
        List<String> seconds = all.stream()
                .map(phase.andThen(Lengths.Phase::total))
                .sorted(Comparator.<Duration>naturalOrder())
                .map(Lengths::seconds)
                .distinct()
                .toList();
        return seconds.getFirst() + (seconds.size() > 1 ? " to " + seconds.getLast() : "") + " s";
    }
}
