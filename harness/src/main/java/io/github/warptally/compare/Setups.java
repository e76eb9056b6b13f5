package io.github.warptally.compare;

import static java.util.Objects.requireNonNull;

import io.github.warptally.policy.Timing;
import io.github.warptally.result.Fact;
import io.github.warptally.result.Measurement;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Words what the benchmarks ran on, and how that differs where it should not. */
final class Setups {
    private static final List<Fact> SHOWN = List.of(Fact.GPU, Fact.DRIVER, Fact.JVM);

    private Setups() {}

    static List<String> of(List<Measurement> run) {
        List<String> notes = new ArrayList<>();
        for (Fact fact : SHOWN) {
            Set<String> values = values(run.stream(), fact);
            if (!values.isEmpty()) {
                notes.add(fact.label() + ": " + String.join("; ", values));
            }
        }
        notes.addAll(mixed(run));
        return notes;
    }

    /** Only rows with both sides count, and only facts that both state. */
    static List<String> differences(List<Row> pairs) {
        List<String> notes = new ArrayList<>();
        for (Fact fact : Fact.values()) {
            List<Row> differing = pairs.stream()
                    .filter(row -> {
                        Set<String> base = requireNonNull(row.base()).facts().get(fact);
                        Set<String> head = row.latest().facts().get(fact);
                        return base != null && head != null && !base.equals(head);
                    })
                    .toList();
            if (!differing.isEmpty()) {
                // Options can hold passwords, and a report is often published.
                notes.add(
                        fact == Fact.JVM_OPTIONS
                                ? "Different JVM options in base and head."
                                : "Different " + fact.label() + ": base has "
                                        + String.join(
                                                "; ",
                                                values(differing.stream().map(row -> requireNonNull(row.base())), fact))
                                        + ", and head has "
                                        + String.join(
                                                "; ", values(differing.stream().map(Row::latest), fact)) + ".");
            }
        }
        notes.addAll(mixed(pairs.stream()
                .flatMap(row -> Stream.of(requireNonNull(row.base()), row.latest()))
                .toList()));
        return notes;
    }

    /** Says so where the times are not the scores, or should not have been. */
    static List<String> timings(List<Row> pairs) {
        List<Change> changes =
                pairs.stream().map(row -> requireNonNull(row.change())).toList();
        long asked = changes.stream()
                .filter(change -> change.terms().timing() == Timing.GPU_TIME)
                .count();
        long judged = changes.stream()
                .filter(change -> change.timing() == Timing.GPU_TIME)
                .count();
        List<String> notes = new ArrayList<>();
        if (judged > 0) {
            notes.add("The times are gpu.time, not the scores"
                    + (judged < changes.size() ? ", in " + judged + " of " + changes.size() + " rows." : "."));
        }
        if (judged < asked) {
            notes.add("gpu.time is missing from " + (asked - judged) + " of " + changes.size()
                    + " rows, so their scores were judged. It takes -prof gpu-counters.");
        }
        return notes;
    }

    static List<String> unlike(List<Measurement> shards) {
        List<String> notes = new ArrayList<>();
        for (Fact fact : SHOWN) {
            Set<String> values = values(shards.stream(), fact);
            // One fork can use several GPUs.
            if (shards.stream()
                    .map(one -> one.facts().getOrDefault(fact, values))
                    .anyMatch(own -> !own.equals(values))) {
                notes.add("The shards differ in their " + fact.label() + ": " + String.join("; ", values)
                        + ". Each verdict holds for the one that its benchmark ran on.");
            }
        }
        return notes;
    }

    private static List<String> mixed(List<Measurement> measurements) {
        List<String> notes = new ArrayList<>();
        for (Fact fact : Fact.values()) {
            // One fork can use several GPUs.
            if (fact != Fact.GPU
                    && measurements.stream()
                            .anyMatch(one ->
                                    one.facts().getOrDefault(fact, Set.of()).size() > 1)) {
                notes.add("Forks that differ in their " + fact.label() + " were merged.");
            }
        }
        return notes;
    }

    private static Set<String> values(Stream<Measurement> measurements, Fact fact) {
        Set<String> values = new TreeSet<>();
        measurements.forEach(measurement -> values.addAll(measurement.facts().getOrDefault(fact, Set.of())));
        return values;
    }
}
