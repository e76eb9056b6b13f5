package io.github.warptally.diagnosis;

import java.util.Locale;

/** The figures in a diagnosis's sentences. */
final class Words {
    private Words() {}

    static String percent(double share) {
        return Math.round(100 * Math.min(share, 1)) + " %";
    }

    static String rate(double gigabytesPerSecond) {
        return gigabytesPerSecond >= 1000
                ? decimal(gigabytesPerSecond / 1000) + " TB/s"
                : Math.round(gigabytesPerSecond) + " GB/s";
    }

    static String decimal(double value) {
        return String.format(Locale.ROOT, "%.1f", value);
    }

    /** Rounded up, so that it stays a bound. */
    static String upTo(double gain) {
        return "up to " + (gain < 10 ? decimal(Math.ceil(10 * gain) / 10) : Long.toString((long) Math.ceil(gain)))
                + "x";
    }
}
