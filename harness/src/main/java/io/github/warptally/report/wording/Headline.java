package io.github.warptally.report.wording;

import static io.github.warptally.report.wording.Wording.several;

import io.github.warptally.compare.Report;
import io.github.warptally.compare.Row;
import io.github.warptally.compare.Ruling.Status;
import io.github.warptally.compare.Verdict;
import io.github.warptally.stats.Digits;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** A report's first line. Many read no further, so it says all that a pass does not vouch for. It holds no name. */
final class Headline {
    private final Report report;

    private Headline(Report report) {
        this.report = report;
    }

    static String of(Report report) {
        if (report.outcome() == Report.Outcome.NO_VERDICT) {
            return "No verdict";
        }
        return switch (report.kind()) {
            case RUN -> several(report.rows().size(), "benchmark");
            case RANKING -> several(report.rows().size(), "variant") + ", fastest first";
            case COMPARISON -> new Headline(report).ofComparison();
        };
    }

    private String ofComparison() {
        List<String> parts = new ArrayList<>(List.of(verdict()));
        long undecided = report.count(Status.UNDECIDED);
        if (undecided > 0 && report.outcome() != Report.Outcome.UNDECIDED) {
            parts.add(undecided + " undecided");
        }
        if (report.count(Status.ACCEPTED) > 0) {
            parts.add(several(report.count(Status.ACCEPTED), "regression") + " accepted");
        }
        if (report.count(Status.REPORTED) > 0) {
            parts.add(several(report.count(Status.REPORTED), "regression") + " only reported");
        }
        long removed = count(row -> row.verdict() == Verdict.REMOVED && !row.undecided());
        long added = count(row -> row.verdict() == Verdict.ADDED && !row.undecided());
        if (removed + added > 0) {
            parts.add((removed > 0 ? removed + " removed" : "") + (removed > 0 && added > 0 ? " and " : "")
                    + (added > 0 ? added + " added" : "") + ", not compared");
        }
        if (report.outcome() == Report.Outcome.PASSED) {
            report.largestMissedSlowdown()
                    .ifPresent(ratio -> parts.add("a slowdown of up to "
                            + Digits.change(ratio).replace("+", "") + " could have been missed"));
        }
        return String.join("; ", parts);
    }

    private String verdict() {
        long compared = count(row -> row.change() != null || row.fails() || row.undecided());
        String in = " in " + several(compared, "benchmark");
        if (report.outcome() == Report.Outcome.FAILED) {
            return "Failed: " + several(report.count(Status.FAILS), "regression") + in;
        }
        if (report.outcome() == Report.Outcome.UNDECIDED) {
            long undecided = report.count(Status.UNDECIDED);
            return undecided > 0
                    ? "Undecided: " + undecided + " of " + several(compared, "benchmark") + " could not be judged"
                    : "Undecided: not everything could be judged";
        }
        if (report.provenance().identicalBuilds()) {
            return "Passed: base and head are identical";
        }
        boolean excused = report.count(Status.ACCEPTED) + report.count(Status.REPORTED) > 0;
        return "Passed: no " + (excused ? "gated " : "") + "regression" + in;
    }

    private long count(Predicate<Row> which) {
        return report.rows().stream().filter(which).count();
    }
}
