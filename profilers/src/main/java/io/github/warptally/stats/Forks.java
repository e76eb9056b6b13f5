package io.github.warptally.stats;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import org.apache.commons.math3.stat.StatUtils;

/** One metric's value in each iteration of each fork. Iterations of one fork are not independent, but forks are. */
public final class Forks {
    /** The confidence of {@link #interval}. */
    public static final int CONFIDENCE_PERCENT = 95;

    private final double[][] forks;

    private Forks(double[][] forks) {
        this.forks = forks;
    }

    /** Takes the arrays over, and leaves out forks that are empty. The values must be finite. */
    public static Forks of(List<double[]> forks) {
        List<double[]> filled = new ArrayList<>(forks);
        filled.removeIf(fork -> fork.length == 0);
        return new Forks(filled.toArray(new double[0][]));
    }

    public int count() {
        return forks.length;
    }

    /** The iterations of one fork, which the caller must not change. */
    public double[] fork(int index) {
        return forks[index];
    }

    public int iterations() {
        int iterations = 0;
        for (double[] fork : forks) {
            iterations += fork.length;
        }
        return iterations;
    }

    /** One value for each fork. */
    public double[] each(ToDoubleFunction<double[]> summary) {
        double[] values = new double[forks.length];
        Arrays.setAll(values, i -> summary.applyAsDouble(forks[i]));
        return values;
    }

    public double[] means() {
        return each(StatUtils::mean);
    }

    /** The mean of all iterations, which is how JMH scores. */
    public double mean() {
        return StatUtils.sum(each(StatUtils::sum)) / iterations();
    }

    /** From the lowest iteration to the highest. */
    public Interval range() {
        return new Interval(StatUtils.min(each(StatUtils::min)), StatUtils.max(each(StatUtils::max)));
    }

    public Interval rangeOfMeans() {
        double[] means = means();
        return new Interval(StatUtils.min(means), StatUtils.max(means));
    }

    public Forks and(Forks more) {
        double[][] all = Arrays.copyOf(forks, forks.length + more.forks.length);
        System.arraycopy(more.forks, 0, all, forks.length, more.forks.length);
        return new Forks(all);
    }

    public Forks times(double factor) {
        if (factor == 1) {
            return this;
        }
        double[][] scaled = new double[forks.length][];
        Arrays.setAll(
                scaled,
                i -> Arrays.stream(forks[i]).map(value -> value * factor).toArray());
        return new Forks(scaled);
    }

    /** Where the score would settle with more forks. One fork cannot tell. */
    public Optional<Interval> interval(double score) {
        if (forks.length < 2) {
            return Optional.empty();
        }
        double[] means = means();
        double t = Student.above((100 - CONFIDENCE_PERCENT) / 200.0, forks.length - 1);
        if (StatUtils.min(means) > 0) {
            // On logarithms, so that the wide interval of two forks stays above zero.
            double factor = Math.exp(t * Math.sqrt(StatUtils.variance(logs(means)) / forks.length));
            return Optional.of(new Interval(score / factor, score * factor));
        }
        double reach = t * Math.sqrt(StatUtils.variance(means) / forks.length);
        double floor = StatUtils.min(means) == 0 ? 0 : Double.NEGATIVE_INFINITY;
        return Optional.of(new Interval(Math.max(score - reach, floor), score + reach));
    }

    public static double[] logs(double[] values) {
        double[] logs = new double[values.length];
        Arrays.setAll(logs, i -> Math.log(values[i]));
        return logs;
    }
}
