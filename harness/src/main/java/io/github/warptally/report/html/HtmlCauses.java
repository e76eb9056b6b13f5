package io.github.warptally.report.html;

import io.github.warptally.cause.Diagnosis;
import io.github.warptally.cause.FlameGraph;
import io.github.warptally.compare.Cause;
import io.github.warptally.report.json.JsonFields;
import io.github.warptally.report.wording.Wording;

/** The data of a row's cause, for flame.js and gpu.js. */
final class HtmlCauses {
    private HtmlCauses() {}

    static void write(Cause cause, JsonFields fields) {
        fields.texts("causes", cause.details());
        if (cause instanceof Diagnosis diagnosis) {
            fields.objects("code", diagnosis.code(), line -> {
                fields.text("base", line.base());
                fields.text("head", line.head());
            });
            fields.objects("flames", diagnosis.flames(), flame -> {
                fields.text("subject", flame.subject().name());
                fields.objects("frames", flame.frames(), frame -> frame(frame, fields));
            });
        }
    }

    private static void frame(FlameGraph.Frame frame, JsonFields fields) {
        fields.text("name", Wording.clip(frame.name()));
        fields.json().writeNumberProperty("depth", frame.depth());
        fields.json().writeNumberProperty("base", (float) frame.base());
        fields.json().writeNumberProperty("head", (float) frame.head());
    }
}
