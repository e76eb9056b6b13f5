package io.github.warptally.report.json;

import io.github.warptally.result.Key;
import io.github.warptally.stats.Interval;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.PrettyPrinter;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.core.exc.JacksonIOException;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonFactoryBuilder;
import tools.jackson.core.util.DefaultPrettyPrinter;

/** Writes the fields of JSON objects, with null for what is absent or not finite. */
public record JsonFields(JsonGenerator json) {
    /** The compact form that all reports share. A caller adds its own escapes or separator. */
    public static JsonFactoryBuilder format() {
        return JsonFactory.builder()
                .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
                .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
                .outputDecorator(new LogCommandEscapes());
    }

    public static void write(JsonFactoryBuilder format, Writer out, Consumer<JsonGenerator> document)
            throws IOException {
        write(format, ObjectWriteContext.empty(), out, document);
    }

    public static void writeIndented(Writer out, Consumer<JsonGenerator> document) throws IOException {
        var indenting = new ObjectWriteContext.Base() {
            @Override
            public PrettyPrinter getPrettyPrinter() {
                return new DefaultPrettyPrinter();
            }
        };
        write(format(), indenting, out, document);
    }

    private static void write(
            JsonFactoryBuilder format, ObjectWriteContext context, Writer out, Consumer<JsonGenerator> document)
            throws IOException {
        try (JsonGenerator json = format.build().createGenerator(context, out)) {
            document.accept(json);
        } catch (JacksonIOException e) {
            throw e.getCause();
        }
    }

    public void text(String name, @Nullable String value) {
        json.writeStringProperty(name, value);
    }

    public void texts(String name, List<String> values) {
        json.writeArrayPropertyStart(name);
        for (String value : values) {
            json.writeString(value);
        }
        json.writeEndArray();
    }

    public void number(String name, double value) {
        if (Double.isFinite(value)) {
            json.writeNumberProperty(name, value);
        } else {
            json.writeNullProperty(name);
        }
    }

    public void numbers(String name, double[] values) {
        json.writeArrayPropertyStart(name);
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
    public <T> void objects(String name, List<T> items, Consumer<T> fields) {
        json.writeArrayPropertyStart(name);
        for (T item : items) {
            json.writeStartObject();
            fields.accept(item);
            json.writeEndObject();
        }
        json.writeEndArray();
    }

    /** Null for 0. */
    public void count(String name, int value) {
        if (value > 0) {
            json.writeNumberProperty(name, value);
        } else {
            json.writeNullProperty(name);
        }
    }

    public void interval(@Nullable Interval interval) {
        number("low", interval == null ? Double.NaN : interval.low());
        number("high", interval == null ? Double.NaN : interval.high());
    }

    public void key(Key key) {
        text("benchmark", key.benchmark());
        json.writeObjectPropertyStart("params");
        for (Map.Entry<String, String> param : key.params().entrySet()) {
            text(param.getKey(), param.getValue());
        }
        json.writeEndObject();
        text("mode", key.mode());
        count("threads", key.threads());
    }
}
