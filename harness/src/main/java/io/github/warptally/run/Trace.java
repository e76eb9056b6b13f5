package io.github.warptally.run;

import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What {@link Pacing} can see of a fork beyond JMH's result.
 *
 * @param shortestIteration as long as it really took, which for a slow operation is longer than JMH was told
 * @param jitShare the cores that the JIT kept busy late in the warm-up
 * @param costs for each iteration, the warm-up's too, a figure that grows with the time of an operation
 */
record Trace(Duration shortestIteration, double jitShare, List<Double> costs) {
    /** Throws {@link IllegalArgumentException} unless {@link #text} wrote it. */
    static Trace parse(String text) {
        List<Double> numbers =
                Stream.of(text.split(" ", -1)).map(Double::valueOf).toList();
        if (numbers.size() < 2) {
            throw new IllegalArgumentException(text);
        }
        return new Trace(
                Duration.ofNanos(numbers.get(0).longValue()), numbers.get(1), numbers.subList(2, numbers.size()));
    }

    String text() {
        return Stream.concat(Stream.of(shortestIteration.toNanos(), jitShare), costs.stream())
                .map(String::valueOf)
                .collect(Collectors.joining(" "));
    }

    /** The least cost in that stretch of the iterations, which noise moves least. Infinite if it holds none. */
    double best(int from, int to) {
        double best = Double.POSITIVE_INFINITY;
        for (int i = Math.max(0, from); i < Math.min(to, costs.size()); i++) {
            best = Math.min(best, costs.get(i));
        }
        return best;
    }
}
