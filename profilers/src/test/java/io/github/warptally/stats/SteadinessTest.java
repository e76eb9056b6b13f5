package io.github.warptally.stats;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SteadinessTest {
    private static List<String> warnings(boolean throughput, double[]... forks) {
        return Steadiness.of(Forks.of(List.of(forks)), throughput);
    }

    @Test
    void aSlowStartAsksForMoreWarmUp() {
        assertThat(warnings(false, new double[] {200, 120, 101, 100, 100.5}))
                .singleElement()
                .asString()
                .contains("-50 %", "Warm up");
    }

    @Test
    void aRisingThroughputIsAFallingTime() {
        assertThat(warnings(true, new double[] {100, 105, 110, 115, 120}))
                .singleElement()
                .asString()
                .contains("-13 %", "Warm up");
    }

    @Test
    void aRisingTimeIsNotBlamedOnWarmUp() {
        assertThat(warnings(false, new double[] {100, 105, 110, 115, 120}))
                .singleElement()
                .asString()
                .contains("+15 %", "state that grows");
    }

    @Test
    void forksAtTwoLevelsDisagree() {
        assertThat(warnings(false, new double[] {100, 101, 100}, new double[] {130, 131, 130}))
                .singleElement()
                .asString()
                .contains("forks disagree", "+30 %");
        assertThat(warnings(false, new double[] {100, 100}, new double[] {130, 130}))
                .hasSize(1);
    }

    @Test
    void noiseAloneSeldomWarns() {
        var random = new Random(1);
        long warned = IntStream.range(0, 1000)
                .mapToObj(i -> Stream.generate(
                                () -> random.doubles(3 + i % 8, 80, 120).toArray())
                        .limit(1 + i % 5)
                        .toArray(double[][]::new))
                .filter(forks -> !warnings(false, forks).isEmpty())
                .count();

        assertThat(warned).isLessThan(20);
    }

    @Test
    void aClockThatMovedIsNamedAndOneStepIsNot() {
        assertThat(Steadiness.ofClock(Forks.of(List.of(new double[] {1980, 1755})))
                        .orElseThrow())
                .contains("1755 and 1980 MHz");
        assertThat(Steadiness.ofClock(Forks.of(List.of(new double[] {1980, 1965}))))
                .isEmpty();
        assertThat(Steadiness.ofClock(Forks.of(List.of()))).isEmpty();
    }
}
