package io.github.warptally.stats;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/** Numbers as people read them, whatever the locale. */
public final class Digits {
    private Digits() {}

    /** A finite number with that many significant digits. The digits before the point are all kept. */
    public static String significant(double value, int digits) {
        if (value == 0) {
            return "0";
        }
        BigDecimal rounded = new BigDecimal(value, new MathContext(digits));
        return decimals(value, Math.max(0, digits - rounded.precision() + rounded.scale()));
    }

    public static String decimals(double value, int places) {
        return new BigDecimal(value).setScale(places, RoundingMode.HALF_EVEN).toPlainString();
    }

    /** A share as "3.2 %" or "38 %". */
    public static String percent(double share) {
        double size = Math.abs(share);
        return decimals(100 * share, size >= 0.0995 ? 0 : size >= 0.00095 || size < 0.00005 ? 1 : 2) + " %";
    }

    /** A ratio as "+38 %" or "-5.0 %", and from twice on as "4.0x". */
    public static String change(double ratio) {
        if (Double.isInfinite(ratio)) {
            return "up from 0";
        }
        if (ratio >= 1.995) {
            return ratio < 1e6 ? significant(ratio, 2) + "x" : "over 1000000x";
        }
        if (ratio > 1e-6 && ratio < 0.05) {
            return significant(ratio, 2) + "x";
        }
        String percent = percent(ratio - 1);
        return percent.startsWith("-") || percent.startsWith("0.0 ") ? percent : "+" + percent;
    }
}
