package io.github.warptally.result;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Gathers the results of several files into one run. */
final class Merger {
    private final List<Measurement> records = new ArrayList<>();
    private final List<String> crashed = new ArrayList<>();
    private final Set<String> notes = new LinkedHashSet<>();
    private final List<String> interruptions = new ArrayList<>();

    private final KeyIndex index = new KeyIndex();
    private final List<BenchmarkRecords> benchmarks = new ArrayList<>();
    private boolean doubted;

    void note(String note) {
        notes.add(note);
    }

    void add(Run file) {
        records.addAll(file.measurements());
        crashed.addAll(file.crashed());
        notes.addAll(file.notes());
        interruptions.addAll(file.interruptions());
    }

    Run run() {
        for (Measurement record : Runtimes.separate(records)) {
            List<Integer> places = index.find(record.key());
            if (!repeats(places, record)) {
                place(places, record);
            }
        }
        return new Run(
                benchmarks.stream().map(BenchmarkRecords::merged).toList(),
                List.copyOf(crashed),
                List.copyOf(notes),
                List.copyOf(interruptions));
    }

    /** Counted twice, one run would pass for two that agree perfectly. */
    private boolean repeats(List<Integer> places, Measurement next) {
        for (int place : places) {
            Measurement earlier = benchmarks.get(place).absorbRepeat(next);
            if (earlier != null) {
                note(next.origin().file() + " repeats results of "
                        + earlier.origin().file() + ". They count once.");
                return true;
            }
        }
        return false;
    }

    private void place(List<Integer> places, Measurement next) {
        if (places.size() == 1
                && isFurtherFork(benchmarks.get(places.getFirst()).last(), next)) {
            BenchmarkRecords known = benchmarks.get(places.getFirst());
            if (!doubted && Runtimes.mayDiffer(known.last(), next)) {
                doubted = true;
                note(known.last().origin().file() + " and " + next.origin().file() + " were merged as forks, though "
                        + next.key() + " differs threefold between them. Compare different runtimes file by file.");
            }
            known.add(next);
        } else {
            index.add(next.key());
            benchmarks.add(new BenchmarkRecords(next));
        }
    }

    /** Two rows of one file's tables may be before and after a change, or differ in threads that they do not show. */
    private static boolean isFurtherFork(Measurement earlier, Measurement next) {
        return !earlier.origin().file().equals(next.origin().file())
                || (earlier.score().raw() && next.score().raw());
    }
}
