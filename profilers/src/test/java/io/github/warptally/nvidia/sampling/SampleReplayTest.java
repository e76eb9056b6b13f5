package io.github.warptally.nvidia.sampling;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.github.warptally.metric.Figure;
import io.github.warptally.metric.Metric;
import io.github.warptally.metric.Quantity;
import io.github.warptally.metric.Tally;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The reader of samples against what a real GH100 gave for known launches. */
class SampleReplayTest {
    private static final int WARPS_A_BLOCK = 8;
    private static final int BYTES_A_BLOCK = 256 * 32;

    private static DeviceCounter replay(SampleTape tape, Consumer<Sample> observer) {
        var counter = new DeviceCounter(() -> tape, tape.plan, observer);
        try (var stream = new SampleStream(tape, tape.plan)) {
            while (tape.isNext("decode")) {
                stream.drain(counter);
            }
        }
        return counter;
    }

    /** The late reader lets the image fill while samples wait behind it. */
    @ParameterizedTest
    @ValueSource(strings = {"busy", "sparse", "late-reader"})
    void everyLaunchIsCountedOnce(String name) throws IOException {
        var tape = new SampleTape(name);
        Tally tally = replay(tape, _ -> {}).tally();
        tally.add(Quantity.OPERATIONS, (double) tape.launches);

        assertThat(tally.figure(Metric.DISPATCHES)).isEqualTo(new Figure.Shown(1));
        assertThat(tally.figure(Metric.BLOCKS).orNaN()).isEqualTo((double) tape.blocksEach);
        assertThat(tally.figure(Metric.WARPS).orNaN()).isEqualTo((double) tape.blocksEach * WARPS_A_BLOCK);
        assertThat(tally.figure(Metric.DRAM_READ).orNaN())
                .isCloseTo((double) tape.blocksEach * BYTES_A_BLOCK, withinPercentage(2));
        assertThat(tally.figure(Metric.CLOCK).orNaN()).isBetween(1000.0, 2000.0);
    }

    @Test
    void theSamplesBetweenLaunchesAreIdleAndThoseWithOneAreNot() throws IOException {
        var tape = new SampleTape("sparse");
        List<Boolean> idle = new ArrayList<>();
        replay(tape, sample -> idle.add(sample.isIdle()));

        // A kernel of 70 us lies across two samples now and then.
        assertThat(idle.stream().filter(one -> !one).count()).isBetween(tape.launches, tape.launches * 5 / 4);
        assertThat(idle.getLast()).isTrue();
    }
}
