package io.github.warptally.compare;

import io.github.warptally.compare.Judgement.Basis;
import io.github.warptally.policy.Better;
import io.github.warptally.policy.Timing;
import io.github.warptally.result.Measurement;
import io.github.warptally.result.Series;
import io.github.warptally.stats.Forks;
import io.github.warptally.stats.Interval;
import java.util.function.ToDoubleFunction;
import org.apache.commons.math3.stat.StatUtils;
import org.jspecify.annotations.Nullable;

/**
 * The rule that gives a verdict. docs/statistics.md explains it, and has its record on real noise.
 *
 * @param margin the share that a change must be proven to exceed
 * @param tests how many judgements can fail the gate, which share its false alarms
 * @param share the part of those that this look may spend, where there are several
 * @param paired whether the sides' forks ran in turns, so that a drift of the machine hit both of a pair
 */
public record Judge(double margin, int tests, double share, boolean paired) {
    /** Only means see a slowdown that hits some iterations. */
    private static final double MEANS_LEVEL = 0.015;
    /** Noise only ever slows an iteration, so the best ones see through it. */
    private static final double BEST_LEVEL = 0.055;

    private static final double SAME_LEVEL = 0.05;
    private static final double SAME_WITHIN = 0.05;
    /** Just under, so that printing and conversions do not decide whether exactly twice is twice. */
    private static final double TWICE = 1.999;
    /** Iterations scatter partly in ways that repeat in every fork, so only some of that carries over to the means. */
    private static final double NOISE_CARRIED_OVER = 0.1;
    /** Forks whose counts differ by more do different work, and need statistics. */
    public static final double EXACT_WITHIN = 1e-4;

    private static final double ARITHMETIC_ERROR = 1e-9;
    private static final int[] ROUND_FORKS = {3, 4, 5, 6, 8, 10, 15, 20, 30, 50, 100};
    /** An interval whose ends are further apart than this factor says nothing. */
    private static final double WIDEST_INTERVAL = 10;

    /** An explanation fails nothing, so it needs less proof than a gate. */
    static final Judge EXPLAINING = new Judge(0.005, 5, 1);

    public Judge(double margin, int tests, double share) {
        this(margin, tests, share, false);
    }

    public Judge inPairs() {
        return new Judge(margin, tests, share, true);
    }

    Judge withMargin(double otherMargin) {
        return new Judge(otherMargin, tests, share, paired);
    }

    /** For a benchmark that so many judgements can fail. */
    Judge sharedBy(int judgements) {
        return new Judge(margin, tests * judgements, share, paired);
    }

    /** The ratio is of time per operation, whatever the mode. */
    public Judgement time(Measurement base, Measurement head) {
        return time(base, head, Timing.SCORE);
    }

    /** Both sides have that timing. */
    Judgement time(Measurement base, Measurement head, Timing timing) {
        boolean throughput = timing == Timing.SCORE && base.scoreUnit().throughput();
        double spread = timing == Timing.SCORE ? LeastSpread.ofScore(base, head) : LeastSpread.OF_KERNELS;
        Series before = timing.of(base);
        Judgement judgement =
                new Sides(before, timing.of(head).in(before.unit()).orElseThrow(), throughput, spread).judge(true);
        return throughput ? judgement.reciprocal() : judgement;
    }

    /** The series are in one unit. */
    Judgement counter(String name, Series base, Series head) {
        var sides = new Sides(base, head, Better.whenHigher(name, base.unit()), LeastSpread.ofCounter(name));
        return CounterChange.exact(name) && agree(base) && agree(head) ? sides.exactly() : sides.judge(false);
    }

    /** Whether all forks counted the same. */
    public static boolean agree(Series series) {
        Interval means = series.forks().rangeOfMeans();
        return means.high() - means.low() <= EXACT_WITHIN * means.high();
    }

    /** The two sides of one judgement. */
    private final class Sides {
        private final Series base;
        private final Series head;
        private final boolean higherIsBetter;
        private final double spread;
        private final int baseForks;
        private final int headForks;

        Sides(Series base, Series head, boolean higherIsBetter, double spread) {
            this.spread = spread;
            this.base = base;
            this.head = head;
            this.higherIsBetter = higherIsBetter;
            baseForks = base.forks().count();
            headForks = head.forks().count();
        }

        Judgement judge(boolean advise) {
            if (!Double.isFinite(base.typical()) || !Double.isFinite(head.typical())) {
                return new Judgement(Verdict.INCONCLUSIVE, Double.NaN, null, Basis.SCORES);
            }
            Interval baseMeans = base.forks().rangeOfMeans();
            Interval headMeans = head.forks().rangeOfMeans();
            Judgement byRange = byRange(baseMeans, headMeans, Math.max(TWICE, 1 + margin));
            if (Math.min(baseForks, headForks) < 2) {
                // One fork has no range.
                return new Judgement(byRange.verdict(), byRange.ratio(), null, byRange.basis());
            }
            if (!(baseMeans.low() > 0 && headMeans.low() > 0)) {
                return byRange;
            }
            double rounding = base.rounding() / baseMeans.low() + head.rounding() / headMeans.low();
            double noise = NOISE_CARRIED_OVER * (noise(base.forks()) + noise(head.forks())) / 2;
            var means = Difference.of(base.forks().means(), head.forks().means(), paired, noise, spread, rounding);
            ToDoubleFunction<double[]> pick = higherIsBetter ? StatUtils::max : StatUtils::min;
            var best = Difference.of(base.forks().each(pick), head.forks().each(pick), paired, 0, spread, rounding);

            Judgement judgement = byStatistics(means, best, baseForks, headForks);
            if (judgement.verdict() != Verdict.INCONCLUSIVE) {
                return judgement;
            }
            // What would fail with one fork must not pass with two.
            if (byRange.verdict().changed()) {
                return new Judgement(
                        byRange.verdict(), byRange.ratio(), byRange.interval(), Basis.RANGE, judgement.estimates(), 0);
            }
            return advise ? judgement.needing(forksNeeded(means, best)) : judgement;
        }

        private Judgement byStatistics(Difference means, Difference best, int forksOfBase, int forksOfHead) {
            var byMeans = proof(means, MEANS_LEVEL, means, forksOfBase, forksOfHead);
            if (byMeans != null) {
                return decided(direction(means.centre()), byMeans, Basis.MEANS, means, best);
            }
            var byBest = proof(best, BEST_LEVEL, means, forksOfBase, forksOfHead);
            if (byBest != null) {
                return decided(direction(best.centre()), byBest, Basis.BEST, means, best);
            }
            var likely = means.estimate(SAME_LEVEL, forksOfBase, forksOfHead, 1);
            return Math.abs(likely.centre()) + likely.reach() < Math.log1p(Math.max(SAME_WITHIN, margin))
                    ? decided(Verdict.SAME, likely, Basis.MEANS, means, best)
                    : decided(
                            Verdict.INCONCLUSIVE,
                            means.estimate(MEANS_LEVEL * share / tests, forksOfBase, forksOfHead, tests),
                            Basis.MEANS,
                            means,
                            best);
        }

        private Judgement decided(
                Verdict verdict, Difference.Estimate by, Basis basis, Difference means, Difference best) {
            Interval interval = holding(Interval.aroundLog(by.centre(), by.reach()));
            boolean empty = verdict == Verdict.INCONCLUSIVE && interval.high() > WIDEST_INTERVAL * interval.low();
            var estimates =
                    new Judgement.Estimates(Math.exp(means.centre()), Math.exp(best.centre()), by.error(), masked());
            return new Judgement(verdict, ratio(), empty ? null : interval, basis, estimates, 0);
        }

        private double masked() {
            double usual = StatUtils.percentile(base.forks().means(), 50);
            Interval baseRange = base.forks().rangeOfMeans();
            Interval headRange = head.forks().rangeOfMeans();
            return (higherIsBetter ? usual / baseRange.low() : baseRange.high() / usual) >= TWICE
                    ? (higherIsBetter ? headRange.high() : headRange.low()) / usual
                    : Double.NaN;
        }

        private double ratio() {
            return head.typical() / base.typical();
        }

        /** A reader divides the two scores, and must find the result in the interval. */
        private Interval holding(Interval interval) {
            return new Interval(Math.min(interval.low(), ratio()), Math.max(interval.high(), ratio()));
        }

        /** The interval that lies beyond the margin, if there is one and the forks' means and the score moved its way. */
        private Difference.@Nullable Estimate proof(
                Difference test, double level, Difference means, int forksOfBase, int forksOfHead) {
            if (!(test.centre() * means.centre() > 0 && test.centre() * (head.typical() - base.typical()) > 0)) {
                return null;
            }
            var inSuite = test.estimate(level * share / tests, forksOfBase, forksOfHead, tests);
            if (inSuite.exceeds(margin)) {
                return inSuite;
            }
            // Sharing the level guards against noise somewhere in the suite, and steadier forks need less room for
            // that.
            var alone = test.estimate(level * share, forksOfBase, forksOfHead, 1);
            return inSuite.exceeds(margin * spread / LeastSpread.OF_JVM) && alone.exceeds(margin) ? alone : null;
        }

        private int forksNeeded(Difference means, Difference best) {
            for (int forks : ROUND_FORKS) {
                if (forks > Math.min(baseForks, headForks)
                        && byStatistics(means, best, forks, forks).verdict() != Verdict.INCONCLUSIVE) {
                    return forks;
                }
            }
            return Judgement.TOO_MANY_FORKS;
        }

        Judgement exactly() {
            Judgement judgement = byRange(base.forks().range(), head.forks().range(), 1 + margin + ARITHMETIC_ERROR);
            if (judgement.verdict() != Verdict.INCONCLUSIVE) {
                return judgement;
            }
            Interval ratios = ratios(base.forks().range(), head.forks().range(), 0, 0);
            double widest = 1 + margin + EXACT_WITHIN;
            return ratios.high() <= widest && ratios.low() >= 1 / widest
                    ? new Judgement(Verdict.SAME, judgement.ratio(), ratios, Basis.RANGE)
                    : judge(false);
        }

        /** A change only if all of one side is {@code factor} times all of the other. */
        private Judgement byRange(Interval baseRange, Interval headRange, double factor) {
            if (baseRange.high() == 0 && headRange.high() == 0 && base.rounding() + head.rounding() == 0) {
                return Judgement.IDENTICAL;
            }
            double ratio = ratio();
            Interval ratios = ratios(baseRange, headRange, base.rounding(), head.rounding());
            if ((ratios.low() >= factor && ratio > 1) || (ratios.high() <= 1 / factor && ratio < 1)) {
                return new Judgement(direction(ratio - 1), ratio, holding(ratios), Basis.RANGE);
            }
            return new Judgement(Verdict.INCONCLUSIVE, ratio, null, Basis.SCORES);
        }

        private Verdict direction(double change) {
            return (change > 0) == higherIsBetter ? Verdict.IMPROVEMENT : Verdict.REGRESSION;
        }
    }

    private static Interval ratios(Interval base, Interval head, double baseRounding, double headRounding) {
        return new Interval(
                Math.max(0, head.low() - headRounding) / Math.max(0, base.high() + baseRounding),
                Math.max(0, head.high() + headRounding) / Math.max(0, base.low() - baseRounding));
    }

    /** The variance of a fork's logarithmic mean if its iterations were independent. */
    private static double noise(Forks forks) {
        return StatUtils.mean(forks.each(fork -> {
            double mean = StatUtils.mean(fork);
            return StatUtils.variance(fork, mean) / (mean * mean * fork.length);
        }));
    }
}
