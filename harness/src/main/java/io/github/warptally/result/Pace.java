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
public record Pace(double nanos, boolean throughput) {
    /** What such a unit looks like within a line. */
    static final String SHAPE = "(?:ops/[a-zµμ]+|[a-zµμ]+/op)";

    private static final Map<String, Pace> KNOWN = new HashMap<>();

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
            KNOWN.put(name + "/op", new Pace(nanos, false));
            KNOWN.put("ops/" + name, new Pace(nanos, true));
            // Old versions give a single shot no denominator.
            KNOWN.put(name, new Pace(nanos, false));
        }
    }

    public static Optional<Pace> of(String unit) {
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
        Pace source = KNOWN.get(from);
        Pace target = KNOWN.get(to);
        if (source == null || target == null || source.throughput != target.throughput) {
            return OptionalDouble.empty();
        }
        return OptionalDouble.of(source.throughput ? target.nanos / source.nanos : source.nanos / target.nanos);
    }
}
