package io.github.warptally.policy;

import io.github.warptally.result.InputException;
import io.github.warptally.result.ScoreUnit;
import java.util.OptionalDouble;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The worst value that a score or a counter may have, whatever base had.
 *
 * @param unit empty for that of the counter
 * @param text as the file has it
 */
public record Budget(double limit, String unit, String text) {
    private static final Pattern AMOUNT =
            Pattern.compile("(\\d{1,18}(?:\\.\\d+)?(?:[eE][-+]?\\d{1,2})?) *([^\\d\\s.,]\\S*)?");
    private static final Pattern BYTES = Pattern.compile("([kMG]?)B(/op)?");
    private static final String PREFIXES = "kMG";

    static Budget parse(String name, String text) {
        Matcher amount = AMOUNT.matcher(text.strip());
        if (!amount.matches()) {
            throw new InputException(
                    "The budget of " + name + " takes an amount such as \"16 B/op\", not '" + text + "'.");
        }
        double limit = Double.parseDouble(amount.group(1));
        String unit = amount.group(2) == null ? "" : amount.group(2);
        Matcher bytes = BYTES.matcher(unit);
        if (bytes.matches()) {
            int thousands = bytes.group(1).isEmpty() ? 0 : 1 + PREFIXES.indexOf(bytes.group(1));
            return new Budget(limit * Math.pow(1000, thousands), "B/op", text.strip());
        }
        // The benchmark's annotations choose the score's unit, and can change it.
        if (name.equals(Timing.SCORE.toString()) && ScoreUnit.of(unit).isEmpty()) {
            throw new InputException("The budget of the score needs a unit such as us/op or ops/s.");
        }
        return new Budget(limit, unit, text.strip());
    }

    /** The limit in another unit. Empty if that measures something else. */
    public OptionalDouble in(String otherUnit) {
        if (unit.isEmpty() || otherUnit.equals(unit) || otherUnit.equals(unit + "/op")) {
            return OptionalDouble.of(limit);
        }
        ScoreUnit from = ScoreUnit.of(unit).orElse(null);
        ScoreUnit to = ScoreUnit.of(otherUnit).orElse(null);
        if (from == null || to == null) {
            return OptionalDouble.empty();
        }
        double nanos = from.nanosPerOperation(limit);
        return OptionalDouble.of(to.throughput() ? to.nanos() / nanos : nanos / to.nanos());
    }
}
