package io.github.warptally.sidefile;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.lang.reflect.RecordComponent;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Stream;

/** Writes records, maps, collections, numbers and text as JSON. The profilers' jar may depend on no library for it. */
public final class Json {
    /** Marks a record's component whose own fields are written in its place. */
    @Retention(RetentionPolicy.RUNTIME)
    @Target(ElementType.RECORD_COMPONENT)
    public @interface Flat {}

    private Json() {}

    /** An object whose keys and values alternate. */
    public static Map<Object, Object> object(Object... keysAndValues) {
        Map<Object, Object> object = new LinkedHashMap<>();
        for (int i = 0; i < keysAndValues.length; i += 2) {
            object.put(keysAndValues[i], keysAndValues[i + 1]);
        }
        return object;
    }

    public static String write(Object value) {
        return write(value, "\n") + "\n";
    }

    private static String write(Object value, String newline) {
        String inner = newline + "  ";
        return switch (value) {
            case Map<?, ?> map ->
                join(
                        map.entrySet().stream()
                                .map(entry -> quote(entry.getKey().toString()) + ": " + write(entry.getValue(), inner)),
                        "{",
                        newline,
                        "}");
            case Record record -> write(fields(record), newline);
            case Collection<?> items -> join(items.stream().map(item -> write(item, inner)), "[", newline, "]");
            case Number number when Double.isFinite(number.doubleValue()) -> number.toString();
            default -> quote(value.toString());
        };
    }

    /** Those that are null are left out. */
    private static Map<Object, Object> fields(Record record) {
        Map<Object, Object> fields = new LinkedHashMap<>();
        for (RecordComponent component : record.getClass().getRecordComponents()) {
            Object value;
            try {
                value = component.getAccessor().invoke(record);
            } catch (ReflectiveOperationException e) {
                throw new LinkageError(component + " is not public.", e);
            }
            if (value instanceof Record inner && component.isAnnotationPresent(Flat.class)) {
                fields.putAll(fields(inner));
            } else if (value != null) {
                fields.put(component.getName(), value);
            }
        }
        return fields;
    }

    private static String join(Stream<String> items, String open, String newline, String close) {
        var joiner = new StringJoiner("," + newline + "  ", open + newline + "  ", newline + close)
                .setEmptyValue(open + close);
        items.forEach(joiner::add);
        return joiner.toString();
    }

    private static String quote(String text) {
        var quoted = new StringBuilder("\"");
        text.chars().forEach(c -> {
            if (c == '"' || c == '\\') {
                quoted.append('\\').append((char) c);
            } else if (c < ' ' || c > '~') {
                quoted.append(String.format("\\u%04x", c));
            } else {
                quoted.append((char) c);
            }
        });
        return quoted.append('"').toString();
    }
}
