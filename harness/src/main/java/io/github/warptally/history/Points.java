package io.github.warptally.history;

import io.github.warptally.compare.Judge;
import io.github.warptally.compare.Steps;
import io.github.warptally.metric.Metric;
import io.github.warptally.metric.Role;
import io.github.warptally.metric.Unit;
import io.github.warptally.result.Series;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;

/** Gathers what a trend needs of each run, so that the runs themselves need not be kept. */
final class Points {
    /** Where a counter reaches 0 it has no logarithm, so changes below this share of its peak count by their size. */
    private static final double NEAR_ZERO = 0.01;
    /** JMH counts these bytes exactly, and adds its own few to them. */
    private static final String ALLOCATION = "gc.alloc.rate.norm";

    private final String name;
    private final Series latest;
    private final double[] values;
    private final float[] errors;
    private final float[] roundings;
    private final boolean allocation;
    private boolean forksAgree;
    private boolean severalForks = true;

    /** The runs are added newest first, so that the newest unit is the trend's. */
    Points(String name, Series latest, int runs) {
        this.name = name;
        this.latest = latest;
        values = new double[runs];
        errors = new float[runs];
        roundings = new float[runs];
        Arrays.fill(values, Double.NaN);
        allocation = name.equals(ALLOCATION);
        forksAgree = allocation
                || Metric.labelled(name)
                        .filter(metric -> metric.role() == Role.EXACT)
                        .isPresent();
    }

    /** False if its unit measures something else. */
    boolean add(int run, Series given) {
        Series series = given.countedLike(latest).in(latest.unit()).orElse(null);
        if (series == null) {
            return false;
        }
        // A power of ten is no figure to plot.
        if (series.forks().count() > 0 && !series.approximate()) {
            double[] means = series.forks().means();
            values[run] = series.typical();
            errors[run] = (float) Math.sqrt(StatUtils.variance(means) / means.length);
            roundings[run] = (float) series.rounding();
            forksAgree = forksAgree
                    && (Judge.agree(series)
                            || (allocation && StatUtils.max(means) - StatUtils.min(means) < leastChange()));
            severalForks &= means.length > 1;
        }
        return true;
    }

    private int[] runs() {
        return IntStream.range(0, values.length)
                .filter(run -> Double.isFinite(values[run]))
                .toArray();
    }

    private double[] valuesOf(int[] runs) {
        return Arrays.stream(runs).mapToDouble(run -> values[run]).toArray();
    }

    boolean isEmpty() {
        return Arrays.stream(values).noneMatch(Double::isFinite);
    }

    /** Whether it is long enough for a test, and so takes a share of the false steps. */
    boolean tested() {
        int[] runs = runs();
        return runs.length >= 2 * Steps.SHORTEST_LEVEL && !exact(runs);
    }

    /** A count can also follow random inputs, and with single forks only the other runs show that. What
     * is allocated can also follow the JIT's choices, on which a run's forks agree by luck. */
    private boolean exact(int[] runs) {
        return forksAgree
                && ((severalForks && !allocation) || 2 * changes(runs).size() < runs.length + (allocation ? 1 : 0));
    }

    private List<Integer> changes(int[] runs) {
        List<Integer> changes = new ArrayList<>();
        for (int i = 1; i < runs.length; i++) {
            double before = values[runs[i - 1]];
            double after = values[runs[i]];
            double least = Math.max(Judge.EXACT_WITHIN * Math.max(before, after), allocation ? leastChange() : 0);
            if (Math.abs(after - before) > least + roundings[runs[i - 1]] + roundings[runs[i]]) {
                changes.add(i);
            }
        }
        return changes;
    }

    Trend trend(Judge judge) {
        int[] runs = runs();
        double[] present = valuesOf(runs);
        List<Integer> starts = exact(runs) ? changes(runs) : tested(runs, present, judge);
        List<Step> steps = new ArrayList<>();
        for (int i = 0; i < starts.size(); i++) {
            int at = starts.get(i);
            double before = Steps.median(present, i == 0 ? 0 : starts.get(i - 1), at);
            double after = Steps.median(present, at, i + 1 < starts.size() ? starts.get(i + 1) : runs.length);
            if (Math.abs(after - before) >= leastChange()) {
                steps.add(new Step(runs[at], runs[at - 1], before, after));
            }
        }
        return new Trend(name, latest, values, steps);
    }

    private List<Integer> tested(int[] runs, double[] present, Judge judge) {
        double lowest = StatUtils.min(present);
        double peak = Math.max(StatUtils.max(present), -lowest);
        if (!(peak > 0)) {
            return List.of();
        }
        double offset = lowest > 0 ? 0 : NEAR_ZERO * peak - lowest;
        double[] logs = new double[runs.length];
        double[] noise = new double[runs.length];
        double rounding = 0;
        for (int i = 0; i < runs.length; i++) {
            double value = present[i] + offset;
            logs[i] = Math.log(value);
            noise[i] = Math.pow(errors[runs[i]] / value, 2);
            rounding = Math.max(rounding, roundings[runs[i]] / value);
        }
        return Steps.in(logs, noise, 2 * rounding, judge);
    }

    /** Less than a byte is the harness's own share, and a rate that goes from 0.1 to 0.2 % has not doubled anything. */
    private double leastChange() {
        return latest.unit().equals(Unit.BYTES.symbol()) || latest.unit().equals(Unit.PERCENT.symbol()) ? 1 : 0;
    }
}
