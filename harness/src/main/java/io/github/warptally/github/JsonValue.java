package io.github.warptally.github;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.exc.StreamReadException;
import tools.jackson.core.json.JsonFactory;

/** An event or an answer of GitHub's. What is missing or null is empty, as is the author of a deleted account's comment. */
record JsonValue(String text, List<JsonValue> items, Map<String, JsonValue> fields) {
    static final JsonValue EMPTY = new JsonValue("", List.of(), Map.of());

    private static final JsonFactory FACTORY = new JsonFactory();

    /** Empty if it is not JSON, such as the error page of a proxy. */
    static JsonValue parse(byte[] json) {
        try (JsonParser parser = FACTORY.createParser(ObjectReadContext.empty(), json)) {
            parser.nextToken();
            return read(parser);
        } catch (JacksonException e) {
            return EMPTY;
        }
    }

    private static JsonValue read(JsonParser parser) {
        return switch (parser.currentToken()) {
            case null -> throw new StreamReadException(parser, "There is no value.");
            case START_ARRAY -> {
                List<JsonValue> items = new ArrayList<>();
                while (parser.nextToken() != JsonToken.END_ARRAY) {
                    items.add(read(parser));
                }
                yield new JsonValue("", items, Map.of());
            }
            case START_OBJECT -> {
                Map<String, JsonValue> fields = new HashMap<>();
                for (String name = parser.nextName(); name != null; name = parser.nextName()) {
                    parser.nextToken();
                    fields.put(name, read(parser));
                }
                yield new JsonValue("", List.of(), fields);
            }
            case VALUE_NULL -> EMPTY;
            default -> new JsonValue(parser.getString(), List.of(), Map.of());
        };
    }

    JsonValue at(String... names) {
        JsonValue value = this;
        for (String name : names) {
            value = value.fields.getOrDefault(name, EMPTY);
        }
        return value;
    }

    String textAt(String... names) {
        return at(names).text;
    }
}
