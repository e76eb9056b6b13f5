package io.github.warptally.report.export;

import static java.util.Objects.requireNonNull;

import de.siegmar.fastcsv.writer.CsvWriter;
import io.github.warptally.compare.CounterChange;
import io.github.warptally.compare.Judgement;
import io.github.warptally.compare.Report;
import io.github.warptally.compare.Row;
import io.github.warptally.report.wording.MetricLine;
import io.github.warptally.report.wording.PlainText;
import io.github.warptally.report.wording.Wording;
import io.github.warptally.result.Key;
import io.github.warptally.result.Series;
import io.github.warptally.stats.Interval;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A report for a spreadsheet, with a row for each score and each secondary metric. */
public final class CsvReport {
    private static final List<String> OF_RUN = List.of("metric", "unit", "score", "low", "high", "forks");
    private static final List<String> OF_CHANGE =
            List.of("metric", "unit", "base", "head", "ratio", "low", "high", "verdict", "summary");
    private static final Pattern NUMBER = Pattern.compile("[-+]?\\d+(\\.\\d+)?");

    private final CsvWriter csv;
    private final Set<String> params = new TreeSet<>();
    private final boolean ranked;

    private CsvReport(Report report, CsvWriter csv) {
        this.csv = csv;
        ranked = report.kind() == Report.Kind.RANKING;
        report.rows().forEach(row -> params.addAll(row.key().params().keySet()));
    }

    public static void write(Report report, Writer out) throws IOException {
        CsvWriter csv = CsvWriter.builder().build(out);
        var writer = new CsvReport(report, csv);
        boolean run = report.kind() == Report.Kind.RUN;
        writer.header(run ? OF_RUN : OF_CHANGE);
        report.rows().forEach(run ? writer::run : writer::change);
        csv.flush();
    }

    private void header(List<String> figures) {
        List<String> names = new ArrayList<>(List.of("benchmark"));
        params.forEach(param -> names.add(text("param: " + param)));
        names.addAll(ranked ? List.of("mode", "threads", "rank") : List.of("mode", "threads"));
        names.addAll(figures);
        csv.writeRecord(names);
    }

    private void run(Row row) {
        List<String> key = key(row);
        series(key, "", row.latest().score());
        row.latest().metrics().forEach((name, series) -> series(key, name, series));
    }

    private void series(List<String> key, String metric, Series series) {
        List<String> cells = new ArrayList<>(key);
        cells.addAll(List.of(text(metric), text(series.unit()), number(series.score())));
        interval(series.interval().orElse(null), cells);
        cells.add(Wording.forks(series));
        csv.writeRecord(cells);
    }

    private void change(Row row) {
        List<String> key = key(row);
        Series base = row.base() == null ? null : row.timeOf(row.base());
        Series head = row.head() == null ? null : row.timeOf(row.head());
        change(
                key,
                new MetricLine(
                        "",
                        base,
                        base == null || head == null
                                ? head
                                : head.in(base.unit()).orElseThrow(),
                        null),
                row.change() == null ? null : row.change().time(),
                row.verdict().label(),
                Wording.summary(row));
        for (MetricLine metric : MetricLine.of(row)) {
            CounterChange change = metric.change();
            Judgement judgement = change == null ? null : change.judgement();
            change(
                    key,
                    metric,
                    judgement,
                    change == null || change.gate() == null
                            ? ""
                            : change.judgement().verdict().label(),
                    "");
        }
    }

    private void change(
            List<String> key, MetricLine line, @Nullable Judgement judgement, String verdict, String summary) {
        List<String> cells = new ArrayList<>(key);
        cells.addAll(List.of(
                text(line.name()),
                text(line.reference().unit()),
                number(line.baseValue()),
                number(line.headValue()),
                judgement == null ? "" : number(judgement.ratio())));
        interval(judgement == null ? null : judgement.interval(), cells);
        cells.addAll(List.of(verdict, text(summary)));
        csv.writeRecord(cells);
    }

    private List<String> key(Row row) {
        Key key = row.key();
        List<String> cells = new ArrayList<>(List.of(text(key.benchmark())));
        params.forEach(param -> cells.add(text(key.params().getOrDefault(param, ""))));
        cells.add(key.mode());
        cells.add(key.threads() == Key.UNKNOWN_THREADS ? "" : Integer.toString(key.threads()));
        if (ranked) {
            cells.add(Integer.toString(requireNonNull(row.standing()).rank()));
        }
        return cells;
    }

    private static void interval(@Nullable Interval interval, List<String> cells) {
        cells.add(interval == null ? "" : number(interval.low()));
        cells.add(interval == null ? "" : number(interval.high()));
    }

    private static String number(double value) {
        return Double.isFinite(value) ? Double.toString(value) : "";
    }

    /** A spreadsheet would run these as formulas. A plain number is none. The file may also be printed in a log. */
    private static String text(String raw) {
        String cell = PlainText.harmless(raw);
        String start = raw.stripLeading();
        return !start.isEmpty()
                        && "=+-@".indexOf(start.charAt(0)) >= 0
                        && !NUMBER.matcher(cell).matches()
                ? "'" + cell
                : cell;
    }
}
