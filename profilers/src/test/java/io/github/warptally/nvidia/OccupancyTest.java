package io.github.warptally.nvidia;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OccupancyTest {
    private static final Occupancy.Room H100 = new Occupancy.Room(2048, 32, 65536, 233472, 1024);

    @ParameterizedTest
    @CsvSource({
        "256, 16, 0, 100, none", "256, 34, 0, 75, registers", "128, 255, 0, 12.5, registers",
        "32, 16, 0, 50, blocks", "256, 32, 49152, 50, shared memory", "768, 16, 0, 75, block size"
    })
    void namesWhatKeepsMoreWarpsOffAMultiprocessor(
            int threads, int registers, int sharedBytes, double percent, String limiter) {
        assertThat(Occupancy.of(H100, threads, registers, sharedBytes)).isEqualTo(new Occupancy(percent, limiter));
    }
}
