package io.github.warptally.compare;

import io.github.warptally.result.Run;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * What every format is written from.
 *
 * @param notes what the reader should know first
 * @param problems what prevented a verdict
 */
public record Report(Kind kind, List<Row> rows, List<String> notes, List<String> problems) {
    public enum Kind {
        RUN,
        COMPARISON,
        RANKING
    }

    /** Only a comparison is a gate: a slower variant is a finding, not a failure. */
    public enum Outcome {
        PASSED,
        FAILED,
        NO_VERDICT
    }

    public static Report of(Run run) {
        List<String> notes = new ArrayList<>(Setups.of(run.measurements()));
        notes.addAll(run.notes());
        if (run.measurements().stream().anyMatch(one -> one.score().forks().count() < 2)) {
            notes.add("An interval needs two forks or more, in JMH's JSON or its log.");
        }
        run.crashed().forEach(name -> notes.add(name + " crashed."));
        return new Report(Kind.RUN, run.measurements().stream().map(Row::added).toList(), notes, List.of());
    }

    public Report with(List<String> moreNotes) {
        return new Report(
                kind,
                rows,
                Stream.concat(notes.stream(), moreNotes.stream()).distinct().toList(),
                problems);
    }

    public long count(Verdict verdict) {
        return rows.stream().filter(row -> row.verdict() == verdict).count();
    }

    public Outcome outcome() {
        if (!problems.isEmpty()) {
            return Outcome.NO_VERDICT;
        }
        return kind == Kind.COMPARISON && count(Verdict.REGRESSION) > 0 ? Outcome.FAILED : Outcome.PASSED;
    }
}
