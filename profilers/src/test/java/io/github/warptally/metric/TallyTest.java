package io.github.warptally.metric;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class TallyTest {
    private static Tally hits(double hits, double sectors) {
        var tally = new Tally();
        tally.add(Quantity.L1_HIT_SECTORS, hits);
        tally.add(Quantity.L1_SECTORS, sectors);
        return tally;
    }

    @Test
    void aSumGivesTheRatioOfSumsAndNotTheMeanOfRatios() {
        Tally sum = hits(1, 1);
        sum.add(hits(0, 9));
        assertThat(sum.figure(Metric.L1_HIT_RATE)).isEqualTo(new Figure.Shown(10));
    }

    @Test
    void aSumLacksWhatEitherPartLacks() {
        Tally sum = hits(1, 2);
        sum.add(Tally.withheld(Obstacle.SAMPLES_LOST));
        assertThat(sum.figure(Metric.L1_HIT_RATE)).isEqualTo(new Figure.Withheld(Obstacle.SAMPLES_LOST));
    }

    @Test
    void aRatioOfNothingIsNotZero() {
        assertThat(hits(0, 0).figure(Metric.L1_HIT_RATE)).isEqualTo(new Figure.Withheld(Obstacle.NO_KERNEL));
    }

    @Property(seed = "1", tries = 300)
    void showsNoImpossiblePercentage(@ForAll @IntRange(max = 300) int hits) {
        Figure figure = hits(hits, 100).figure(Metric.L1_HIT_RATE);
        if (hits > 102) {
            assertThat(figure).isInstanceOf(Figure.Withheld.class);
        } else {
            assertThat(figure.orNaN()).isCloseTo(Math.min(hits, 100), within(1e-9));
        }
    }

    @Test
    void theDocsListEveryMetricAsItIsDeclared() throws IOException {
        assertThat(Files.readString(Path.of("../docs/metrics.md")))
                .contains(Stream.of(Metric.values())
                        .map(metric -> "| `%s` | %s | %s | %s |\n"
                                .formatted(
                                        metric.label(),
                                        metric.unit().symbol(),
                                        metric.better().name().toLowerCase(Locale.ROOT),
                                        metric.meaning()))
                        .toList());
    }
}
