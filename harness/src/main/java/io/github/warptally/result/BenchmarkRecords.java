package io.github.warptally.result;

import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What the files say of one benchmark. Its records are indexed by score, since there can be thousands. */
final class BenchmarkRecords {
    private final List<Measurement> records = new ArrayList<>();
    private final String unit;
    private final NavigableMap<Double, List<Integer>> all = new TreeMap<>();
    private final NavigableMap<Double, List<Integer>> withoutIterations = new TreeMap<>();
    private double widestRounding;

    BenchmarkRecords(Measurement first) {
        unit = first.score().unit();
        add(first);
    }

    void add(Measurement record) {
        Series score = score(record);
        widestRounding = Math.max(widestRounding, score.rounding());
        for (var index : score.raw() ? List.of(all) : List.of(all, withoutIterations)) {
            index.computeIfAbsent(score.score(), _ -> new ArrayList<>()).add(records.size());
        }
        records.add(record);
    }

    /** If the record is of a run that is here already, keeps the fuller of the two, and returns the earlier. */
    @Nullable
    Measurement absorbRepeat(Measurement record) {
        Series next = score(record);
        double reach = 2 * Series.tolerance(next.score(), Math.max(widestRounding, next.rounding()));
        var candidates = (next.raw() && !next.varies(next.rounding()) ? withoutIterations : all)
                .subMap(next.score() - reach, true, next.score() + reach, true);
        for (List<Integer> places : candidates.values()) {
            for (int place : places) {
                Measurement earlier = records.get(place);
                if (score(earlier).repeats(next)) {
                    records.set(place, fuller(score(earlier), next) ? earlier : record);
                    return earlier;
                }
            }
        }
        return null;
    }

    private Series score(Measurement record) {
        return record.score().in(unit).orElseThrow();
    }

    private static boolean fuller(Series one, Series other) {
        return one.raw() == other.raw() ? one.rounding() <= other.rounding() : one.raw();
    }

    Measurement last() {
        return records.getLast();
    }

    Measurement merged() {
        return Measurement.merged(records);
    }
}
