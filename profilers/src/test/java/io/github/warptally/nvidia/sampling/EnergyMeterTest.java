package io.github.warptally.nvidia.sampling;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.warptally.metric.Obstacle;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class EnergyMeterTest {
    @Property(seed = "1", tries = 2000)
    void findsASteadyPowerWhereverTheStepsFall(
            @ForAll @IntRange(max = 99) int phase,
            @ForAll @IntRange(min = 6, max = 40) int readings,
            @ForAll @IntRange(min = 20, max = 700) int watts,
            @ForAll long seed) {
        var jitter = new SplittableRandom(seed);
        var meter = new EnergyMeter();
        for (int i = 0; i < readings; i++) {
            long millis = phase + i * EnergyMeter.PERIOD_MILLIS + jitter.nextInt(20);
            meter.add(millis / 100 * 100 * watts);
        }
        assertThat(meter.watts()).hasValue(watts);
    }

    @Test
    void saysNothingFromTooFewReadings() {
        var meter = new EnergyMeter();
        LongStream.range(0, 5).forEach(meter::add);
        assertThat(meter.watts()).isEmpty();
    }

    @Test
    void saysNothingOnceAReadingHasFailed() {
        var meter = new EnergyMeter();
        meter.miss();
        assertThat(meter.whyNoWatts()).isEqualTo(Obstacle.NO_ENERGY_METER);

        LongStream.range(0, 20).forEach(meter::add);
        assertThat(meter.watts()).isEmpty();
        assertThat(meter.whyNoWatts()).isEqualTo(Obstacle.ENERGY_UNREAD);
    }
}
