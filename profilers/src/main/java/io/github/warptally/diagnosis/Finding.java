package io.github.warptally.diagnosis;

import org.jspecify.annotations.Nullable;

/**
 * A fault that costs a benchmark time.
 *
 * @param line of the source, where hot lines were sampled
 * @param gain the most that its fix could speed the benchmark up by
 */
public record Finding(Fault kind, String text, @Nullable String line, double gain) {
    public Finding at(@Nullable String place) {
        return new Finding(kind, text, place, gain);
    }
}
