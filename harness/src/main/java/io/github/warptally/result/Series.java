package io.github.warptally.result;

import io.github.warptally.stats.Forks;
import io.github.warptally.stats.Interval;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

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

    /** Empty if the units measure different things. */
    public Optional<Series> in(String otherUnit) {
        if (unit.equals(otherUnit)) {
            return Optional.of(this);
        }
        return Pace.factor(unit, otherUnit).stream()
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
        Interval range = forks.range();
        // Separate runs can agree on values that are too coarse to vary.
        if (forks.count() != other.forks.count() || range.high() - range.low() <= 4 * slack) {
            return false;
        }
        return IntStream.range(0, forks.count()).allMatch(i -> {
            double[] mine = forks.fork(i);
            double[] theirs = other.forks.fork(i);
            return mine.length == theirs.length
                    && IntStream.range(0, mine.length).allMatch(j -> near(mine[j], theirs[j], slack));
        });
    }

    static boolean near(double a, double b, double slack) {
        return Math.abs(a - b) <= slack + ARITHMETIC_ERROR * Math.abs(a);
    }
}
