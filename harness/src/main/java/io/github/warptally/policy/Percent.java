package io.github.warptally.policy;

import io.github.warptally.result.InputException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Margins as users write them. */
public final class Percent {
    private static final Pattern PERCENT = Pattern.compile("\\+?(\\d{1,6}(?:\\.\\d+)?|\\.\\d+) ?(%?)");

    private Percent() {}

    /** 0.02 for "2%". {@code setting} is the option or key that the message names. */
    public static double share(String setting, String percent) {
        Matcher matcher = PERCENT.matcher(percent.strip());
        if (!matcher.matches()) {
            throw new InputException(setting + " takes a percentage such as 2%, not '" + percent + "'.");
        }
        double value = Double.parseDouble(matcher.group(1));
        if (matcher.group(2).isEmpty() && value > 0 && value < 1) {
            throw new InputException(
                    setting + ": '" + percent + "' may be a share or a percentage. Write it with a % sign.");
        }
        return value / 100;
    }

    public static String text(double share) {
        return new BigDecimal(100 * share, MathContext.DECIMAL32)
                        .stripTrailingZeros()
                        .toPlainString() + "%";
    }
}
