package io.github.warptally.report.html;

import io.github.warptally.cause.Diagnosis;
import io.github.warptally.compare.CounterChange;
import io.github.warptally.compare.Report;
import io.github.warptally.compare.Row;
import io.github.warptally.metric.Unit;
import io.github.warptally.report.json.JsonFields;
import io.github.warptally.report.wording.MetricLine;
import io.github.warptally.report.wording.Scale;
import io.github.warptally.report.wording.Wording;
import io.github.warptally.result.KernelDetails;
import io.github.warptally.result.Key;
import io.github.warptally.result.Measurement;
import io.github.warptally.result.ScoreUnit;
import io.github.warptally.result.Series;
import io.github.warptally.stats.Interval;
import java.io.IOException;
import java.io.Writer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;

/** A report as a {@link Page}. */
public final class HtmlReport {
    /** The metrics of the roofline and of the stalls' bars. */
    private static final Pattern PLOTTED =
            Pattern.compile("gpu\\.(stall\\..*|dram\\..*|tensor\\..*|flops|flops\\.peak)");

    private final JsonGenerator json;
    private final JsonFields fields;
    private final Wording wording;
    private final Map<Key, Series> fastestScores = new HashMap<>();

    private HtmlReport(JsonGenerator json, Wording wording) {
        this.json = json;
        this.wording = wording;
        fields = new JsonFields(json);
    }

    public static void write(Report report, Writer out) throws IOException {
        var wording = new Wording(report);
        Page.write(
                wording.headline(),
                List.of("roofline.js", "gpu.js", "flame.js", "curves.js", "page.js"),
                json -> new HtmlReport(json, wording).data(report),
                out);
    }

    private void data(Report report) {
        json.writeStartObject();
        fields.text("kind", report.kind().name());
        fields.text("outcome", report.outcome().name());
        fields.text("headline", wording.headline());
        fields.text("provenance", wording.provenance());
        fields.text("footnote", wording.footnote().orElse(null));
        fields.texts("problems", report.problems());
        fields.texts("notes", report.notes());
        fields.objects("rows", report.rows(), row -> {
            row(row);
            if (report.kind() == Report.Kind.RUN) {
                score(row.latest().score());
            } else {
                change(row);
            }
        });
        json.writeEndObject();
    }

    private void row(Row row) {
        fields.key(row.key());
        Row.Standing standing = row.standing();
        fields.text("name", standing == null ? wording.name(row.key()) : Wording.clip(standing.variant()));
        if (standing != null) {
            fields.text("group", wording.name(standing.group()));
            fields.count("rank", standing.rank());
        }
        fields.text("limit", row.latest().limit());
        fields.texts("findings", row.latest().details().limits().sentences());
        fields.texts("warnings", row.warnings());
        fields.texts("withheld", row.latest().withheld());
        side("base", row, standing != null && standing.baseline() ? null : row.base());
        side("head", row, row.head());
        fields.objects("metrics", MetricLine.of(row), metric -> metric(metric, row));
    }

    private void score(Series score) {
        fields.text("interval", Wording.interval(score));
        fields.number("ratio", score.score() > 0 ? 1 : Double.NaN);
        fields.interval(score.interval()
                .map(interval -> new Interval(interval.low() / score.score(), interval.high() / score.score()))
                .orElse(null));
    }

    private void change(Row row) {
        fields.text("tone", tone(row));
        fields.text("label", wording.verdict(row));
        fields.text("change", Wording.change(row));
        fields.text("interval", Wording.interval(row));
        fields.text("why", Wording.why(row));
        fields.text("nextBetter", Wording.nextBetter(row));
        if (row.cause() != null) {
            HtmlCauses.write(row.cause(), fields);
        }
        if (row.change() != null) {
            fields.number("ratio", row.change().time().ratio());
            fields.interval(row.change().time().interval());
        }
    }

    private static String tone(Row row) {
        return switch (row.ruling().status()) {
            case UNDECIDED -> "undecided";
            case ACCEPTED, REPORTED -> "tolerated";
            case FAILS, PASSES -> row.verdict().label();
        };
    }

    private void side(String name, Row row, @Nullable Measurement side) {
        if (side == null) {
            return;
        }
        Series reference = row.timeOf(Objects.requireNonNullElse(row.base(), side));
        Scale scale = Scale.of(reference);
        Series score = row.timeOf(side).in(reference.unit()).orElseThrow();
        json.writeObjectPropertyStart(name);
        fields.text("text", scoreText(row, side));
        fields.text("unit", scale.unit());
        fields.number("nanos", ScoreUnit.of(score.unit()).orElseThrow().nanosPerOperation(score.score()));
        KernelDetails traced = row.cause() instanceof Diagnosis cause
                ? name.equals("base") ? cause.base() : cause.head()
                : KernelDetails.NOTHING;
        details(
                (side.details().kernels().isEmpty() ? traced : side.details()).kernels(),
                (side.details().hotLines().isEmpty() ? traced : side.details()).hotLines());
        json.writeObjectPropertyStart("gpu");
        for (Map.Entry<String, Series> metric : side.metrics().entrySet()) {
            if (PLOTTED.matcher(metric.getKey()).matches()) {
                fields.number(
                        metric.getKey().substring("gpu.".length()),
                        metric.getValue().score());
            }
        }
        json.writeEndObject();
        json.writeArrayPropertyStart("forks");
        for (int i = 0; score.raw() && i < score.forks().count(); i++) {
            json.writeStartArray();
            for (double value : score.forks().fork(i)) {
                // Seven digits are more than a plot can show, and halve the file.
                json.writeNumber((float) (value * scale.factor()));
            }
            json.writeEndArray();
        }
        json.writeEndArray();
        json.writeEndObject();
    }

    /** The variants of one ranking are read down a column, so all have the unit that suits the fastest. */
    private String scoreText(Row row, Measurement side) {
        Row.Standing standing = row.standing();
        if (standing == null) {
            return Wording.score(row, side);
        }
        Series fastest = fastestScores.computeIfAbsent(standing.group(), _ -> row.timeOf(row.latest()));
        Series score = row.timeOf(side).in(fastest.unit()).orElseThrow();
        return Scale.of(fastest).text(score.score(), score);
    }

    private void details(List<KernelDetails.Kernel> kernels, List<KernelDetails.HotLine> hotLines) {
        fields.objects("kernels", kernels, kernel -> {
            fields.text("name", kernel.name());
            fields.number("launches", kernel.launches());
            fields.number("nanos", kernel.nanos());
            for (Map.Entry<String, String> trait : kernel.traits().entrySet()) {
                fields.text(trait.getKey(), trait.getValue());
            }
        });
        fields.objects("hotLines", hotLines, line -> {
            fields.text("kernel", line.kernel());
            fields.text("place", line.place());
            fields.number("share", line.share());
            fields.text("stalls", line.stalls());
            fields.text("sass", line.sass());
        });
    }

    private void metric(MetricLine metric, Row row) {
        fields.text("name", metric.name());
        CounterChange change = metric.change();
        if (metric.base() != null) {
            fields.text("base", figure(metric.baseValue(), metric.base(), metric.reference()));
        }
        if (metric.head() != null) {
            double value = change == null ? metric.head().score() : metric.headValue();
            fields.text("head", figure(value, metric.head(), metric.reference()));
        }
        if (change == null) {
            fields.text("interval", Wording.interval(metric.reference()));
        } else {
            fields.text("change", change.text());
            fields.number("bar", bar(change, row));
            fields.text(
                    "gate",
                    change.gate() == null ? null : change.judgement().verdict().label());
        }
    }

    /** In the other side's unit, unless the two are far apart. */
    private static String figure(double value, Series series, Series reference) {
        boolean near = Math.abs(Math.log10(value / reference.typical())) <= 1;
        return Scale.of(near ? reference : series).text(value, series);
    }

    /** From -1 to 1, which is a factor of four, or 50 points of a percentage. */
    private static double bar(CounterChange change, Row row) {
        if (!change.judgement().verdict().changed()
                || !(change.failsGate() || change.isMaterial(row.latest().nanosPerOperation()))) {
            return 0;
        }
        double length = change.base().unit().equals(Unit.PERCENT.symbol())
                ? (change.head().typical() - change.base().typical()) / 50
                : Math.log(change.judgement().ratio()) / Math.log(4);
        return Math.clamp(length, -1, 1);
    }
}
