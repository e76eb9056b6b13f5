package io.github.warptally.compare;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class StepsTest {
    private static final Judge SUITE = new Judge(0.01, 20, 1);

    private static double[] logs(Random random, int runs, double spread, IntToDoubleFunction level) {
        return IntStream.range(0, runs)
                .mapToDouble(run -> Math.log(level.applyAsDouble(run)) + random.nextGaussian(0, spread))
                .toArray();
    }

    private static List<Integer> steps(double[] logs) {
        return Steps.in(logs, new double[logs.length], 0, SUITE);
    }

    @Property(tries = 100, seed = "1")
    void findsEachOfSeveralClearStepsAtItsRun(
            @ForAll long seed,
            @ForAll @IntRange(min = 4, max = 200) int first,
            @ForAll @IntRange(min = 4, max = 50) int second,
            @ForAll @IntRange(min = 4, max = 200) int third,
            @ForAll boolean reverted) {
        double[] logs = logs(
                new Random(seed),
                first + second + third,
                0.01,
                run -> run < first ? 100 : run < first + second ? 140 : reverted ? 100 : 200);

        assertThat(steps(logs)).containsExactly(first, first + second);
    }

    @Property(tries = 100, seed = "1")
    void oneOrTwoOutlyingRunsAreNoStep(
            @ForAll long seed,
            @ForAll @IntRange(min = 6, max = 40) int runs,
            @ForAll @IntRange(max = 39) int where,
            @ForAll @IntRange(min = 1, max = 2) int length,
            @ForAll @DoubleRange(min = 0.01, max = 100) double factor) {
        int at = where % runs;

        assertThat(steps(logs(new Random(seed), runs, 0.01, run -> run >= at && run < at + length ? factor : 1)))
                .isEmpty();
    }

    @Property(tries = 50, seed = "1")
    void anOutlierHidesNoStep(@ForAll long seed, @ForAll @IntRange(max = 16) int outlier) {
        assertThat(steps(logs(new Random(seed), 40, 0.01, run -> run == outlier ? 1000 : run < 20 ? 1 : 1.1)))
                .containsExactly(20);
    }

    @Property(tries = 200, seed = "1")
    void anySeriesGetsLevelsOfAtLeastThreeRuns(@ForAll @Size(max = 60) List<@IntRange(max = 2) Integer> levels) {
        double[] logs = levels.stream()
                .flatMap(level -> List.of(level, level).stream())
                .mapToDouble(x -> x)
                .toArray();
        int start = 0;
        for (int step : steps(logs)) {
            assertThat(step).isBetween(start + 3, logs.length - 3);
            start = step;
        }
    }

    @Test
    void unchangedSuitesRarelyGetAStepThoughTheMachineIsNoisy() {
        var random = new Random(1);
        long flagged = IntStream.range(0, 100)
                .filter(_ -> IntStream.range(0, SUITE.tests())
                        .anyMatch(_ -> !steps(logs(random, 40, 0.1, _ -> 1)).isEmpty()))
                .count();

        assertThat(flagged).isLessThanOrEqualTo(2);
    }

    @Test
    void runsThatAgreeByLuckAreJudgedByTheirForks() {
        double[] logs = logs(new Random(1), 8, 0.001, run -> run < 4 ? 1 : 1.15);
        double[] noise = IntStream.range(0, 8).mapToDouble(_ -> 0.1 * 0.1).toArray();

        assertThat(steps(logs)).containsExactly(4);
        assertThat(Steps.in(logs, noise, 0, SUITE)).isEmpty();
    }

    @Test
    void aLargerSuiteAsksForMoreProof() {
        double[] logs = logs(new Random(1), 12, 0.01, run -> run < 6 ? 1 : 1.07);

        assertThat(Steps.in(logs, new double[12], 0, new Judge(0.01, 1, 1))).containsExactly(6);
        assertThat(Steps.in(logs, new double[12], 0, new Judge(0.01, 5000, 1))).isEmpty();
    }
}
