package io.github.warptally.report;

import com.fasterxml.jackson.core.JsonGenerator;
import io.github.warptally.compare.CounterChange;
import io.github.warptally.compare.Report;
import io.github.warptally.compare.Row;
import io.github.warptally.result.Inside;
import io.github.warptally.result.Measurement;
import io.github.warptally.result.Series;
import io.github.warptally.stats.Interval;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A report as a {@link Page}. */
final class HtmlReport {
    /** The metrics of the roofline and of the stalls' bars. */
    private static final Pattern PLOTTED = Pattern.compile("gpu\\.(stall\\..*|dram\\..*|flops|flops\\.peak)");

    private final JsonGenerator json;
    private final JsonFields fields;
    private final Wording wording;

    private HtmlReport(JsonGenerator json, Wording wording) {
        this.json = json;
        this.wording = wording;
        fields = new JsonFields(json);
    }

    static void write(Report report, Writer out) throws IOException {
        var wording = new Wording(report);
        Page.write(
                wording.headline(),
                List.of("gpu.js", "page.js"),
                json -> new HtmlReport(json, wording).data(report),
                out);
    }

    private void data(Report report) throws IOException {
        json.writeStartObject();
        fields.text("kind", report.kind().name());
        fields.text("outcome", report.outcome().name());
        fields.text("headline", wording.headline());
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

    private void row(Row row) throws IOException {
        fields.key(row.key());
        Row.Standing standing = row.standing();
        fields.text("name", standing == null ? wording.name(row.key()) : Wording.clip(standing.variant()));
        if (standing != null) {
            fields.text("group", wording.name(standing.group()));
            fields.count("rank", standing.rank());
        }
        fields.text("limit", row.latest().limit());
        fields.texts("warnings", row.warnings());
        fields.texts("withheld", row.latest().withheld());
        side("base", row, standing != null && standing.baseline() ? null : row.base());
        side("head", row, row.head());
        fields.objects("metrics", MetricLine.of(row), this::metric);
    }

    private void score(Series score) throws IOException {
        fields.text("interval", Wording.interval(score));
        fields.number("ratio", score.score() > 0 ? 1 : Double.NaN);
        fields.interval(score.interval()
                .map(interval -> new Interval(interval.low() / score.score(), interval.high() / score.score()))
                .orElse(null));
    }

    private void change(Row row) throws IOException {
        fields.text("verdict", row.verdict().label());
        fields.text("label", wording.verdict(row));
        fields.text("change", Wording.change(row));
        fields.text("interval", Wording.interval(row));
        fields.text("why", Wording.why(row));
        if (row.change() != null) {
            fields.number("ratio", row.change().time().ratio());
            fields.interval(row.change().time().interval());
        }
    }

    private void side(String name, Row row, @Nullable Measurement side) throws IOException {
        if (side == null) {
            return;
        }
        Series reference = Objects.requireNonNullElse(row.base(), side).score();
        Scale scale = Scale.of(reference);
        Series score = side.score().in(reference.unit()).orElseThrow();
        json.writeObjectFieldStart(name);
        fields.text("text", Wording.score(row, side));
        fields.text("unit", scale.unit());
        fields.number("nanos", side.nanosPerOperation());
        inside(side.inside());
        json.writeObjectFieldStart("gpu");
        for (Map.Entry<String, Series> metric : side.metrics().entrySet()) {
            if (PLOTTED.matcher(metric.getKey()).matches()) {
                fields.number(
                        metric.getKey().substring("gpu.".length()),
                        metric.getValue().score());
            }
        }
        json.writeEndObject();
        json.writeArrayFieldStart("forks");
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

    private void inside(Inside inside) throws IOException {
        fields.objects("kernels", inside.kernels(), kernel -> {
            fields.text("name", kernel.name());
            fields.number("launches", kernel.launches());
            fields.number("nanos", kernel.nanos());
            for (Map.Entry<String, String> trait : kernel.traits().entrySet()) {
                fields.text(trait.getKey(), trait.getValue());
            }
        });
        fields.objects("hotLines", inside.hotLines(), line -> {
            fields.text("kernel", line.kernel());
            fields.text("place", line.place());
            fields.number("share", line.share());
            fields.text("stalls", line.stalls());
            fields.text("sass", line.sass());
        });
    }

    private void metric(MetricLine metric) throws IOException {
        Scale scale = Scale.of(metric.reference());
        fields.text("name", metric.name());
        CounterChange change = metric.change();
        if (metric.base() != null) {
            fields.text("base", scale.text(metric.baseValue(), metric.base()));
        }
        if (metric.head() != null) {
            fields.text("head", scale.text(change == null ? metric.head().score() : metric.headValue(), metric.head()));
        }
        if (change == null) {
            fields.text("interval", Wording.interval(metric.reference()));
        } else {
            fields.text("change", change.text());
            fields.number("ratio", change.judgement().ratio());
            json.writeBooleanField("moved", change.judgement().verdict().changed());
            fields.text(
                    "gate",
                    change.gate() == null ? null : change.judgement().verdict().label());
        }
    }
}
