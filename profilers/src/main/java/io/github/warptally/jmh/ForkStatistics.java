package io.github.warptally.jmh;

import io.github.warptally.metric.Metric;
import io.github.warptally.stats.Digits;
import io.github.warptally.stats.Forks;
import io.github.warptally.stats.Steadiness;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.results.RunResult;

/** The statistics that stand beside JMH's own, whose interval treats the iterations of one fork as independent. */
final class ForkStatistics {
    private static final int DIGITS = 4;

    private ForkStatistics() {}

    static List<String> lines(RunResult run) {
        Result<?> result = run.getPrimaryResult();
        Forks score = forks(run, IterationResult::getPrimaryResult);
        List<String> lines = new ArrayList<>();
        lines.add(score.interval(result.getScore())
                .map(interval -> "By forks: " + Digits.significant(result.getScore(), DIGITS) + " "
                        + result.getScoreUnit() + ", " + Forks.CONFIDENCE_PERCENT + " % interval "
                        + Digits.significant(interval.low(), DIGITS) + " to "
                        + Digits.significant(interval.high(), DIGITS) + " (" + score.count() + " forks)")
                .orElse("By forks: one fork gives no interval. Run with -f 5 to compare this score."));
        lines.addAll(Steadiness.of(score, run.getParams().getMode() == Mode.Throughput));
        Steadiness.ofClock(
                        forks(run, iteration -> iteration.getSecondaryResults().get(Metric.CLOCK.label())))
                .ifPresent(lines::add);
        return lines;
    }

    private static Forks forks(RunResult run, Function<IterationResult, @Nullable Result<?>> metric) {
        return Forks.of(run.getBenchmarkResults().stream()
                .map(fork -> fork.getIterationResults().stream()
                        .map(metric)
                        .filter(Objects::nonNull)
                        .mapToDouble(Result::getScore)
                        .filter(Double::isFinite)
                        .toArray())
                .toList());
    }
}
