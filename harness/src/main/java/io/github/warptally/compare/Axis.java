package io.github.warptally.compare;

import io.github.warptally.result.InputException;
import io.github.warptally.result.Key;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What tells the variants of one benchmark apart.
 *
 * @param by the names of parameters, or "method". A name with commas stands for several.
 * @param baseline the variant that the others are held against, if not the first
 */
public record Axis(List<String> by, @Nullable String baseline) {
    private static final String METHOD = "method";
    private static final int MOST_NAMED = 20;

    public Axis {
        by = by.stream()
                .flatMap(names -> Stream.of(names.split(",", -1)))
                .map(String::strip)
                .distinct()
                .toList();
    }

    public Axis(String by, @Nullable String baseline) {
        this(List.of(by), baseline);
    }

    /** The groups of two variants or more, each with its baseline first. Throws if there are none. */
    public <T> List<List<T>> groups(List<T> items, Function<T, Key> keyOf) {
        Map<Key, List<T>> groups = new LinkedHashMap<>();
        Set<String> params = new TreeSet<>(Set.of(METHOD));
        Set<String> variants = new LinkedHashSet<>();
        for (T item : items) {
            Key key = keyOf.apply(item);
            params.addAll(key.params().keySet());
            // One method may have a tile's size where another has none.
            if (by.contains(METHOD) || by.stream().anyMatch(name -> key.params().containsKey(name))) {
                List<T> group = groups.computeIfAbsent(group(key), _ -> new ArrayList<>());
                group.add(isBaseline(key) ? 0 : group.size(), item);
                variants.add(variant(key));
            }
        }
        for (String name : by) {
            if (!params.contains(name)) {
                throw new InputException(
                        "No benchmark has a parameter '" + name + "'. --by can be " + String.join(", ", params) + ".");
            }
        }
        if (baseline != null
                && groups.values().stream().noneMatch(group -> isBaseline(keyOf.apply(group.getFirst())))) {
            throw new InputException("No variant is named '" + baseline + "'. --baseline can be "
                    + variants.stream().limit(MOST_NAMED).collect(Collectors.joining(by.size() == 1 ? ", " : "; "))
                    + (variants.size() > MOST_NAMED ? " and more." : "."));
        }
        List<List<T>> contested =
                groups.values().stream().filter(group -> group.size() > 1).toList();
        if (contested.isEmpty()) {
            throw new InputException("No two benchmarks differ in their " + String.join(" and ", by)
                    + " alone, so there is nothing to rank.");
        }
        return contested;
    }

    private boolean byMethod(Key key) {
        return by.contains(METHOD) && !key.params().containsKey(METHOD);
    }

    /** Whether the key is of the baseline that was asked for. Several values may come with their names, in any order. */
    boolean isBaseline(Key key) {
        if (baseline == null) {
            return false;
        }
        if (by.size() == 1) {
            return variant(key).equals(baseline) || (byMethod(key) && ("." + key.benchmark()).endsWith("." + baseline));
        }
        Map<String, String> values = values(key);
        List<String> given =
                Stream.of(baseline.split(",", -1)).map(String::strip).toList();
        return variant(key).equals(baseline)
                || given.equals(List.copyOf(values.values()))
                || Set.copyOf(given).equals(named(values).collect(Collectors.toSet()));
    }

    /** As in "tiled", or with several parameters "rows=16, columns=32". */
    public String variant(Key key) {
        Map<String, String> values = values(key);
        return by.size() == 1
                ? values.getOrDefault(by.getFirst(), "")
                : named(values).collect(Collectors.joining(", "));
    }

    private static Stream<String> named(Map<String, String> values) {
        return values.entrySet().stream().map(value -> value.getKey() + "=" + value.getValue());
    }

    private Map<String, String> values(Key key) {
        Map<String, String> values = new LinkedHashMap<>();
        for (String name : by) {
            String value = name.equals(METHOD) && byMethod(key)
                    ? key.method()
                    : key.params().get(name);
            if (value != null) {
                values.put(name, value);
            }
        }
        return values;
    }

    /** What the variants have in common. */
    Key group(Key key) {
        SortedMap<String, String> params = new TreeMap<>(key.params());
        params.keySet().removeAll(by);
        String benchmark = key.benchmark();
        return new Key(
                byMethod(key) ? benchmark.substring(0, benchmark.lastIndexOf('.') + 1) + "*" : benchmark,
                params,
                key.mode(),
                key.threads());
    }
}
