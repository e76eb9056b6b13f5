package io.github.warptally.result;

import io.github.warptally.stats.Forks;
import io.github.warptally.stats.Interval;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;

/**
 * A benchmark's score, or one of its secondary metrics.
 *
 * @param score as the file has it, which can be NaN
 * @param raw whether {@code forks} holds iterations. If not, each file's score stands for one fork.
 * @param mean whether the score is a mean of them
 * @param rounding how far printing may have moved each value
 */
public record Series(String unit, double score, Forks forks, boolean raw, boolean mean, double rounding) {
    private static final double ARITHMETIC_ERROR = 1e-9;

    static Series of(String unit, double score, Forks iterations, double rounding) {
        return iterations.count() > 0
                ? new Series(unit, score, iterations, true, near(score, iterations.mean(), 2 * rounding), rounding)
                : new Series(
                        unit,
                        score,
                        Forks.of(Double.isFinite(score) ? List.of(new double[] {score}) : List.of()),
                        false,
                        true,
                        rounding);
    }

    /** A benchmark's own score always is a mean, though sample mode weights its iterations. */
    Series asMean() {
        return new Series(unit, score, forks, raw, true, rounding);
    }

    /** Whether JMH itself sums the metric over all iterations: auxiliary events, and its profilers' counts. */
    static boolean isSum(String name, String unit) {
        return unit.equals("#") || unit.equals("counts") || name.equals("gc.time");
    }

    /** For a table's row, which tells the number of its iterations and nothing else of them. */
    Series over(int iterations) {
        double[] fork = new double[iterations];
        Arrays.fill(fork, score);
        return new Series(unit, score, Forks.of(List.of(fork)), false, true, rounding);
    }

    /** Takes each table's score for the sum of its iterations. */
    Series asSum() {
        List<double[]> shares = IntStream.range(0, forks.count())
                .mapToObj(forks::fork)
                .map(fork -> Arrays.stream(fork).map(sum -> sum / fork.length).toArray())
                .toList();
        return new Series(unit, StatUtils.sum(forks.means()), Forks.of(shares), false, false, rounding);
    }

    /** A table does not say that a metric is a sum. The same metric with its iterations does. */
    public Series countedLike(Series other) {
        return !raw && mean && forks.iterations() > forks.count() && other.total() ? asSum() : this;
    }

    /** JMH counts an iteration that lacks a metric as 0, and lists only the others. */
    Series withZerosFor(Series primary, String name) {
        if (!raw || !primary.raw || forks.iterations() >= primary.forks.iterations() || (mean && !isSum(name, unit))) {
            return this;
        }
        List<double[]> padded = IntStream.range(0, primary.forks.count())
                .mapToObj(i ->
                        Arrays.copyOf(i < forks.count() ? forks.fork(i) : new double[0], primary.forks.fork(i).length))
                .toList();
        Series whole = of(unit, score, Forks.of(padded), rounding);
        return whole.mean || whole.total() ? whole : this;
    }

    Series withoutScore() {
        return new Series(unit, Double.NaN, forks, raw, mean, rounding);
    }

    /** Empty if the units measure different things. */
    public Optional<Series> in(String otherUnit) {
        if (unit.equals(otherUnit)) {
            return Optional.of(this);
        }
        return ScoreUnit.factor(unit, otherUnit).stream()
                .mapToObj(factor ->
                        new Series(otherUnit, score * factor, forks.times(factor), raw, mean, rounding * factor))
                .findFirst();
    }

    /** Whether only the order of magnitude was printed. */
    public boolean approximate() {
        return score > 0 && rounding > score;
    }

    /** The score, or for a total such as gc.count its share of one iteration, so that the forks' number drops out. */
    public double typical() {
        return total() ? forks.mean() : score;
    }

    /** The interval by forks. A pooled percentile or a maximum has none, since it is no mean of its iterations. */
    public Optional<Interval> interval() {
        return Double.isFinite(score) && (mean || total())
                ? forks.interval(typical()).map(this::ofScore)
                : Optional.empty();
    }

    private Interval ofScore(Interval ofTypical) {
        double factor = total() ? forks.iterations() : 1;
        return new Interval(ofTypical.low() * factor - rounding, ofTypical.high() * factor + rounding);
    }

    private boolean total() {
        return !mean && near(score, forks.mean() * forks.iterations(), rounding * forks.iterations());
    }

    /** Adds further forks, which are in the same unit. */
    Series and(Series more) {
        return countedLike(more).joined(more.countedLike(this));
    }

    private Series joined(Series more) {
        Forks all = forks.and(more.forks);
        double merged;
        if (total() || more.total()) {
            merged = score + more.score;
        } else if (forks.count() == 0 || more.forks.count() == 0) {
            merged = forks.count() == 0 ? more.score : score;
        } else {
            merged = (score * forks.iterations() + more.score * more.forks.iterations()) / all.iterations();
        }
        return new Series(unit, merged, all, raw && more.raw, mean && more.mean, Math.max(rounding, more.rounding));
    }

    /** Whether both are records of one run, as a log and its result file are. They are in the same unit. */
    boolean repeats(Series other) {
        double slack = Math.max(rounding, other.rounding);
        if (!raw || !other.raw) {
            return near(score, other.score, slack);
        }
        if (forks.count() != other.forks.count()
                || !near(forks.fork(0)[0], other.forks.fork(0)[0], slack)
                || !varies(slack)) {
            return false;
        }
        return IntStream.range(0, forks.count()).allMatch(i -> {
            double[] mine = forks.fork(i);
            double[] theirs = other.forks.fork(i);
            return mine.length == theirs.length
                    && IntStream.range(0, mine.length).allMatch(j -> near(mine[j], theirs[j], slack));
        });
    }

    /** Separate runs can agree on values that are too coarse to vary. */
    boolean varies(double slack) {
        Interval range = forks.range();
        return range.high() - range.low() > 4 * slack;
    }

    static boolean near(double a, double b, double slack) {
        return Math.abs(a - b) <= tolerance(a, slack);
    }

    static double tolerance(double value, double slack) {
        return slack + ARITHMETIC_ERROR * Math.abs(value);
    }
}
