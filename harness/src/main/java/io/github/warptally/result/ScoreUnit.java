package io.github.warptally.result;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * A unit of time per operation, or of operations per time.
 *
 * @param nanos the length of its time unit
 */
public record ScoreUnit(double nanos, boolean throughput) {
    /** What such a unit looks like within a line. */
    static final String SHAPE = "(?:ops/[a-zµμ]+|[a-zµμ]+/op)";

    private static final Map<String, ScoreUnit> KNOWN = new HashMap<>();

    static {
        declare(1, "ns", "nsec");
        declare(1e3, "us", "usec", "µs", "μs");
        declare(1e6, "ms", "msec");
        declare(1e9, "s", "sec");
        declare(60e9, "min", "m");
        declare(3600e9, "hr", "h");
        declare(86400e9, "day", "d");
    }

    private static void declare(double nanos, String... names) {
        for (String name : names) {
            KNOWN.put(name + "/op", new ScoreUnit(nanos, false));
            KNOWN.put("ops/" + name, new ScoreUnit(nanos, true));
            // Old versions give a single shot no denominator.
            KNOWN.put(name, new ScoreUnit(nanos, false));
        }
    }

    public static Optional<ScoreUnit> of(String unit) {
        return Optional.ofNullable(KNOWN.get(unit));
    }

    /** Whether the text is the beginning of a unit. */
    static boolean begins(String text) {
        return KNOWN.keySet().stream().anyMatch(unit -> unit.startsWith(text));
    }

    public double nanosPerOperation(double score) {
        return throughput ? nanos / score : nanos * score;
    }

    /** What turns a score in one unit into the other. Empty if they measure different things. */
    static OptionalDouble factor(String from, String to) {
        if (from.equals(to)) {
            return OptionalDouble.of(1);
        }
        ScoreUnit source = KNOWN.get(from);
        ScoreUnit target = KNOWN.get(to);
        if (source == null || target == null || source.throughput != target.throughput) {
            return OptionalDouble.empty();
        }
        return OptionalDouble.of(source.throughput ? target.nanos / source.nanos : source.nanos / target.nanos);
    }
}
