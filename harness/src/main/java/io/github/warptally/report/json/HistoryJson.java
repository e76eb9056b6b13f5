package io.github.warptally.report.json;

import io.github.warptally.compare.Verdict;
import io.github.warptally.history.History;
import io.github.warptally.history.Timeline;
import io.github.warptally.history.Trend;
import io.github.warptally.report.wording.HistoryWording;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import tools.jackson.core.JsonGenerator;

/** A history for programs. docs/history.md lists the fields. */
public final class HistoryJson {
    private static final int FORMAT_VERSION = 1;

    private final JsonGenerator json;
    private final JsonFields fields;
    private final List<String> runs;

    private HistoryJson(JsonGenerator json, List<String> runs) {
        this.json = json;
        this.runs = runs;
        fields = new JsonFields(json);
    }

    public static void write(History history, Writer out) throws IOException {
        JsonFields.write(JsonFields.format(), out, json -> {
            var writer = new HistoryJson(json, history.runs());
            json.writeStartObject();
            json.writeNumberProperty("version", FORMAT_VERSION);
            writer.fields.texts("runs", history.runs());
            writer.fields.objects("benchmarks", history.timelines(), writer::timeline);
            json.writeEndObject();
        });
        out.write('\n');
    }

    private void timeline(Timeline timeline) {
        fields.key(timeline.key());
        trend(timeline, timeline.score());
        json.writeObjectPropertyStart("metrics");
        for (Trend counter : timeline.counters()) {
            json.writeObjectPropertyStart(counter.name());
            trend(timeline, counter);
            json.writeEndObject();
        }
        json.writeEndObject();
    }

    private void trend(Timeline timeline, Trend trend) {
        fields.text("unit", trend.latest().unit());
        fields.numbers("values", trend.values());
        fields.objects("steps", trend.steps(), step -> {
            fields.text("run", runs.get(step.run()));
            fields.text("previousRun", runs.get(step.previous()));
            fields.number("before", step.before());
            fields.number("after", step.after());
            fields.number("ratio", timeline.ratio(trend, step));
            fields.text(
                    "verdict",
                    HistoryWording.verdict(timeline, trend, step)
                            .map(Verdict::label)
                            .orElse(null));
            fields.texts("setupChanges", timeline.setupChangesAt(step));
        });
    }
}
