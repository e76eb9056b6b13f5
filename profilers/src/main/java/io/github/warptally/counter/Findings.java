package io.github.warptally.counter;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** What there is to say about a benchmark's iterations beyond their numbers. */
public final class Findings implements Serializable {
    /** Metrics that are missing from some of the iterations, for one reason. */
    public record Omission(List<Metric> metrics, int iterations, String reason) {
        private static final int MOST_NAMED = 8;

        /** The labels, or their number where they would fill the line. */
        public static String name(List<String> labels) {
            return labels.size() > MOST_NAMED ? labels.size() + " metrics" : String.join(", ", labels);
        }
    }

    private final Map<String, Map<Metric, Integer>> omitted = new LinkedHashMap<>();
    private final Tally clean = new Tally();
    private int iterations;
    private int iterationsLeavingWork;

    public void add(Tally iteration, Set<Metric> metrics) {
        iterations++;
        if (iteration.figure(Metric.BUSY) instanceof Figure.Shown) {
            iterationsLeavingWork += iteration.workLeftQueued() ? 1 : 0;
            clean.add(iteration);
        }
        for (Metric metric : metrics) {
            if (iteration.figure(metric) instanceof Figure.Withheld(String reason)) {
                omit(reason, metric, 1);
            }
        }
    }

    public void add(Findings fork) {
        iterations += fork.iterations;
        iterationsLeavingWork += fork.iterationsLeavingWork;
        clean.add(fork.clean);
        fork.omitted.forEach((reason, metrics) -> metrics.forEach((metric, count) -> omit(reason, metric, count)));
    }

    private void omit(String reason, Metric metric, int count) {
        omitted.computeIfAbsent(reason, _ -> new EnumMap<>(Metric.class)).merge(metric, count, Integer::sum);
    }

    public int iterations() {
        return iterations;
    }

    public Optional<String> bottleneck() {
        return Bottleneck.of(clean);
    }

    /** It takes most iterations to say so, since a descheduled thread looks the same in a single one. */
    public boolean leavesWorkQueued() {
        return 2 * iterationsLeavingWork > iterations;
    }

    public List<Omission> omissions() {
        List<Omission> omissions = new ArrayList<>();
        omitted.forEach((reason, counts) -> counts.keySet().stream()
                .collect(Collectors.groupingBy(
                        metric -> counts.getOrDefault(metric, 0), TreeMap::new, Collectors.toList()))
                .forEach((count, metrics) -> omissions.add(new Omission(metrics, count, reason))));
        return omissions;
    }
}
