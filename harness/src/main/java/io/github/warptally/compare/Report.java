package io.github.warptally.compare;

import io.github.warptally.result.Key;
import io.github.warptally.result.Run;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.stream.Stream;

/**
 * What every format is written from.
 *
 * @param notes what the reader should know first
 * @param problems what keeps it from passing, other than regressions, each with its remedy
 */
public record Report(
        Kind kind, List<Row> rows, List<String> notes, List<String> problems, Outcome outcome, Provenance provenance) {
    public enum Kind {
        RUN,
        COMPARISON,
        RANKING
    }

    /** Only a comparison is a gate: a slower variant is a finding, not a failure. */
    public enum Outcome {
        PASSED,
        FAILED,
        /** Nothing is proven to be slower, but not everything was judged. */
        UNDECIDED,
        /** There was nothing to judge, or the rules ask for a counter that was not counted. */
        NO_VERDICT
    }

    /** What the results do not tell about themselves. A text is empty where it is unknown. */
    public record Provenance(String baseCommit, String headCommit, String forkLengths, boolean identicalBuilds) {
        static final Provenance UNKNOWN = new Provenance("", "", "", false);
    }

    /** One that gates no row. */
    public Report(Kind kind, List<Row> rows, List<String> notes, List<String> problems) {
        this(kind, rows, notes, problems, problems.isEmpty() ? Outcome.PASSED : Outcome.NO_VERDICT, Provenance.UNKNOWN);
    }

    public static Report of(Run run) {
        List<String> notes = new ArrayList<>(Setups.of(run.measurements()));
        notes.addAll(run.interruptions());
        notes.addAll(run.notes());
        if (run.measurements().stream().anyMatch(one -> one.score().forks().count() < 2)) {
            notes.add("An interval needs two forks or more, in JMH's JSON or its log.");
        }
        run.crashed().forEach(name -> notes.add(name + " crashed."));
        return new Report(Kind.RUN, run.measurements().stream().map(Row::added).toList(), notes, List.of());
    }

    public Report with(List<String> moreNotes) {
        List<String> all =
                Stream.concat(notes.stream(), moreNotes.stream()).distinct().toList();
        return new Report(kind, rows, all, problems, outcome, provenance);
    }

    public Report withCommits(String base, String head) {
        return with(new Provenance(base, head, provenance.forkLengths, provenance.identicalBuilds));
    }

    /** As in "3 s of warm-up and 2 s measured". */
    public Report withForkLengths(String lengths) {
        return with(new Provenance(provenance.baseCommit, provenance.headCommit, lengths, provenance.identicalBuilds));
    }

    private Report with(Provenance other) {
        return new Report(kind, rows, notes, problems, outcome, other);
    }

    /** By the rows' keys. A row that has not changed gets none. */
    public Report withCauses(Map<Key, ? extends Cause> causes) {
        List<Row> explained = rows.stream()
                .map(row -> row.verdict().changed() && causes.containsKey(row.key())
                        ? row.because(causes.get(row.key()))
                        : row)
                .toList();
        return new Report(kind, explained, notes, problems, outcome, provenance);
    }

    public long count(Verdict verdict) {
        return rows.stream().filter(row -> row.verdict() == verdict).count();
    }

    public long count(Ruling.Status status) {
        return rows.stream().filter(row -> row.ruling().status() == status).count();
    }

    /** The largest ratio that a time which passed as inconclusive can have. */
    public OptionalDouble largestMissedSlowdown() {
        return rows.stream()
                .filter(row -> row.ruling().status() == Ruling.Status.PASSES)
                .flatMap(row -> Stream.ofNullable(row.change()))
                .flatMap(change -> change.checks().stream())
                .filter(check -> check.ofTime()
                        && check.judgement().hasStatistics()
                        && check.judgement().verdict() == Verdict.INCONCLUSIVE)
                .mapToDouble(Check::worstCase)
                .filter(ratio -> ratio > 1)
                .max();
    }
}
