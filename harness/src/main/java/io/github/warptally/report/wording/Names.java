package io.github.warptally.report.wording;

import io.github.warptally.result.Key;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Names the benchmarks of one report. */
final class Names {
    private final Set<String> ambiguous = new HashSet<>();
    private final boolean severalModes;

    Names(List<Key> keys) {
        Map<String, String> fullNames = new HashMap<>();
        Set<String> modes = new HashSet<>();
        for (Key key : keys) {
            modes.add(key.mode());
            if (!fullNames
                    .computeIfAbsent(key.shortName(), _ -> key.benchmark())
                    .equals(key.benchmark())) {
                ambiguous.add(key.shortName());
            }
        }
        severalModes = modes.size() > 1;
    }

    /** With as much of the key as tells it from the others. */
    String of(Key key) {
        String name = (ambiguous.contains(key.shortName()) ? key.benchmark() : key.shortName())
                + (key.params().isEmpty() ? "" : " (" + key.paramsText() + ")");
        return Wording.clip(name)
                + (severalModes ? " " + key.mode() : "")
                + (key.threads() > 1 ? " " + key.threads() + " threads" : "");
    }
}
