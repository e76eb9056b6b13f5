package io.github.warptally.compare;

import io.github.warptally.metric.Metric;
import java.util.Map;
import java.util.Optional;

/** Words a whole number of driver calls that an operation gained or lost. */
public final class CallCounts {
    private static final Map<Metric, String> SINGULAR = Map.of(
            Metric.COPIES, "copy",
            Metric.PAGEABLE_COPIES, "pageable copy",
            Metric.ALLOCATIONS, "allocation",
            Metric.LAUNCHES, "launch",
            Metric.SYNCHRONISATIONS, "synchronisation");

    private static final double ROUNDING = 0.01;

    private CallCounts() {}

    /** As in "one more copy". Empty for any other metric, and for a fraction. */
    public static Optional<String> text(Metric metric, double more) {
        long whole = Math.abs(Math.round(more));
        return Optional.ofNullable(SINGULAR.get(metric))
                .filter(_ -> whole > 0 && Math.abs(more - Math.rint(more)) < ROUNDING)
                .map(one -> (whole == 1 ? "one" : Long.toString(whole))
                        + (more > 0 ? " more " : " fewer ")
                        + (whole == 1 ? one : metric.noun()));
    }
}
