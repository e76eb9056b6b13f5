package io.github.warptally.diagnosis;

import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What limits a benchmark.
 *
 * @param kind null where the counters cannot tell
 * @param gain the most that the fix in the text could speed the benchmark up by
 */
public record Bottleneck(
        @Nullable LimitKind kind, String text, @Nullable Double gain) {
    /** Empty if the kernels' time was not counted. */
    public static Optional<Bottleneck> of(Evidence evidence) {
        return Double.isNaN(evidence.busy())
                ? Optional.empty()
                : Stream.of(LimitRule.values())
                        .flatMap(rule -> rule.apply(evidence).stream())
                        .findFirst();
    }

    static Bottleneck unknown(String text) {
        return new Bottleneck(null, text, null);
    }

    /** A gain that is not finite is left unsaid. */
    static Bottleneck of(LimitKind kind, String text, double gain, String fix) {
        return Double.isFinite(gain)
                ? new Bottleneck(kind, text + "; " + Words.upTo(gain) + " " + fix, gain)
                : new Bottleneck(kind, text, null);
    }
}
