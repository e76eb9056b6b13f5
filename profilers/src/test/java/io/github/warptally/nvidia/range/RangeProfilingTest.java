package io.github.warptally.nvidia.range;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.warptally.metric.Selection;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RangeProfilingTest {
    @ParameterizedTest
    @CsvSource({"3000, 4", "25000, 10", "300000, 20", "NaN, 20", "Infinity, 20"})
    void aPassIsShorterOnlyWhereLaunchesAreKnownToBeMany(double nanosADispatch, long millis) {
        var profiling =
                new RangeProfiling("", "GH100", List.of(), new Selection(Set.of(), List.of()), null, nanosADispatch);

        assertThat(profiling.passLength()).hasMillis(millis);
    }
}
