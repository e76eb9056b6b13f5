package io.github.warptally.recorder.journal;

import io.github.warptally.stats.Digits;
import io.github.warptally.stats.Forks;
import io.github.warptally.stats.Steadiness;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** The statistics that stand beside JMH's own, whose interval treats the iterations of one fork as independent. */
final class ForkStatistics {
    private static final int DIGITS = 4;

    private ForkStatistics() {}

    static List<String> ofScore(ForkRecord last, List<double[]> iterations) {
        double score = last.scores().score;
        Forks forks = forks(iterations);
        List<String> lines = new ArrayList<>();
        lines.add(forks.interval(score)
                .map(interval -> "By forks: " + Digits.significant(score, DIGITS) + " "
                        + last.scores().unit + ", " + Forks.CONFIDENCE_PERCENT + " % interval "
                        + Digits.significant(interval.low(), DIGITS) + " to "
                        + Digits.significant(interval.high(), DIGITS) + " (" + forks.count() + " forks)")
                .orElse("By forks: one fork gives no interval. Run with -f 5 to compare this score."));
        lines.addAll(Steadiness.of(forks, last.benchmark().throughput));
        return lines;
    }

    static Optional<String> ofClock(List<double[]> iterations) {
        return Steadiness.ofClock(forks(iterations));
    }

    private static Forks forks(List<double[]> forks) {
        return Forks.of(forks.stream()
                .map(fork -> Arrays.stream(fork).filter(Double::isFinite).toArray())
                .toList());
    }
}
