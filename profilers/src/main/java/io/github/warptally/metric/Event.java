package io.github.warptally.metric;

import java.io.Serializable;
import java.util.List;
import java.util.Set;

/**
 * Something that a library counts under its own name.
 *
 * @param quantities what it adds to. With none, the user asked for it, and it is shown by its name.
 * @param factor from its unit to theirs
 */
public record Event(String name, List<Quantity> quantities, double factor) implements Serializable {
    public static Event of(String name, Quantity... quantities) {
        return new Event(name, List.of(quantities), 1);
    }

    public Event times(double otherFactor) {
        return new Event(name, quantities, otherFactor);
    }

    public boolean serves(Set<Metric> metrics) {
        return metrics.stream()
                .anyMatch(
                        metric -> quantities.contains(metric.numerator()) || quantities.contains(metric.denominator()));
    }
}
