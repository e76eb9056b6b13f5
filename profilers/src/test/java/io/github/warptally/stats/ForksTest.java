package io.github.warptally.stats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class ForksTest {
    @Test
    void theIntervalIsStudentsOnTheLogarithmsOfTheForksMeans() {
        // Logarithms of -0.1, 0 and 0.1 have a deviation of 0.1, and the tables give 4.3027 for two degrees.
        var forks =
                Forks.of(List.of(new double[] {Math.exp(-0.1)}, new double[] {0.5, 1.5}, new double[] {Math.exp(0.1)}));
        double reach = 4.3027 * 0.1 / Math.sqrt(3);

        Interval interval = forks.interval(1).orElseThrow();

        assertThat(interval.low()).isCloseTo(Math.exp(-reach), within(1e-5));
        assertThat(interval.high()).isCloseTo(Math.exp(reach), within(1e-5));
    }

    @Test
    void oneForkHasNoIntervalHoweverManyItsIterations() {
        assertThat(Forks.of(List.of(new double[] {1, 2, 3, 4}, new double[0])).interval(2.5))
                .isEmpty();
    }

    @Test
    void aCountThatIsSometimesZeroHasNoNegativeInterval() {
        assertThat(Forks.of(List.of(new double[] {0}, new double[] {2}))
                        .interval(1)
                        .orElseThrow()
                        .low())
                .isZero();
    }

    @Test
    void theIntervalHoldsTheTruthAsOftenAsItSaysWhenForksDiffer() {
        var random = new Random(1);
        long held = IntStream.range(0, 2000)
                .mapToObj(_ -> Forks.of(Stream.generate(() -> Math.exp(random.nextGaussian(0, 0.03)))
                        .limit(3)
                        .map(level ->
                                random.doubles(10, 0.999 * level, 1.001 * level).toArray())
                        .toList()))
                .map(forks -> forks.interval(forks.mean()).orElseThrow())
                .filter(interval -> interval.low() <= 1 && 1 <= interval.high())
                .count();

        assertThat(held).isBetween(1870L, 1930L);
    }

    @Property(tries = 50, seed = "1")
    void theIntervalScalesWithTheUnit(@ForAll long seed, @ForAll @IntRange(min = -9, max = 9) int power) {
        var random = new Random(seed);
        var forks = Forks.of(Stream.generate(() -> random.doubles(4, 1, 2).toArray())
                .limit(4)
                .toList());
        Forks scaled = forks.times(Math.pow(10, power));

        assertThat(scaled.interval(scaled.mean()).orElseThrow().high() / Math.pow(10, power))
                .isCloseTo(forks.interval(forks.mean()).orElseThrow().high(), withinPercentage(1e-7));
    }
}
