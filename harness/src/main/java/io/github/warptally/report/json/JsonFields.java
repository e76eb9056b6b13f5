package io.github.warptally.report.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import io.github.warptally.result.Key;
import io.github.warptally.stats.Interval;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes the fields of JSON objects, with null for what is absent or not finite. */
public record JsonFields(JsonGenerator json) {
    public interface Fields<T> {
        void writeOf(T item) throws IOException;
    }

    public static JsonFactory factory() {
        return JsonFactory.builder()
                .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
                .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
                .outputDecorator(new LogCommandEscapes())
                .build();
    }

    public void text(String name, @Nullable String value) throws IOException {
        json.writeStringField(name, value);
    }

    public void texts(String name, List<String> values) throws IOException {
        json.writeArrayFieldStart(name);
        for (String value : values) {
            json.writeString(value);
        }
        json.writeEndArray();
    }

    public void number(String name, double value) throws IOException {
        if (Double.isFinite(value)) {
            json.writeNumberField(name, value);
        } else {
            json.writeNullField(name);
        }
    }

    public void numbers(String name, double[] values) throws IOException {
        json.writeArrayFieldStart(name);
        for (double value : values) {
            if (Double.isFinite(value)) {
                json.writeNumber(value);
            } else {
                json.writeNull();
            }
        }
        json.writeEndArray();
    }

    /** An array with an object for each item. */
    public <T> void objects(String name, List<T> items, Fields<T> fields) throws IOException {
        json.writeArrayFieldStart(name);
        for (T item : items) {
            json.writeStartObject();
            fields.writeOf(item);
            json.writeEndObject();
        }
        json.writeEndArray();
    }

    /** Null for 0. */
    public void count(String name, int value) throws IOException {
        if (value > 0) {
            json.writeNumberField(name, value);
        } else {
            json.writeNullField(name);
        }
    }

    public void interval(@Nullable Interval interval) throws IOException {
        number("low", interval == null ? Double.NaN : interval.low());
        number("high", interval == null ? Double.NaN : interval.high());
    }

    public void key(Key key) throws IOException {
        text("benchmark", key.benchmark());
        json.writeObjectFieldStart("params");
        for (Map.Entry<String, String> param : key.params().entrySet()) {
            text(param.getKey(), param.getValue());
        }
        json.writeEndObject();
        text("mode", key.mode());
        count("threads", key.threads());
    }
}
