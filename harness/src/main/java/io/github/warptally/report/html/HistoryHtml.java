package io.github.warptally.report.html;

import io.github.warptally.compare.Verdict;
import io.github.warptally.history.History;
import io.github.warptally.history.Step;
import io.github.warptally.history.Timeline;
import io.github.warptally.history.Trend;
import io.github.warptally.report.json.JsonFields;
import io.github.warptally.report.wording.HistoryWording;
import io.github.warptally.report.wording.Scale;
import io.github.warptally.report.wording.Wording;
import java.io.IOException;
import java.io.Writer;
import java.util.Arrays;
import java.util.List;
import tools.jackson.core.JsonGenerator;

/** A history as a {@link Page}. */
public final class HistoryHtml {
    private final JsonGenerator json;
    private final JsonFields fields;

    private HistoryHtml(JsonGenerator json) {
        this.json = json;
        fields = new JsonFields(json);
    }

    public static void write(History history, Writer out) throws IOException {
        var wording = new HistoryWording(history);
        Page.write(
                wording.headline(), List.of("history.js"), json -> new HistoryHtml(json).data(history, wording), out);
    }

    private void data(History history, HistoryWording wording) {
        json.writeStartObject();
        fields.text("headline", wording.headline());
        fields.texts("problems", history.problems());
        fields.texts("notes", wording.notes());
        fields.texts("runs", history.runs());
        fields.objects("benchmarks", history.timelines(), timeline -> {
            fields.text("benchmark", timeline.key().benchmark());
            fields.text("name", wording.name(timeline));
            fields.objects("setups", timeline.setupChanges(), change -> {
                json.writeNumberProperty("run", change.run());
                fields.text("text", change.text());
            });
            fields.objects("trends", timeline.trends(), trend -> trend(timeline, trend));
        });
        json.writeEndObject();
    }

    private void trend(Timeline timeline, Trend trend) {
        Scale scale = Scale.of(trend.latest());
        fields.text("name", Wording.clip(trend.name()));
        fields.text("unit", scale.unit());
        fields.numbers(
                "values",
                Arrays.stream(trend.values())
                        .map(value -> rounded(value * scale.factor()))
                        .toArray());
        fields.objects("steps", trend.steps(), step -> step(timeline, trend, step, scale));
    }

    /** Five digits are more than a plot can show, and a long history has millions of values. */
    private static double rounded(double value) {
        double shift = Math.pow(10, Math.clamp(4 - Math.floor(Math.log10(Math.abs(value))), 0, 22));
        return Math.rint(value * shift) / shift;
    }

    private void step(Timeline timeline, Trend trend, Step step, Scale scale) {
        json.writeNumberProperty("run", step.run());
        fields.number("before", step.before() * scale.factor());
        fields.number("after", step.after() * scale.factor());
        fields.text(
                "tone",
                HistoryWording.verdict(timeline, trend, step)
                        .map(Verdict::label)
                        .orElse("moved"));
        fields.text("change", HistoryWording.change(timeline, trend, step));
        fields.text(
                "levels",
                HistoryWording.value(trend, step.before()) + " to " + HistoryWording.value(trend, step.after()));
        fields.text("setup", HistoryWording.setup(timeline, step));
    }
}
