package io.github.warptally.result;

import io.github.warptally.stats.Forks;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A number as JMH prints it in some locale.
 *
 * @param rounding how far the true value can be from it
 */
record PrintedNumber(double value, double rounding) {
    /** What a score can look like in a table or a log. The signs outside ASCII are often garbled. */
    static final String SHAPE =
            "(?:-?\\d+(?:[.,]\\d+)?(?:[eE][-+]?\\d+)?|NaN|Infinity|[^\\w\\s]{1,3} ?(?:10[^\\d\\s]+|0))";

    /** JMH prints at least so many, so a number with fewer has only lost its zeros in a spreadsheet. */
    private static final int FEWEST_DECIMALS = 3;

    private static final Pattern PLAIN =
            Pattern.compile("[-+]?(?:\\d+(?:[.,](\\d*))?|[.,](\\d+))(?:[eE]([-+]?\\d{1,3}))?");
    private static final Pattern GROUPED =
            Pattern.compile("-?\\d{1,3}([.,' \u00a0\u202f])\\d{3}(?:\\1\\d{3})*(?:(?!\\1)[.,]\\d+)?");
    private static final Pattern APPROXIMATE = Pattern.compile("[^\\w\\s]{1,3} ?(?:10([^\\d\\s]+)|0)");
    private static final Set<String> NO_VALUE = Set.of("NaN", "+INF", "-INF", "Infinity", "-Infinity", "null");
    private static final String SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹";
    /** Scores under this are printed as a power of ten. */
    private static final double SMALLEST_PRINTED = 0.0005;

    static PrintedNumber parse(String text, Origin origin) {
        Matcher plain = PLAIN.matcher(text);
        if (plain.matches()) {
            String decimals =
                    Objects.requireNonNullElse(plain.group(1), Objects.requireNonNullElse(plain.group(2), ""));
            int power = plain.group(3) == null ? 0 : Integer.parseInt(plain.group(3));
            int places = plain.group(3) == null ? Math.max(decimals.length(), FEWEST_DECIMALS) : decimals.length();
            double value = Double.parseDouble(text.replace(',', '.'));
            return new PrintedNumber(Double.isFinite(value) ? value : Double.NaN, Math.pow(10, power - places) / 2);
        }
        if (NO_VALUE.contains(text)) {
            return new PrintedNumber(Double.NaN, 0);
        }
        Matcher grouped = GROUPED.matcher(text);
        if (grouped.matches()) {
            return parse(text.replace(grouped.group(1), ""), origin);
        }
        Matcher approximate = APPROXIMATE.matcher(text);
        if (approximate.matches() && !text.startsWith("$") && !text.endsWith("%")) {
            return approximate.group(1) == null ? new PrintedNumber(0, SMALLEST_PRINTED) : power(approximate.group(1));
        }
        throw new InputException(origin, "'" + text + "' is not a number.");
    }

    private static PrintedNumber power(String exponent) {
        if (!exponent.matches("⁻[" + SUPERSCRIPTS + "]{1,3}")) {
            return new PrintedNumber(Double.NaN, SMALLEST_PRINTED);
        }
        int power = exponent.chars().skip(1).reduce(0, (sum, digit) -> 10 * sum + SUPERSCRIPTS.indexOf(digit));
        double value = Double.parseDouble("1e-" + power);
        // The exponent was rounded.
        return new PrintedNumber(value, value * (Math.sqrt(10) - 1));
    }

    Series in(String unit) {
        return Series.of(unit, value, Forks.of(List.of()), rounding);
    }
}
