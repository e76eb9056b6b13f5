package io.github.warptally.nvidia.trace;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OccupancyTest {
    private static final Occupancy.Room H100 = new Occupancy.Room(2048, 32, 65536, 233472, 1024, 90);

    @ParameterizedTest
    @CsvSource({
        "256, 16, 0, 100, none", "256, 34, 0, 75, registers", "128, 255, 0, 12.5, registers",
        "32, 16, 0, 50, blocks", "256, 32, 49152, 50, shared memory", "768, 16, 0, 75, block size"
    })
    void namesWhatKeepsMoreWarpsOffAMultiprocessor(
            int threads, int registers, int sharedBytes, double percent, String limiter) {
        assertThat(Occupancy.of(H100, threads, registers, sharedBytes)).isEqualTo(new Occupancy(percent, limiter));
    }

    @Test
    void turingHandsOutSharedMemoryInStepsOf256Bytes() {
        var turing = new Occupancy.Room(1024, 16, 65536, 65536, 0, 75);
        // Six blocks of 10,880 bytes would fit, and five of 11,008 do.
        assertThat(Occupancy.of(turing, 128, 32, 10_880)).isEqualTo(new Occupancy(62.5, "shared memory"));
    }
}
