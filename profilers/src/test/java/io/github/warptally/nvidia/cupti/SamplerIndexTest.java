package io.github.warptally.nvidia.cupti;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SamplerIndexTest {
    /** Under {@code CUDA_VISIBLE_DEVICES=2,3}, CUDA's device 1 is board 3. */
    @ParameterizedTest
    @CsvSource({"2, 1", "4, 3"})
    void aCuptiThatIgnoresTheMaskIsGivenTheBoardsOwnNumber(int knownToCupti, int expected) {
        assertThat(SamplerIndex.choose(1, 3, 2, index -> index < knownToCupti)).isEqualTo(expected);
    }
}
