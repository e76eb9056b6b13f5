package io.github.warptally.cause;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** How one side's nanoseconds or bytes are spread over call stacks. */
final class Profile {
    /** @param squares of the samples' weights, which give the sampling error */
    private record Weight(double sum, double squares) {
        static final Weight NONE = new Weight(0, 0);

        Weight plus(Weight other) {
            return new Weight(sum + other.sum, squares + other.squares);
        }
    }

    private final Map<CallStack, Weight> stacks = new HashMap<>();

    void add(CallStack stack, double weight) {
        stacks.merge(stack, new Weight(weight, weight * weight), Weight::plus);
    }

    Profile times(double factor) {
        var scaled = new Profile();
        stacks.forEach((stack, weight) ->
                scaled.stacks.put(stack, new Weight(weight.sum * factor, weight.squares * factor * factor)));
        return scaled;
    }

    Profile scaledTo(double total) {
        return stacks.isEmpty() ? this : times(total / total());
    }

    Profile where(Predicate<CallStack> test) {
        var part = new Profile();
        part.stacks.putAll(stacks);
        part.stacks.keySet().removeIf(test.negate());
        return part;
    }

    double total() {
        return all().sum;
    }

    private Weight all() {
        return stacks.values().stream().reduce(Weight.NONE, Weight::plus);
    }

    /** The weight of each group. A stack can be in none, or in several. */
    <K> Map<K, Double> by(Function<CallStack, Stream<K>> groups) {
        Map<K, Double> sums = new HashMap<>();
        stacks.forEach((stack, weight) -> groups.apply(stack).forEach(key -> sums.merge(key, weight.sum, Double::sum)));
        return sums;
    }

    /** The sampling variance of a part's weight. The total is known, so a part that is nearly all of it has none. */
    double variance(Predicate<CallStack> part) {
        Weight whole = all();
        Weight details = where(part).all();
        double share = whole.sum > 0 ? details.sum / whole.sum : 0;
        return details.squares * (1 - share) * (1 - share) + (whole.squares - details.squares) * share * share;
    }
}
