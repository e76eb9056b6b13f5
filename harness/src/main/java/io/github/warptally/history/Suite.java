package io.github.warptally.history;

import io.github.warptally.compare.Judge;
import io.github.warptally.result.InputException;
import io.github.warptally.result.KeyIndex;
import io.github.warptally.result.Measurement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Follows every benchmark back through the runs, and shares the false steps among them. */
final class Suite {
    private final int runs;
    private final KeyIndex index = new KeyIndex();
    private final List<TimelineBuilder> builders = new ArrayList<>();

    Suite(int runs) {
        this.runs = runs;
    }

    /** The newest run comes first. Throws, and adds nothing, if a result could be of two benchmarks. */
    void add(int run, List<Measurement> measurements) {
        List<List<Integer>> places =
                measurements.stream().map(one -> index.find(one.key())).toList();
        Map<Integer, Measurement> taken = new HashMap<>();
        for (int i = 0; i < places.size(); i++) {
            Measurement measurement = measurements.get(i);
            for (int place : places.get(i)) {
                if (places.get(i).size() > 1 || taken.put(place, measurement) != null) {
                    throw new InputException(measurement.origin() + ": " + measurement.key() + " cannot be told from"
                            + " another benchmark, since a table has no package and no threads. Use JMH's JSON.");
                }
            }
        }
        for (int i = 0; i < places.size(); i++) {
            Measurement measurement = measurements.get(i);
            if (places.get(i).isEmpty()) {
                index.add(measurement.key());
                builders.add(new TimelineBuilder(measurement, runs));
            }
            (places.get(i).isEmpty()
                            ? builders.getLast()
                            : builders.get(places.get(i).getFirst()))
                    .add(run, measurement);
        }
    }

    /** The benchmark whose score stepped last comes first, then those of which only counters did. */
    List<Timeline> timelines(double margin) {
        int scores =
                (int) builders.stream().filter(TimelineBuilder::scoreTested).count();
        int counters =
                builders.stream().mapToInt(TimelineBuilder::countersTested).sum();
        // The scores keep half, so that twenty counters each do not blunt them.
        double share = counters == 0 ? 1 : 0.5;
        var ofScores = new Judge(margin, Math.max(1, scores), share);
        var ofCounters = new Judge(margin, Math.max(1, counters), share);
        return builders.parallelStream()
                .map(builder -> builder.timeline(ofScores, ofCounters))
                .sorted(Comparator.comparingInt(Suite::lastStep).reversed())
                .toList();
    }

    private static int lastStep(Timeline timeline) {
        List<Step> steps = timeline.score().steps();
        return steps.isEmpty()
                ? Integer.signum(timeline.stepCount()) - 1
                : steps.getLast().run();
    }
}
