package io.github.warptally.compare;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.stat.descriptive.rank.Median;

/**
 * The rule that finds the steps in a series of runs. The run is the unit, so the noise that it allows for includes the
 * machine's. docs/history.md explains it, and has its record on real noise.
 */
public final class Steps {
    /** Fewer runs are outliers, however far out they lie. */
    public static final int SHORTEST_LEVEL = 3;

    /** For each direction, shared by all series and all places in them. */
    private static final double LEVEL = 0.01;

    private static final double MOST_CORRELATION = 0.9;

    private final double[] logs;
    private final double[] noise;
    private final double rounding;
    private final Judge judge;
    /** Where each level starts, and then the series' length. */
    private final List<Integer> bounds;

    private Steps(double[] logs, double[] noise, double rounding, Judge judge) {
        this.logs = logs;
        this.noise = noise;
        this.rounding = rounding;
        this.judge = judge;
        bounds = ChangePoints.suggested(logs, SHORTEST_LEVEL, Math.log1p(judge.margin()));
    }

    /**
     * The positions at which a new level starts.
     *
     * @param logs the logarithm of each run's figure
     * @param noise the variance of each that its forks imply, or 0
     * @param rounding how far printing may have moved a difference
     */
    public static List<Integer> in(double[] logs, double[] noise, double rounding, Judge judge) {
        return logs.length < 2 * SHORTEST_LEVEL ? List.of() : new Steps(logs, noise, rounding, judge).proven();
    }

    /** Drops the weakest cut until all are proven. Each one dropped gives its neighbours more runs to go by. */
    private List<Integer> proven() {
        List<Double> strengths = new ArrayList<>(Collections.nCopies(bounds.size(), Double.POSITIVE_INFINITY));
        review(1, bounds.size() - 2, strengths);
        for (double weakest = Collections.min(strengths);
                weakest < Double.POSITIVE_INFINITY;
                weakest = Collections.min(strengths)) {
            int cut = strengths.indexOf(weakest);
            strengths.remove(cut);
            bounds.remove(/* index */ cut);
            review(cut - 1, cut, strengths);
        }
        return bounds.subList(1, bounds.size() - 1);
    }

    /** Moves these cuts to where they fit best, and weighs each cut whose levels that changed. */
    private void review(int first, int last, List<Double> strengths) {
        int from = first;
        int to = last;
        for (int cut = Math.max(1, first); cut <= Math.min(last, bounds.size() - 2); cut++) {
            int place = place(bounds.get(cut - 1), bounds.get(cut), bounds.get(cut + 1));
            if (bounds.set(cut, place) != place) {
                from = Math.min(from, cut - 1);
                to = Math.max(to, cut + 1);
            }
        }
        for (int cut = Math.max(1, from); cut <= Math.min(to, bounds.size() - 2); cut++) {
            strengths.set(cut, strength(bounds.get(cut - 1), bounds.get(cut), bounds.get(cut + 1)));
        }
    }

    private int place(int from, int at, int to) {
        double before = median(logs, from, at);
        double after = median(logs, at, to);
        double[] sums = new double[to - from + 1];
        for (int i = from; i < to; i++) {
            // A run that lies beyond a level says no more than one that lies on it.
            sums[i - from + 1] = sums[i - from] + Math.clamp(logs[i], Math.min(before, after), Math.max(before, after));
        }
        return from + ChangePoints.best(sums, SHORTEST_LEVEL);
    }

    /** The step in standard errors, or infinity if it is proven to exceed the margin. */
    private double strength(int from, int at, int to) {
        double one = median(logs, from, at);
        double other = median(logs, at, to);
        // An outlier far beyond both levels must neither make a step nor hide one.
        double slack = Math.max(Math.abs(other - one) / 2, 2 * ChangePoints.spread(logs, from, to));
        double low = Math.min(one, other) - slack;
        double high = Math.max(one, other) + slack;
        Level before = level(from, at, low, high);
        Level after = level(at, to, low, high);

        int runs = to - from;
        double variance = (before.squares + after.squares) / (runs - 2);
        // A machine that has slow weeks makes neighbours alike, so that they count as fewer runs.
        // Taking off the two means hides 2 / runs of that.
        double correlation = variance > 0
                ? Math.clamp(
                        (before.lagged + after.lagged) / (before.squares + after.squares) + 2.0 / runs,
                        0,
                        MOST_CORRELATION)
                : 0;
        double least = Math.max(
                (before.noise + after.noise) / runs,
                before.runs < after.runs ? before.squares / (before.runs - 1) : after.squares / (after.runs - 1));
        int places = logs.length - 2 * SHORTEST_LEVEL + 1;
        Difference.Estimate step = new Difference(
                        after.mean - before.mean,
                        variance * (1 + correlation) / (1 - correlation),
                        Double.NaN,
                        least,
                        LeastSpread.OF_JVM,
                        rounding)
                .estimate(LEVEL * judge.share() / judge.tests() / places, before.runs, after.runs, judge.tests());
        double margin = Math.log1p(judge.margin());
        double sign = Math.signum(step.centre());
        return sign * step.centre() - step.reach() > margin && sign * (other - one) > margin
                ? Double.POSITIVE_INFINITY
                : Math.abs(step.centre()) / step.error();
    }

    /** The sums are of the distances from the mean: squared, and each times its neighbour's. */
    private record Level(int runs, double mean, double squares, double lagged, double noise) {}

    private Level level(int from, int to, double low, double high) {
        double[] values = new double[to - from];
        Arrays.setAll(values, i -> Math.clamp(logs[from + i], low, high));
        double mean = StatUtils.mean(values);
        double squares = 0;
        double lagged = 0;
        double forks = 0;
        for (int i = 0; i < values.length; i++) {
            squares += (values[i] - mean) * (values[i] - mean);
            lagged += i == 0 ? 0 : (values[i] - mean) * (values[i - 1] - mean);
            forks += Math.min(noise[from + i], (high - low) * (high - low) / 4);
        }
        return new Level(values.length, mean, squares, lagged, forks);
    }

    /** Leaves out NaN. */
    public static double median(double[] values, int from, int to) {
        return new Median().evaluate(values, from, to - from);
    }
}
