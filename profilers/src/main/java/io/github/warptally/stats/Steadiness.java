package io.github.warptally.stats;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.stat.inference.OneWayAnova;
import org.apache.commons.math3.stat.regression.SimpleRegression;

/** Warnings that a score or the clock did not hold still. Each needs a change that is both large and beyond chance. */
public final class Steadiness {
    private static final double DRIFT = Math.log(1.05);
    private static final double DISAGREEMENT = 1.10;
    /** One step of an H100's clock is 0.8 %. */
    private static final double CLOCK_MOVE = 1.02;

    private static final double CHANCE = 0.002;
    private static final int FEWEST_ITERATIONS = 3;

    private Steadiness() {}

    /** The warnings on a score, which is a throughput or a time. */
    public static List<String> of(Forks score, boolean throughput) {
        if (score.count() == 0 || score.range().low() <= 0) {
            return List.of();
        }
        List<double[]> logs = IntStream.range(0, score.count())
                .mapToObj(i -> Forks.logs(score.fork(i)))
                .toList();
        return Stream.concat(drift(logs, throughput).stream(), disagreement(score, logs).stream())
                .toList();
    }

    public static Optional<String> ofClock(Forks megahertz) {
        Interval range = megahertz.range();
        return range.high() > CLOCK_MOVE * range.low()
                ? Optional.of("The GPU's clock moved between " + Digits.decimals(range.low(), 0) + " and "
                        + Digits.decimals(range.high(), 0) + " MHz. Check its temperature and power limit.")
                : Optional.empty();
    }

    private static Optional<String> drift(List<double[]> logs, boolean throughput) {
        List<double[]> forks =
                logs.stream().filter(fork -> fork.length >= FEWEST_ITERATIONS).toList();
        // The median, so that one disturbed fork of several is not taken for drift.
        double change = StatUtils.percentile(
                forks.stream()
                        .mapToDouble(fork -> mean(late(fork)) - mean(early(fork)))
                        .toArray(),
                50);
        if (forks.isEmpty() || Math.abs(change) < DRIFT || !(slopes(forks) || settles(forks, change))) {
            return Optional.empty();
        }
        double time = Math.exp(throughput ? -change : change);
        return Optional.of("The time drifts within a fork: " + Digits.change(time) + " from its start to its end. "
                + (time < 1 ? "Warm up for longer." : "Look for state that grows, or for heat."));
    }

    /** A steady trend. */
    private static boolean slopes(List<double[]> forks) {
        var regression = new SimpleRegression();
        for (double[] fork : forks) {
            double level = mean(fork);
            for (int i = 0; i < fork.length; i++) {
                regression.addData(i - (fork.length - 1) / 2.0, fork[i] - level);
            }
        }
        // Each fork's own level costs a degree of freedom, which the regression does not know of.
        int freedom = (int) regression.getN() - forks.size() - 1;
        double error = Math.sqrt(regression.getSumSquaredErrors() / freedom / regression.getXSumSquares());
        return Math.abs(regression.getSlope()) > Student.above(CHANCE, freedom) * error;
    }

    /** A slow start and then a plateau, which no straight line fits. */
    private static boolean settles(List<double[]> forks, double change) {
        double variance = 0;
        int freedom = 0;
        for (double[] fork : forks) {
            double[] late = late(fork);
            variance += StatUtils.variance(late) * (1.0 / late.length + 1.0 / early(fork).length);
            freedom += late.length - 1;
        }
        return Math.abs(change) > Student.above(CHANCE, freedom) * Math.sqrt(variance) / forks.size();
    }

    private static double[] early(double[] fork) {
        return Arrays.copyOf(fork, (fork.length + 2) / 5);
    }

    private static double[] late(double[] fork) {
        return Arrays.copyOfRange(fork, fork.length / 2, fork.length);
    }

    private static double mean(double[] values) {
        return StatUtils.mean(values);
    }

    private static Optional<String> disagreement(Forks score, List<double[]> logs) {
        Interval means = score.rangeOfMeans();
        if (means.high() < DISAGREEMENT * means.low()) {
            return Optional.empty();
        }
        boolean testable = logs.stream().allMatch(fork -> fork.length > 1);
        // A chance that is not a number comes from forks with no noise of their own.
        return testable && new OneWayAnova().anovaPValue(logs) > CHANCE
                ? Optional.empty()
                : Optional.of("The forks disagree: " + Digits.change(means.high() / means.low())
                        + " from the lowest to the highest. More forks help here, and more iterations do not.");
    }
}
