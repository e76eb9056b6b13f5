package io.github.warptally.report.wording;

import io.github.warptally.compare.Report;
import io.github.warptally.result.Fact;
import io.github.warptally.result.Measurement;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Words what was measured, on what and for how long, so that a report can be read far from its run. */
final class Provenance {
    private Provenance() {}

    /** Empty if nothing is known. The other kinds of report name the JVM and the GPU in their notes. */
    static String of(Report report) {
        Report.Provenance given = report.provenance();
        boolean comparison = report.kind() == Report.Kind.COMPARISON;
        List<Measurement> sides = report.rows().stream()
                .filter(row -> row.change() != null)
                .flatMap(row -> Stream.concat(Stream.ofNullable(row.base()), Stream.of(row.latest())))
                .toList();
        var text = new StringJoiner(" ");
        add(text, "Base", given.baseCommit());
        add(text, "Head", given.headCommit());
        for (Fact fact : comparison ? List.of(Fact.JVM, Fact.GPU) : List.<Fact>of()) {
            add(
                    text,
                    fact.label(),
                    sides.stream()
                            .flatMap(side -> side.facts().getOrDefault(fact, Set.of()).stream())
                            .distinct()
                            .sorted()
                            .collect(Collectors.joining("; ")));
        }
        IntSummaryStatistics forks = sides.stream()
                .filter(side -> side.score().raw())
                .mapToInt(side -> side.score().forks().count())
                .summaryStatistics();
        if (forks.getCount() > 0) {
            add(
                    text,
                    "Forks",
                    forks.getMin()
                            + (forks.getMax() > forks.getMin() ? " to " + forks.getMax() : "")
                            + (comparison ? " a side" : " a variant")
                            + (given.forkLengths().isEmpty() ? "" : ", with " + given.forkLengths()));
        }
        return text.toString();
    }

    private static void add(StringJoiner text, String label, String value) {
        if (!value.isEmpty()) {
            text.add(label + ": " + Wording.clip(value) + (value.endsWith(".") ? "" : "."));
        }
    }
}
