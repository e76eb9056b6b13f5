package io.github.warptally.bisect;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.warptally.compare.Comparison;
import io.github.warptally.compare.Report;
import io.github.warptally.compare.Row;
import io.github.warptally.compare.Rules;
import io.github.warptally.fixture.Bench;
import io.github.warptally.project.Bisection.Mark;
import io.github.warptally.result.Key;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.openjdk.jmh.runner.options.CommandLineOptions;

class SymptomTest {
    private static final Rules RULES = new Rules(0.01, Map.of());

    private final Symptom symptom = Symptom.worstOf(report(row("put", 105), row("get", 120), row("size", 100)))
            .orElseThrow();

    private static Row row(String method, double head) {
        return row(method, Bench.around(head, 5));
    }

    private static Row row(String method, double[][] head) {
        return Row.of(
                Bench.measurement(method, Bench.around(100, 5)),
                Bench.measurement(method, head),
                RULES,
                RULES.judge(1, 1));
    }

    private static Report report(Row... rows) {
        return Comparison.of(List.of(rows), RULES, List.of());
    }

    @Test
    void theWorstRegressionIsFollowedAndTheOthersAreNamed() {
        assertThat(symptom.key().method()).isEqualTo("get");
        assertThat(symptom.notes().getLast()).contains("Also slower", "put");
        assertThat(Symptom.worstOf(report(row("get", 80)))).isEmpty();
    }

    @Test
    void aCommitTakesTheMarkOfTheNearerEndButOnlyProofConfirms() {
        Report noisy = report(row("get", new double[][] {{85, 86}, {170, 171}, {118, 119}}));

        assertThat(symptom.mark(report(row("get", 104)))).isEqualTo(Mark.FAST);
        assertThat(symptom.mark(report(row("get", 116)))).isEqualTo(Mark.SLOW);
        assertThat(symptom.mark(noisy)).isEqualTo(Mark.SLOW);
        assertThat(symptom.confirm(noisy)).isEqualTo(Mark.FAST);
        assertThat(symptom.mark(report(row("put", 120)))).isEqualTo(Mark.UNTESTABLE);
    }

    @Test
    void jmhRunsOnlyThatBenchmarkAndAsFewParametersAsItsOptionsCanSay() throws Exception {
        var key = new Key("a.B.get", new TreeMap<>(Map.of("size", "8", "shape", "2,3", "kind", "x")), "avgt", 1);

        var options = new CommandLineOptions(new Symptom(key, symptom.check(), List.of())
                .narrow(List.of("B", "-p", "kind=x,y"))
                .toArray(String[]::new));

        assertThat(options.getIncludes()).containsExactly("B");
        assertThat("a.B.getAll").containsPattern(options.getExcludes().getFirst());
        assertThat("a.B.get").doesNotContainPattern(options.getExcludes().getFirst());
        assertThat(options.getParameter("size").get()).containsExactly("8");
        assertThat(options.getParameter("kind").get()).containsExactly("x", "y");
        assertThat(options.getParameter("shape").hasValue()).isFalse();
    }
}
