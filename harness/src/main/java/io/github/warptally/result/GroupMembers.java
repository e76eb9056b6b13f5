package io.github.warptally.result;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * Finds the methods of a {@code @Group} among a benchmark's secondary metrics. No result file names them, and
 * {@code @AuxCounters} have the same unit. But JMH makes a group's score from its methods' scores, and from no others.
 */
final class GroupMembers {
    private static final Pattern METHOD = Pattern.compile("\\p{javaJavaIdentifierStart}\\p{javaJavaIdentifierPart}*");
    /** Every subset of them is tried. */
    private static final int MOST_CANDIDATES = 12;

    private static final double ROUGHLY = 0.1;
    /** For a table, which does not show the threads. */
    private static final int USUAL_THREADS = 8;

    private static final int LARGEST_GROUP = 16;

    private GroupMembers() {}

    static List<String> of(Measurement group) {
        if (group.key().threads() == 1) {
            return List.of();
        }
        List<Map.Entry<String, Series>> candidates = group.metrics().entrySet().stream()
                .filter(metric -> metric.getValue().unit().equals(group.score().unit())
                        && METHOD.matcher(metric.getKey()).matches())
                .toList();
        List<Map.Entry<String, Series>> members = List.of();
        for (int set = 3; candidates.size() <= MOST_CANDIDATES && set < 1 << candidates.size(); set++) {
            int size = Integer.bitCount(set);
            if (size >= 2 && (members.isEmpty() || size < members.size())) {
                var subset = subset(candidates, set);
                members = makeUp(group, scores(subset)) ? subset : members;
            }
        }
        List<Double> all = scores(candidates);
        // A method that is too slow to show in the sum is one all the same.
        if (candidates.size() >= 2 && (members.isEmpty() ? roughlyMakeUp(group, candidates) : makeUp(group, all))) {
            members = candidates;
        }
        return members.stream().map(Map.Entry::getKey).toList();
    }

    private static <T> List<T> subset(List<T> all, int set) {
        return IntStream.range(0, all.size())
                .filter(i -> (set >> i & 1) == 1)
                .mapToObj(all::get)
                .toList();
    }

    private static List<Double> scores(List<Map.Entry<String, Series>> metrics) {
        return metrics.stream().map(metric -> metric.getValue().score()).toList();
    }

    /** A throughput is the methods' sum, and a time their mean by threads. */
    private static boolean makeUp(Measurement group, List<Double> scores) {
        Series whole = group.score();
        double slack = (scores.size() + 1) * whole.rounding();
        if (group.scoreUnit().throughput()) {
            return Series.near(whole.score(), sum(scores), slack);
        }
        int threads = group.key().threads();
        List<Integer> sizes = new ArrayList<>();
        for (int size = scores.size();
                size <= Math.min(threads == 0 ? USUAL_THREADS : threads, LARGEST_GROUP);
                size++) {
            if (threads % size == 0) {
                sizes.add(size);
            }
        }
        return sizes.stream().anyMatch(size -> weighUpTo(scores, size, size * whole.score(), size * slack));
    }

    /** Whether some way to deal the threads, at least one to each method, gives this total. */
    private static boolean weighUpTo(List<Double> scores, int threads, double total, double slack) {
        if (scores.size() == 1) {
            return Series.near(total, threads * scores.getFirst(), slack);
        }
        List<Double> rest = scores.subList(1, scores.size());
        return IntStream.rangeClosed(1, threads - rest.size())
                .anyMatch(own -> own * scores.getFirst() <= total + slack
                        && weighUpTo(rest, threads - own, total - own * scores.getFirst(), slack));
    }

    /**
     * For a file that was edited or averaged, and for sample mode, which weights the methods by their samples. Counters
     * that split the operations, such as hits and misses, add up roughly too. But they err the same way in each iteration.
     */
    private static boolean roughlyMakeUp(Measurement group, List<Map.Entry<String, Series>> candidates) {
        Series whole = group.score();
        double sum = sum(scores(candidates));
        if (!group.scoreUnit().throughput()) {
            return group.key().mode().equals("sample")
                    || Series.near(whole.score(), sum / candidates.size(), ROUGHLY * whole.score());
        }
        double[] excess = iterations(whole).map(value -> -value).toArray();
        for (Map.Entry<String, Series> candidate : candidates) {
            double[] own = iterations(candidate.getValue()).toArray();
            Arrays.setAll(excess, i -> i < own.length ? excess[i] + own[i] : Double.NaN);
        }
        return Series.near(whole.score(), sum, ROUGHLY * whole.score())
                && Arrays.stream(excess).anyMatch(value -> value < 0)
                && Arrays.stream(excess).anyMatch(value -> value > 0);
    }

    private static DoubleStream iterations(Series series) {
        return IntStream.range(0, series.forks().count())
                .mapToObj(series.forks()::fork)
                .flatMapToDouble(Arrays::stream);
    }

    private static double sum(List<Double> scores) {
        return scores.stream().mapToDouble(Double::doubleValue).sum();
    }
}
