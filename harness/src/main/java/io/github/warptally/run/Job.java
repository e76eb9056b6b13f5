package io.github.warptally.run;

import io.github.warptally.host.Protocol;
import io.github.warptally.result.Key;
import java.util.List;
import java.util.Locale;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * One benchmark of a build, in one mode and with one set of parameters.
 *
 * @param side the name of its build's folder of results
 * @param line as its host lists it
 */
record Job(String side, int number, String line, Key key) {
    static Job of(String side, int number, String line) {
        List<String> words = Protocol.words(line);
        SortedMap<String, String> params = new TreeMap<>();
        for (int i = 2; i < words.size(); i += 2) {
            params.put(words.get(i), words.get(i + 1));
        }
        return new Job(side, number, line, new Key(words.get(0), params, words.get(1), Key.UNKNOWN_THREADS));
    }

    /** Sorts by benchmark and then by fork, and is safe on any file system. */
    String fileStem(int fork) {
        String name = key.shortName().replaceAll("[^A-Za-z0-9._]", "_");
        return String.format(Locale.ROOT, "%04d-%.80s-%02d", number, name, fork);
    }
}
