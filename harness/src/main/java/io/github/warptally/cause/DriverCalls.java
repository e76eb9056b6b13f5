package io.github.warptally.cause;

import io.github.warptally.compare.CallCounts;
import io.github.warptally.metric.Metric;
import io.github.warptally.metric.Unit;
import io.github.warptally.result.Measurement;
import io.github.warptally.result.Series;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Words how an operation's calls of the driver changed. Nothing is concluded from a count that one side lacks. */
final class DriverCalls {
    /** The dearest first. Each of the later ones often comes with an earlier one. */
    private static final List<Metric> ORDER = List.of(
            Metric.ALLOCATIONS,
            Metric.COPIES,
            Metric.PAGEABLE_COPIES,
            Metric.LAUNCHES,
            Metric.SYNCHRONISATIONS,
            Metric.COPY_IN,
            Metric.COPY_OUT,
            Metric.COPY_WITHIN,
            Metric.ALLOCATED);

    /** Calls are counted exactly, but a benchmark need not make the same ones in each operation. */
    private static final double LEAST_CHANGE = 0.02;

    private DriverCalls() {}

    static List<String> changes(Measurement base, Measurement head) {
        return ORDER.stream()
                .flatMap(metric -> {
                    Series before = base.metrics().get(metric.label());
                    Series after = head.metrics().get(metric.label());
                    return before == null || after == null || !differ(before.score(), after.score())
                            ? Stream.empty()
                            : Stream.of(text(metric, before.score(), after.score()));
                })
                .toList();
    }

    static String sentence(List<String> changes) {
        return changes.getFirst() + " an operation"
                + (changes.size() == 1 ? "" : " (" + String.join(", ", changes.subList(1, changes.size())) + ")");
    }

    private static String text(Metric metric, double base, double head) {
        Optional<String> whole = CallCounts.text(metric, head - base);
        return whole.orElseGet(() -> metric.noun() + " "
                + (metric.unit() == Unit.BYTES ? Amount.BYTES.fromTo(base, head) : Amount.countFromTo(base, head)));
    }

    static boolean differ(double base, double head) {
        return Math.abs(head - base) > LEAST_CHANGE * Math.max(1, Math.max(base, head));
    }
}
