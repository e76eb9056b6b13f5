package io.github.warptally.diagnosis;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.warptally.metric.Figure;
import io.github.warptally.metric.Metric;
import io.github.warptally.metric.Obstacle;
import io.github.warptally.metric.Reading;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SymptomsTest {
    @ParameterizedTest
    @CsvSource({
        "LOAD_SECTORS, 16, 32, Uncoalesced loads: 32 sectors",
        "STORE_SECTORS, 4, 31.6, Uncoalesced stores: 32 sectors",
        "SHARED_CONFLICTS, 5, 2560, Bank conflicts: 256 in 100",
        "LOCAL_BYTES, 100, 12000, Spills: 12 bytes",
        "BRANCH_DIVERGENCE, 3, 40, Divergence: 40 %"
    })
    void namesOnlyAFaultThatIsShownAndLarge(Metric metric, double harmless, double harmful, String words) {
        assertThat(of(metric, new Figure.Shown(harmful)))
                .singleElement()
                .asString()
                .startsWith(words);
        assertThat(of(metric, new Figure.Shown(harmless))).isEmpty();
        assertThat(of(metric, new Figure.Withheld(Obstacle.NO_VALUE))).isEmpty();
    }

    private static List<String> of(Metric metric, Figure figure) {
        return Symptoms.of(List.of(new Reading(metric.label(), metric.unit(), figure)), 1000);
    }
}
