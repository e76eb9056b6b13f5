package io.github.warptally.cause;

import io.github.warptally.stats.Digits;
import java.util.List;

/** Words a quantity of one operation, to the digits that sampling can bear. */
enum Amount {
    NANOS("ns", "us", "ms", "s"),
    BYTES("B", "kB", "MB", "GB");

    @SuppressWarnings("ImmutableEnumChecker")
    private final List<String> units;

    Amount(String... units) {
        this.units = List.of(units);
    }

    String of(double value) {
        int step = Math.clamp((long) Math.floor(Math.log10(Math.abs(value)) / 3), 0, units.size() - 1);
        return Digits.significant(value / Math.pow(1000, step), 2) + " " + units.get(step);
    }

    String signed(double value) {
        return (value > 0 ? "+" : "") + of(value);
    }

    static String countFromTo(double base, double head) {
        return "from " + count(base) + " to " + count(head);
    }

    private static String count(double value) {
        return Digits.decimals(value, 2).replaceFirst("\\.?0+$", "");
    }

    String fromTo(double base, double head) {
        return "from " + of(base) + " to " + of(head);
    }
}
