package io.github.warptally.policy;

import static java.util.Objects.requireNonNullElse;

import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The part of the {@link Terms} that one table of the file, or the command line, sets. */
public record Settings(
        @Nullable Double margin,
        Map<String, Double> gates,
        Map<String, Budget> budgets,
        @Nullable FailOn failOn,
        @Nullable Timing timing) {
    static final Settings NONE = new Settings(null, Map.of(), Map.of(), null, null);
    /** As a gate's margin, it lifts the gate. */
    static final double NO_GATE = Double.POSITIVE_INFINITY;
    /** Lifts a budget. */
    static final Budget NO_BUDGET = new Budget(Double.NaN, "", "off");

    Terms over(Terms earlier) {
        return new Terms(
                requireNonNullElse(margin, earlier.margin()),
                merged(earlier.gates(), gates, NO_GATE),
                merged(earlier.budgets(), budgets, NO_BUDGET),
                requireNonNullElse(failOn, earlier.failOn()),
                requireNonNullElse(timing, earlier.timing()));
    }

    private static <T> Map<String, T> merged(Map<String, T> earlier, Map<String, T> later, T off) {
        if (later.isEmpty()) {
            return earlier;
        }
        Map<String, T> merged = new TreeMap<>(earlier);
        merged.putAll(later);
        merged.values().removeIf(off::equals);
        return merged;
    }
}
