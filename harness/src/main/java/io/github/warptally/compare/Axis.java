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
import org.jspecify.annotations.Nullable;

/**
 * What tells the variants of one benchmark apart.
 *
 * @param by a parameter's name, or "method"
 * @param baseline the variant that the others are held against, if not the first
 */
public record Axis(String by, @Nullable String baseline) {
    private static final String METHOD = "method";

    /** The groups of two variants or more, each with its baseline first. Throws if there are none. */
    public <T> List<List<T>> groups(List<T> items, Function<T, Key> keyOf) {
        Map<Key, List<T>> groups = new LinkedHashMap<>();
        Set<String> params = new TreeSet<>(Set.of(METHOD));
        Set<String> variants = new LinkedHashSet<>();
        for (T item : items) {
            Key key = keyOf.apply(item);
            params.addAll(key.params().keySet());
            if (by.equals(METHOD) || key.params().containsKey(by)) {
                List<T> group = groups.computeIfAbsent(group(key), _ -> new ArrayList<>());
                group.add(isBaseline(key) ? 0 : group.size(), item);
                variants.add(variant(key));
            }
        }
        if (groups.isEmpty()) {
            throw new InputException(
                    "No benchmark has a parameter '" + by + "'. --by can be " + String.join(", ", params) + ".");
        }
        if (baseline != null
                && groups.values().stream().noneMatch(group -> isBaseline(keyOf.apply(group.getFirst())))) {
            throw new InputException(
                    "No variant is named '" + baseline + "'. --baseline can be " + String.join(", ", variants) + ".");
        }
        List<List<T>> contested =
                groups.values().stream().filter(group -> group.size() > 1).toList();
        if (contested.isEmpty()) {
            throw new InputException(
                    "No two benchmarks differ in their " + by + " alone, so there is nothing to rank.");
        }
        return contested;
    }

    private boolean byMethod(Key key) {
        return by.equals(METHOD) && !key.params().containsKey(METHOD);
    }

    /** Whether the key is of the baseline that was asked for. */
    boolean isBaseline(Key key) {
        return baseline != null
                && (variant(key).equals(baseline)
                        || (byMethod(key) && ("." + key.benchmark()).endsWith("." + baseline)));
    }

    public String variant(Key key) {
        return byMethod(key) ? key.method() : key.params().getOrDefault(by, "");
    }

    /** What the variants have in common. */
    Key group(Key key) {
        SortedMap<String, String> params = new TreeMap<>(key.params());
        params.remove(by);
        String benchmark = key.benchmark();
        return new Key(
                byMethod(key) ? benchmark.substring(0, benchmark.lastIndexOf('.') + 1) + "*" : benchmark,
                params,
                key.mode(),
                key.threads());
    }
}
