package io.github.warptally.diagnosis;

import io.github.warptally.metric.Figure;
import io.github.warptally.metric.Metric;
import io.github.warptally.metric.Quantity;
import io.github.warptally.metric.Reading;
import io.github.warptally.metric.Reason;
import io.github.warptally.metric.Tally;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What there is to say about a benchmark's iterations beyond their numbers. */
public final class Findings implements Serializable {
    /** Metrics that are missing from some of the iterations, for one reason. */
    public record Omission(List<String> metrics, int iterations, Reason reason) {
        /** More are counted and not named, since they would fill the line. */
        public static final int MOST_NAMED = 8;

        public static String name(List<String> labels) {
            return labels.size() > MOST_NAMED ? labels.size() + " metrics" : String.join(", ", labels);
        }
    }

    private final Map<Reason, Map<String, Integer>> omitted = new LinkedHashMap<>();
    private final Tally clean = new Tally();
    private final List<Tally> further = new ArrayList<>();
    private @Nullable String undiagnosed;
    private int iterations;
    private int iterationsLeavingWork;

    public void add(Tally iteration, List<Reading> readings) {
        iterations++;
        if (iteration.figure(Metric.BUSY) instanceof Figure.Shown) {
            iterationsLeavingWork += iteration.workLeftQueued() ? 1 : 0;
            clean.add(iteration);
        }
        omit(readings, 1);
    }

    /** Takes readings that stand for all of the iterations so far, in place of what those said. */
    public void addForAll(List<Reading> readings) {
        readings.stream()
                .filter(reading -> reading.figure() instanceof Figure.Shown)
                .forEach(reading -> omitted.values().forEach(labels -> labels.remove(reading.label())));
        omit(
                readings.stream()
                        .filter(reading -> omitted.entrySet().stream()
                                .noneMatch(known -> reading.figure().equals(new Figure.Withheld(known.getKey()))
                                        && known.getValue().containsKey(reading.label())))
                        .toList(),
                iterations);
    }

    public void add(Findings fork) {
        iterations += fork.iterations;
        iterationsLeavingWork += fork.iterationsLeavingWork;
        clean.add(fork.clean);
        further.addAll(fork.further);
        undiagnosed = fork.undiagnosed;
        fork.omitted.forEach((reason, labels) -> labels.forEach((label, count) -> omit(reason, label, count)));
    }

    private void omit(List<Reading> readings, int count) {
        for (Reading reading : readings) {
            if (reading.figure() instanceof Figure.Withheld(Reason reason)) {
                omit(reason, reading.label(), count);
            }
        }
    }

    private void omit(Reason reason, String label, int count) {
        omitted.computeIfAbsent(reason, _ -> new LinkedHashMap<>()).merge(label, count, Integer::sum);
    }

    public int iterations() {
        return iterations;
    }

    /** The measured time over the dispatches. It is not finite without any. */
    public double nanosADispatch() {
        return clean.amount(Quantity.MEASURED_NANOS) / clean.amount(Quantity.DISPATCHES);
    }

    /** The sum of the iterations whose kernels were counted. */
    public Tally measured() {
        return clean;
    }

    /** Takes a further set of counters, unless it saw other work than the measured iterations. */
    public boolean addFurther(Tally set) {
        return new Evidence(clean, further).agreesWith(set) && further.add(set);
    }

    /** Whether the limit lies inside the kernels, so that further counters can tell more. */
    public boolean dependsOnKernels() {
        return LimitRule.dependsOnKernels(new Evidence(clean, further));
    }

    public void leaveUndiagnosed(String reason) {
        undiagnosed = reason;
    }

    /** Why counters that the diagnosis needs are missing. */
    public Optional<String> undiagnosed() {
        return Optional.ofNullable(undiagnosed)
                .map(reason -> "The bottleneck's further counters were not read. " + reason);
    }

    /** {@code untimed} stands in where nothing was sampled. */
    public Optional<Diagnosis> diagnosis(Tally untimed) {
        return Diagnosis.of(new Evidence(clean, further)).or(() -> Diagnosis.of(new Evidence(untimed, List.of())));
    }

    /** It takes most iterations to say so, since a descheduled thread looks the same in a single one. */
    public boolean leavesWorkQueued() {
        return 2 * iterationsLeavingWork > iterations;
    }

    public List<Omission> omissions() {
        List<Omission> omissions = new ArrayList<>();
        omitted.forEach((reason, counts) -> counts.keySet().stream()
                .collect(Collectors.groupingBy(
                        label -> counts.getOrDefault(label, 0), TreeMap::new, Collectors.toList()))
                .forEach((count, labels) -> omissions.add(new Omission(labels, count, reason))));
        return omissions;
    }
}
