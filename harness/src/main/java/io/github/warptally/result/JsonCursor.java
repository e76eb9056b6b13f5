package io.github.warptally.result;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.io.JsonEOFException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Walks a JSON file token by token, and says in which line it is not what was expected. */
final class JsonCursor {
    interface Body<T> {
        T read(JsonCursor json) throws IOException;
    }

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

    static <T> T read(Reader text, Path file, Body<T> body) throws IOException {
        try (JsonParser parser = FACTORY.createParser(text)) {
            try {
                return body.read(new JsonCursor(parser, file));
            } catch (JsonProcessingException e) {
                var origin = new Origin(file, parser.currentLocation().getLineNr());
                String cause = e.getOriginalMessage();
                if (e instanceof JsonEOFException || cause.contains("end-of-input")) {
                    throw new InputException(origin, "The file is cut short: it ends in the middle of its JSON.");
                }
                throw new InputException(
                        origin,
                        cause.contains("('<'")
                                ? "This is not valid JSON. Is it a merge conflict? " + cause
                                : "This is not valid JSON. " + cause);
            }
        }
    }

    /** Moves to the next value at the top or in an array. False at the end of either. */
    boolean next() throws IOException {
        JsonToken token = parser.nextToken();
        return token != null && token != JsonToken.END_ARRAY;
    }

    /** Moves to the value of an object's next field, and returns its name. Null at the end of the object. */
    @Nullable
    String nextField() throws IOException {
        String name = parser.nextFieldName();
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

    void skip() throws IOException {
        parser.skipChildren();
    }

    String text() throws IOException {
        expect(parser.currentToken().isScalarValue(), "There should be text here");
        return parser.getText();
    }

    List<String> texts() throws IOException {
        expectArray("A list of texts");
        List<String> texts = new ArrayList<>();
        while (next()) {
            texts.add(text());
        }
        return texts;
    }

    /** JMH writes "NaN", "+INF" and "-INF" as text. None of them is a measurement. */
    double number() throws IOException {
        if (parser.currentToken().isNumeric()) {
            double value = parser.getDoubleValue();
            return Double.isFinite(value) ? value : Double.NaN;
        }
        return PrintedNumber.parse(text(), origin()).value();
    }

    int positiveInteger() throws IOException {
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
