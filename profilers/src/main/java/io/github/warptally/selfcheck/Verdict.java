package io.github.warptally.selfcheck;

import io.github.warptally.metric.Check;
import io.github.warptally.metric.Metric;
import io.github.warptally.metric.Quantity;
import io.github.warptally.metric.Reason;
import java.io.Serializable;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** What a self-check found on a chip. A check that is about one metric has its label as its name. */
public record Verdict(String chip, List<Check> checks) implements Serializable {
    /** What is made from the same counters as a metric, and could pass its own wide bounds all the same. */
    private static final Map<Metric, List<Quantity>> DERIVED = Map.of(
            Metric.DRAM_READ, List.of(Quantity.DRAM_BUSY_BYTES),
            Metric.DRAM_WRITE, List.of(Quantity.DRAM_BUSY_BYTES),
            Metric.TIME,
                    List.of(
                            Quantity.DRAM_BUSY_BYTES_PEAK,
                            Quantity.INSTRUCTIONS_PEAK,
                            Quantity.FP32_WORK_PEAK,
                            Quantity.FP64_WORK_PEAK,
                            Quantity.TENSOR_WORK_PEAK));

    /** With another of the same chip. */
    public Verdict and(Verdict other) {
        return new Verdict(
                chip, Stream.concat(checks.stream(), other.checks.stream()).toList());
    }

    /** Whether nothing kept a metric from being judged. */
    boolean isConclusive() {
        return with(Check.Status.SKIPPED).findAny().isEmpty();
    }

    private Stream<Check> with(Check.Status status) {
        return checks.stream().filter(check -> check.status() == status);
    }

    /** What must be withheld on this chip. */
    public Map<Quantity, Reason> disproved() {
        Set<Quantity> proven = EnumSet.of(Quantity.OPERATIONS);
        with(Check.Status.OK)
                .flatMap(check -> Metric.labelled(check.name()).stream())
                .forEach(metric -> proven.addAll(List.of(metric.numerator(), metric.denominator())));
        Map<Quantity, Reason> disproved = new EnumMap<>(Quantity.class);
        with(Check.Status.PROBLEM).forEach(check -> {
            Metric metric = Metric.labelled(check.name()).orElseThrow();
            List<Quantity> suspects = Stream.of(metric.numerator(), metric.denominator())
                    .filter(quantity -> !proven.contains(quantity))
                    .toList();
            Stream.of(
                            suspects.isEmpty() ? List.of(metric.numerator()) : suspects,
                            DERIVED.getOrDefault(metric, List.of()))
                    .flatMap(List::stream)
                    .forEach(quantity -> disproved.putIfAbsent(quantity, reason(check)));
        });
        // Counters that missed the kernel altogether watch another GPU, so those without an answer are wrong too.
        if (with(Check.Status.PROBLEM).anyMatch(check -> check.name().equals(Metric.DISPATCHES.label()))
                && with(Check.Status.OK).allMatch(check -> check.name().equals(Metric.CLOCK.label()))) {
            Reason first = reason(with(Check.Status.PROBLEM).findFirst().orElseThrow());
            Stream.of(Quantity.values()).forEach(quantity -> disproved.putIfAbsent(quantity, first));
        }
        return disproved;
    }

    private Reason reason(Check failed) {
        return new Reason.Disproved(chip, "for " + failed.name() + " " + failed.detail());
    }

    /** A line for the console and the reports. */
    public String line() {
        long passed = with(Check.Status.OK).count();
        return "Self-check on " + chip + ": "
                + (passed == 0 && !isConclusive()
                        ? "not done"
                        : passed + " of " + checks.size() + " metrics match a known kernel")
                + with(Check.Status.SKIPPED)
                        .findFirst()
                        .map(check -> ". It will be tried again. " + check.detail())
                        .orElse("");
    }
}
