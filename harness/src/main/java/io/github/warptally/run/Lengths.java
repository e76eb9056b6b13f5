package io.github.warptally.run;

import io.github.warptally.launch.JmhOptions;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** How long a fork warms up and measures. */
record Lengths(Phase warmUp, Phase measurement) {
    /** So many iterations of that time each. */
    record Phase(int iterations, Duration each) {
        Duration total() {
            return each.multipliedBy(iterations);
        }

        /** An iteration cannot end before its operation and its fixtures have. */
        Duration total(Duration shortestIteration) {
            return (each.compareTo(shortestIteration) < 0 ? shortestIteration : each).multipliedBy(iterations);
        }

        Phase orLonger(Phase other) {
            return other.total().compareTo(total()) > 0 ? other : this;
        }

        private String time() {
            long nanos = each.toNanos();
            return nanos % 1_000_000 != 0 ? nanos + "ns" : each.toMillis() + "ms";
        }
    }

    /** Throws {@link IllegalArgumentException} unless it is four numbers, as {@link #text} writes them. */
    static Lengths parse(String text) {
        String[] words = text.strip().split(" ", -1);
        if (words.length != 4) {
            throw new IllegalArgumentException(text);
        }
        return new Lengths(
                new Phase(Integer.parseInt(words[0]), Duration.ofNanos(Long.parseLong(words[1]))),
                new Phase(Integer.parseInt(words[2]), Duration.ofNanos(Long.parseLong(words[3]))));
    }

    /** Zero for lengths that are left to JMH. */
    static Duration totalOf(@Nullable Lengths lengths) {
        return lengths == null ? Duration.ZERO : lengths.warmUp.total().plus(lengths.measurement.total());
    }

    String text() {
        return warmUp.iterations + " " + warmUp.each.toNanos() + " " + measurement.iterations + " "
                + measurement.each.toNanos();
    }

    JmhOptions applyTo(JmhOptions options) {
        return options.with("wi", warmUp.iterations)
                .with("w", warmUp.time())
                .with("i", measurement.iterations)
                .with("r", measurement.time());
    }

    /** As in "0.2" or "20". */
    static String seconds(Duration time) {
        return new BigDecimal(time.toNanos() / 1e9, new MathContext(3))
                .stripTrailingZeros()
                .toPlainString();
    }
}
