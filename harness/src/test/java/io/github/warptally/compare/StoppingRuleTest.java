package io.github.warptally.compare;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.warptally.policy.Terms;
import io.github.warptally.policy.Timing;
import io.github.warptally.stats.Interval;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StoppingRuleTest {
    private static final StoppingRule USUAL = new StoppingRule(3, 20);

    private static Change change(Verdict verdict, double ratio, double error) {
        return new Change(
                new Judgement(
                        verdict,
                        ratio,
                        new Interval(0.5, 2),
                        Judgement.Basis.MEANS,
                        new Judgement.Estimates(ratio, ratio, error),
                        0),
                Timing.SCORE,
                Terms.USUAL,
                List.of(),
                List.of(),
                "",
                null);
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
        "REGRESSION, 1.5, 0.01, 3, true", "REGRESSION, 1.5, 0.01, 4, false", "SAME, 1.005, 0.001, 2, false",
        "SAME, 1.005, 0.001, 3, true", "SAME, 1.03, 0.005, 3, false", "INCONCLUSIVE, 1.1, 0.1, 12, false",
        "INCONCLUSIVE, 1.1, 0.1, 20, true", "INCONCLUSIVE, 0.9, 0.1, 3, true", "INCONCLUSIVE, 0.9, 0.03, 3, false"
    })
    void goesOnOnlyWhileThereIsSomethingToProve(
            Verdict verdict, double ratio, double error, int forks, boolean settled) {
        assertThat(USUAL.settled(change(verdict, ratio, error), forks, 0.01)).isEqualTo(settled);
    }
}
