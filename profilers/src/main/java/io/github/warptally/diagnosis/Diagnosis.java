package io.github.warptally.diagnosis;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * What limits a benchmark and what its kernels waste.
 *
 * @param findings with the greatest gain first
 * @param ruledOut the faults that were looked for and are absent
 */
public record Diagnosis(Bottleneck bottleneck, List<Finding> findings, List<Fault> ruledOut) {
    /** Empty if the kernels' time was not counted. */
    public static Optional<Diagnosis> of(Evidence evidence) {
        List<Fault> sought = LimitRule.dependsOnKernels(evidence) ? List.of(Fault.values()) : List.of();
        return Bottleneck.of(evidence)
                .map(bottleneck -> new Diagnosis(
                        bottleneck,
                        sought.stream()
                                .flatMap(fault -> fault.find(evidence).stream())
                                .sorted(Comparator.comparingDouble(Finding::gain)
                                        .reversed())
                                .toList(),
                        sought.stream()
                                .filter(fault -> fault.isRuledOut(evidence))
                                .toList()));
    }

    public Diagnosis placed(Function<Fault, Optional<String>> lines) {
        return new Diagnosis(
                bottleneck,
                findings.stream()
                        .map(finding -> finding.at(lines.apply(finding.kind()).orElse(null)))
                        .toList(),
                ruledOut);
    }

    /** A finding that is the bottleneck itself is said once. */
    public List<String> lines() {
        return Stream.concat(
                        Stream.of(bottleneck.text()),
                        findings.stream()
                                .filter(finding -> finding.kind() != Fault.GRID || bottleneck.kind() != LimitKind.GRID)
                                .map(finding -> finding.text()
                                        + (finding.line() == null ? "" : " Look at " + finding.line() + ".")))
                .toList();
    }
}
