package io.github.warptally.report.wording;

import static java.util.Objects.requireNonNull;

import io.github.warptally.compare.Report;
import io.github.warptally.compare.Row;
import io.github.warptally.result.Series;
import io.github.warptally.stats.Forks;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A report as cells, without its empty columns. Text and Markdown each lay it out in their own way. */
public record Table(List<Column> columns, List<Line> lines) {
    public enum Align {
        NAME,
        FIGURE,
        WORDS
    }

    public record Column(String title, Align align) {}

    /**
     * One benchmark.
     *
     * @param group the heading that it stands under, or nothing
     * @param details further rows of cells
     * @param remarks sentences to go under it
     */
    public record Line(Row row, String group, List<String> cells, List<List<String>> details, List<String> remarks) {
        private boolean fills(int column) {
            return !cells.get(column).isEmpty()
                    || details.stream().anyMatch(detail -> !detail.get(column).isEmpty());
        }

        private Line only(List<Integer> columns) {
            return new Line(
                    row,
                    group,
                    pick(cells, columns),
                    details.stream().map(detail -> pick(detail, columns)).toList(),
                    remarks);
        }
    }

    public static Table of(Report report, Wording wording) {
        return switch (report.kind()) {
            case RUN ->
                table(
                        report,
                        row -> runLine(row, wording),
                        name("Benchmark"),
                        figure("Forks"),
                        figure("Score"),
                        figure(Forks.CONFIDENCE_PERCENT + " % interval"));
            case COMPARISON ->
                table(
                        report,
                        row -> comparisonLine(row, wording),
                        words("Verdict"),
                        name("Benchmark"),
                        figure("Base"),
                        figure("Head"),
                        figure("Time"),
                        figure("Interval"),
                        words("Why"));
            case RANKING ->
                table(
                        report,
                        row -> rankingLine(row, wording),
                        figure("Rank"),
                        name("Variant"),
                        figure("Score"),
                        figure("Time"),
                        figure("Interval"),
                        words("Verdict"),
                        words("Why"));
        };
    }

    private static Table table(Report report, Function<Row, Line> line, Column... columns) {
        List<Line> lines = report.rows().stream().map(line).toList();
        List<Integer> used = IntStream.range(0, columns.length)
                .filter(i -> columns[i].align == Align.NAME || lines.stream().anyMatch(one -> one.fills(i)))
                .boxed()
                .toList();
        return new Table(
                pick(List.of(columns), used),
                lines.stream().map(one -> one.only(used)).toList());
    }

    private static <T> List<T> pick(List<T> items, List<Integer> positions) {
        return positions.size() == items.size()
                ? items
                : positions.stream().map(items::get).toList();
    }

    private static Column name(String title) {
        return new Column(title, Align.NAME);
    }

    private static Column figure(String title) {
        return new Column(title, Align.FIGURE);
    }

    private static Column words(String title) {
        return new Column(title, Align.WORDS);
    }

    private static Line runLine(Row row, Wording wording) {
        List<List<String>> metrics = new ArrayList<>();
        row.latest().metrics().forEach((name, series) -> metrics.add(cells("  " + Wording.clip(name), series)));
        return new Line(
                row,
                "",
                cells(wording.name(row.key()), row.latest().score()),
                metrics,
                Stream.concat(remarks(row).stream(), row.latest().withheld().stream())
                        .toList());
    }

    private static List<String> cells(String name, Series series) {
        return List.of(name, Wording.forks(series), Wording.value(series), Wording.interval(series));
    }

    private static Line comparisonLine(Row row, Wording wording) {
        return new Line(
                row,
                "",
                List.of(
                        wording.verdict(row),
                        wording.name(row.key()),
                        Wording.score(row, row.base()),
                        Wording.score(row, row.head()),
                        Wording.change(row),
                        Wording.interval(row),
                        wording.reshaped(row) ? "its parameters, mode or threads changed" : Wording.why(row)),
                List.of(),
                // Most real benchmarks earn some warning, which would bury the verdicts.
                row.verdict().changed() || row.undecided() ? row.warnings() : List.of());
    }

    private static Line rankingLine(Row row, Wording wording) {
        Row.Standing standing = requireNonNull(row.standing());
        return new Line(
                row,
                wording.name(standing.group()),
                List.of(
                        Integer.toString(standing.rank()),
                        Wording.clip(standing.variant()),
                        Wording.score(row, row.head()),
                        Wording.change(row),
                        Wording.interval(row),
                        wording.verdict(row),
                        Wording.why(row)),
                List.of(),
                Stream.concat(Stream.of(Wording.nextBetter(row)).filter(text -> !text.isEmpty()), remarks(row).stream())
                        .toList());
    }

    private static List<String> remarks(Row row) {
        return Stream.of(
                        Stream.ofNullable(row.latest().limit()),
                        row.latest().details().limits().sentences().stream(),
                        row.warnings().stream())
                .flatMap(remarks -> remarks)
                .toList();
    }
}
