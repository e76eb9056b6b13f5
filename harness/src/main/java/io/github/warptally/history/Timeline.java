package io.github.warptally.history;

import io.github.warptally.result.Key;
import io.github.warptally.result.ScoreUnit;
import java.util.List;
import java.util.stream.Stream;

/** One benchmark over all runs. */
public record Timeline(Key key, Trend score, List<Trend> counters, List<SetupChange> setupChanges) {
    /**
     * Something other than the code that differs from the benchmark's previous run.
     *
     * @param text as in "GPU changed from A to B"
     */
    public record SetupChange(int run, String text) {}

    /** The score, and then the counters. */
    public List<Trend> trends() {
        return Stream.concat(Stream.of(score), counters.stream()).toList();
    }

    public int stepCount() {
        return trends().stream().mapToInt(trend -> trend.steps().size()).sum();
    }

    /** After over before. For the score it is of the time per operation, in every mode. */
    public double ratio(Trend trend, Step step) {
        return trend.equals(score)
                        && ScoreUnit.of(score.latest().unit()).orElseThrow().throughput()
                ? step.before() / step.after()
                : step.after() / step.before();
    }

    /** What else changed with the step, and so may be its cause. */
    public List<String> setupChangesAt(Step step) {
        return setupChanges.stream()
                .filter(change -> change.run > step.previous() && change.run <= step.run())
                .map(SetupChange::text)
                .toList();
    }
}
