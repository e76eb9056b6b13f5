package io.github.warptally.result;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Gathers the results of several files into one run. */
final class Merger {
    private final KeyIndex index = new KeyIndex();
    /** For each benchmark, what each file said of it. */
    private final List<List<Measurement>> parts = new ArrayList<>();

    private final List<String> crashed = new ArrayList<>();
    private final Set<String> notes = new LinkedHashSet<>();

    void note(String note) {
        notes.add(note);
    }

    void add(Run file) {
        crashed.addAll(file.crashed());
        notes.addAll(file.notes());
        for (Measurement measurement : file.measurements()) {
            List<Integer> places = index.find(measurement.key());
            if (!repeats(places, measurement)) {
                place(places, measurement);
            }
        }
    }

    /** Counted twice, one run would pass for two that agree perfectly. */
    private boolean repeats(List<Integer> places, Measurement next) {
        for (int place : places) {
            List<Measurement> known = parts.get(place);
            for (int i = 0; i < known.size(); i++) {
                Measurement earlier = known.get(i);
                if (earlier.score()
                        .repeats(next.score().in(earlier.score().unit()).orElseThrow())) {
                    known.set(i, fuller(earlier.score(), next.score()) ? earlier : next);
                    note(next.origin().file() + " repeats results of "
                            + earlier.origin().file() + ". They count once.");
                    return true;
                }
            }
        }
        return false;
    }

    private static boolean fuller(Series one, Series other) {
        return one.raw() == other.raw() ? one.rounding() <= other.rounding() : one.raw();
    }

    private void place(List<Integer> places, Measurement next) {
        if (places.size() == 1 && isFurtherFork(parts.get(places.getFirst()).getLast(), next)) {
            parts.get(places.getFirst()).add(next);
        } else {
            index.add(next.key());
            parts.add(new ArrayList<>(List.of(next)));
        }
    }

    /** Two rows of one file's tables may be before and after a change, or differ in threads that they do not show. */
    private static boolean isFurtherFork(Measurement earlier, Measurement next) {
        return !earlier.origin().file().equals(next.origin().file())
                || (earlier.score().raw() && next.score().raw());
    }

    Run run() {
        return new Run(
                parts.stream()
                        .map(files -> files.stream().reduce(Measurement::and).orElseThrow())
                        .toList(),
                List.copyOf(crashed),
                List.copyOf(notes));
    }
}
