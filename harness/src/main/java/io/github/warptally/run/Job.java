package io.github.warptally.run;

import io.github.warptally.result.Key;
import io.github.warptally.result.Measurement;
import io.github.warptally.result.Run;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * One benchmark of a jar, in one mode and with one set of parameters.
 *
 * @param side the name of its build's folder of results
 * @param line as {@link ForkLauncher} lists it
 */
record Job(String side, int number, String line, Key key) {
    static Job of(String side, int number, String line) {
        List<String> words = ForkLauncher.words(line);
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

    Path result(Path folder, int fork) {
        return folder.resolve(side).resolve(fileStem(fork) + ".json");
    }

    /** A fork that has run already, perhaps before an interruption. */
    Optional<Measurement> kept(Path folder, int fork) {
        Path result = result(folder, fork);
        return Files.exists(result)
                ? Optional.of(Run.read(List.of(result)).measurements().getFirst())
                : Optional.empty();
    }
}
