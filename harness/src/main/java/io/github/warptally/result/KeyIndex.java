package io.github.warptally.result;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds a benchmark among others, also where a text table has dropped its package and its threads. */
public final class KeyIndex {
    private final List<Key> keys = new ArrayList<>();
    private final Map<Key, List<Integer>> byAbridgement = new HashMap<>();

    /** Throws if two of the measurements cannot be told apart. */
    public static KeyIndex ofDistinct(List<Measurement> measurements) {
        var index = new KeyIndex();
        for (Measurement measurement : measurements) {
            List<Integer> twins = index.find(measurement.key());
            if (!twins.isEmpty()) {
                throw new InputException(
                        measurement.origin(),
                        measurement.key() + " is also at "
                                + measurements.get(twins.getFirst()).origin()
                                + ", with another score. Keep one run in each file.");
            }
            index.add(measurement.key());
        }
        return index;
    }

    public void add(Key key) {
        byAbridgement.computeIfAbsent(key.abridged(), _ -> new ArrayList<>()).add(keys.size());
        keys.add(key);
    }

    /** The positions, in the order of adding, of the keys that are equal to it or else can mean the same. */
    public List<Integer> find(Key key) {
        List<Integer> equal = new ArrayList<>();
        List<Integer> possible = new ArrayList<>();
        for (int place : byAbridgement.getOrDefault(key.abridged(), List.of())) {
            if (keys.get(place).equals(key)) {
                equal.add(place);
            } else if (keys.get(place).mayBe(key)) {
                possible.add(place);
            }
        }
        return equal.isEmpty() ? possible : equal;
    }
}
