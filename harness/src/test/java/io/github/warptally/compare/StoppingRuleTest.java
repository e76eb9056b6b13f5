package io.github.warptally.compare;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.warptally.fixture.Bench;
import io.github.warptally.result.Key;
import io.github.warptally.result.Measurement;
import io.github.warptally.stats.Forks;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StoppingRuleTest {
    private static final StoppingRule USUAL = new StoppingRule(3, 20);

    /** Forks of one iteration, which lie by turns that share above and below their level. */
    private static Measurement side(double level, double spread, int forks) {
        return Bench.measurement(
                new Key("A.b", new TreeMap<>(), "avgt", 1),
                Forks.of(IntStream.range(0, forks)
                        .mapToObj(i -> new double[] {level * (1 + (i % 2 == 0 ? spread : -spread))})
                        .toList()));
    }

    @Property(tries = 100, seed = "1")
    void theLooksNeverSpendMoreThanASingleOne(
            @ForAll @IntRange(min = 2, max = 30) int fewest, @ForAll @IntRange(max = 30) int more) {
        var rule = new StoppingRule(fewest, fewest + more);
        List<StoppingRule.Look> looks =
                IntStream.rangeClosed(1, 70).mapToObj(rule::next).distinct().toList();

        assertThat(looks.stream().mapToDouble(StoppingRule.Look::share).sum()).isBetween(0.5, 1.0);
        assertThat(looks.getFirst().forks()).isEqualTo(fewest);
        assertThat(looks.getLast().forks()).isEqualTo(fewest + more);
    }

    @ParameterizedTest
    @CsvSource({
        "1.5, 0.01, 3, true", "1.5, 0.01, 4, false", "1.005, 0.001, 2, false",
        "1.005, 0.001, 3, true", "1.03, 0.01, 3, false", "1.1, 0.2, 12, false",
        "1.1, 0.2, 20, true", "0.9, 0.1, 3, true", "0.9, 0.025, 3, false"
    })
    void goesOnOnlyWhileThereIsSomethingToProve(double ratio, double spread, int forks, boolean settled) {
        var rules = new Rules(0.01, Map.of());
        Row row = Row.of(side(1, spread, forks), side(ratio, spread, forks), rules, rules.judge(20, 0.05));

        assertThat(USUAL.settled(row, forks)).isEqualTo(settled);
    }
}
