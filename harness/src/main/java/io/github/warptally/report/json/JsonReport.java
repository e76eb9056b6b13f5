package io.github.warptally.report.json;

import io.github.warptally.compare.CounterChange;
import io.github.warptally.compare.Doubt;
import io.github.warptally.compare.Judgement;
import io.github.warptally.compare.Report;
import io.github.warptally.compare.Row;
import io.github.warptally.report.wording.MetricLine;
import io.github.warptally.report.wording.Wording;
import io.github.warptally.result.KernelDetails;
import io.github.warptally.result.Measurement;
import io.github.warptally.result.Series;
import java.io.IOException;
import java.io.Writer;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;

/** A report for programs, with one benchmark on each line. docs/reports.md lists the fields. */
public final class JsonReport {
    private final JsonGenerator json;
    private final JsonFields fields;

    private JsonReport(JsonGenerator json) {
        this.json = json;
        fields = new JsonFields(json);
    }

    public static void write(Report report, Writer out) throws IOException {
        out.write("{\"benchmarks\": [\n");
        JsonFields.write(JsonFields.format().rootValueSeparator(",\n"), out, json -> {
            var writer = new JsonReport(json);
            for (Row row : report.rows()) {
                json.writeStartObject();
                writer.row(row, report.kind());
                json.writeEndObject();
            }
        });
        out.write("\n]}\n");
    }

    private void row(Row row, Report.Kind kind) {
        fields.key(row.key());
        Row.Standing standing = row.standing();
        if (standing != null) {
            fields.text("variant", standing.variant());
            fields.count("rank", standing.rank());
            json.writeBooleanProperty("baseline", standing.baseline());
            nextBetter(standing.nextBetter());
        }
        if (kind == Report.Kind.RUN) {
            series(row.latest().score());
        } else {
            change(row);
        }
        fields.text("limit", row.latest().limit());
        limits(row.latest().details().limits());
        fields.texts("warnings", row.warnings());
        fields.texts("withheld", row.latest().withheld());
        json.writeObjectPropertyStart("metrics");
        if (kind == Report.Kind.RUN) {
            for (Map.Entry<String, Series> metric : row.latest().metrics().entrySet()) {
                json.writeObjectPropertyStart(metric.getKey());
                series(metric.getValue());
                json.writeEndObject();
            }
        } else {
            for (MetricLine metric : MetricLine.of(row)) {
                json.writeObjectPropertyStart(metric.name());
                metric(metric);
                json.writeEndObject();
            }
        }
        json.writeEndObject();
    }

    private void limits(KernelDetails.Limits limits) {
        fields.text("limitKind", limits.kind());
        fields.number("limitGain", limits.gain());
        fields.objects("findings", limits.findings(), finding -> {
            fields.text("kind", finding.kind());
            fields.text("text", finding.text());
            fields.text("line", finding.line());
            fields.number("gain", finding.gain());
        });
    }

    private void nextBetter(Row.@Nullable Rival rival) {
        json.writeName("nextBetter");
        if (rival == null) {
            json.writeNull();
        } else {
            json.writeStartObject();
            fields.text("variant", rival.variant());
            judgement(rival.change().time());
            fields.text("why", rival.change().explanation());
            json.writeEndObject();
        }
    }

    private void series(Series series) {
        fields.number("score", series.score());
        fields.text("unit", series.unit());
        fields.interval(series.interval().orElse(null));
        fields.count("forks", series.raw() ? series.forks().count() : 0);
        if (series.approximate()) {
            json.writeBooleanProperty("approximate", true);
        }
    }

    private void change(Row row) {
        Judgement time = row.change() == null ? null : row.change().time();
        fields.text("verdict", row.verdict().label());
        if (row.standing() == null) {
            fields.text("status", row.ruling().status().name().toLowerCase(Locale.ROOT));
            Doubt doubt = row.ruling().doubt();
            fields.text("doubt", doubt == null ? null : doubt.label());
        }
        fields.text(
                "judgedBy", row.change() == null ? null : row.change().timing().toString());
        judgement(time);
        fields.text("basis", time == null ? null : time.basis().label());
        fields.count("forksNeeded", time == null ? 0 : time.forksNeeded());
        fields.text("summary", Wording.summary(row));
        side("base", row.base());
        side("head", row.head());
    }

    private void side(String name, @Nullable Measurement side) {
        json.writeName(name);
        if (side == null) {
            json.writeNull();
        } else {
            json.writeStartObject();
            series(side.score());
            json.writeEndObject();
        }
    }

    private void metric(MetricLine metric) {
        fields.text("unit", metric.reference().unit());
        fields.number("base", metric.baseValue());
        fields.number("head", metric.headValue());
        CounterChange change = metric.change();
        judgement(change == null ? null : change.judgement());
        if (change != null && change.gate() != null) {
            fields.number("gate", change.gate());
            fields.text("verdict", change.judgement().verdict().label());
        }
    }

    private void judgement(@Nullable Judgement judgement) {
        fields.number("ratio", judgement == null ? Double.NaN : judgement.ratio());
        fields.interval(judgement == null ? null : judgement.interval());
    }
}
