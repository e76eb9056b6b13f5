package io.github.warptally.result;

import java.io.IOException;
import java.io.Reader;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.ProxyReader;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.exc.JacksonIOException;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonReadFeature;

/** Walks a JSON file token by token, and says in which line it is not what was expected. */
final class JsonCursor {
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .enable(StreamReadFeature.USE_FAST_DOUBLE_PARSER)
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .build();

    private final JsonParser parser;
    private final Path file;

    private JsonCursor(JsonParser parser, Path file) {
        this.parser = parser;
        this.file = file;
    }

    static <T> T read(Reader text, Path file, Function<JsonCursor, T> body) throws IOException {
        var source = new ProxyReader(text) {
            boolean ended;

            @Override
            protected void afterRead(int count) {
                ended = count == IOUtils.EOF;
            }
        };
        try (JsonParser parser = FACTORY.createParser(ObjectReadContext.empty(), source)) {
            var json = new JsonCursor(parser, file);
            try {
                return body.apply(json);
            } catch (JacksonIOException e) {
                throw e.getCause();
            } catch (JacksonException e) {
                throw json.malformed(e, source.ended);
            }
        }
    }

    /** Jackson has no one type for an early end, so that is told from the text having run out inside a value. */
    private InputException malformed(JacksonException cause, boolean textEnded) {
        var origin = new Origin(file, parser.currentLocation().getLineNr());
        if (textEnded && !parser.streamReadContext().inRoot()) {
            return new InputException(origin, "The file is cut short: it ends in the middle of its JSON.");
        }
        var unread = new StringWriter();
        parser.releaseBuffered(unread);
        String hint = unread.toString().startsWith("<<<") ? "Is it a merge conflict? " : "";
        return new InputException(origin, "This is not valid JSON. " + hint + cause.getOriginalMessage());
    }

    /** Moves to the next value at the top or in an array. False at the end of either. */
    boolean next() {
        JsonToken token = parser.nextToken();
        return token != null && token != JsonToken.END_ARRAY;
    }

    /** Moves to the value of an object's next field, and returns its name. Null at the end of the object. */
    @Nullable
    String nextField() {
        String name = parser.nextName();
        if (name != null) {
            parser.nextToken();
        }
        return name;
    }

    boolean atArray() {
        return parser.currentToken() == JsonToken.START_ARRAY;
    }

    boolean atObject() {
        return parser.currentToken() == JsonToken.START_OBJECT;
    }

    void expectArray(String what) {
        expect(atArray(), what + " should be a JSON array");
    }

    void expectObject(String what) {
        expect(atObject(), what + " should be a JSON object");
    }

    void skip() {
        parser.skipChildren();
    }

    String text() {
        expect(parser.currentToken().isScalarValue(), "There should be text here");
        return parser.getString();
    }

    List<String> texts() {
        expectArray("A list of texts");
        List<String> texts = new ArrayList<>();
        while (next()) {
            texts.add(text());
        }
        return texts;
    }

    /** JMH writes "NaN", "+INF" and "-INF" as text. None of them is a measurement. */
    double number() {
        if (parser.currentToken().isNumeric()) {
            double value = parser.getDoubleValue();
            return Double.isFinite(value) ? value : Double.NaN;
        }
        return PrintedNumber.parse(text(), origin()).value();
    }

    int positiveInteger() {
        double value = number();
        expect(value >= 1 && value == (int) value, "There should be a whole number from 1 on here");
        return (int) value;
    }

    void expect(boolean holds, String expectation) {
        if (!holds) {
            throw new InputException(origin(), expectation + ". This is not one of JMH's results.");
        }
    }

    Origin origin() {
        return new Origin(file, parser.currentTokenLocation().getLineNr());
    }
}
