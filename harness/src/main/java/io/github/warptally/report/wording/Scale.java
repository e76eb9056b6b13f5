package io.github.warptally.report.wording;

import io.github.warptally.result.ScoreUnit;
import io.github.warptally.result.Series;
import io.github.warptally.stats.Digits;
import java.util.List;

/** The unit in which a quantity reads best, such as "ms/op" for 2,500,000 ns. */
public record Scale(double factor, String unit) {
    private static final int DIGITS = 4;
    private static final List<String> TIMES = List.of("ns/op", "us/op", "ms/op", "s/op");
    private static final List<String> PREFIXES = List.of("", "k", "M", "G", "T");

    public static Scale of(Series series) {
        return series.approximate() ? new Scale(1, series.unit()) : of(series.typical(), series.unit());
    }

    public static Scale of(double value, String unit) {
        ScoreUnit scoreUnit = ScoreUnit.of(unit).filter(_ -> unit.contains("/")).orElse(null);
        if (!(value > 0)) {
            return new Scale(1, unit);
        }
        if (scoreUnit != null && !scoreUnit.throughput()) {
            int step = thousands(value * scoreUnit.nanos(), TIMES.size());
            return new Scale(scoreUnit.nanos() / Math.pow(1000, step), TIMES.get(step));
        }
        double factor = scoreUnit == null ? 1 : 1e9 / scoreUnit.nanos();
        int step = thousands(value * factor, PREFIXES.size());
        String prefix = PREFIXES.get(step);
        factor /= Math.pow(1000, step);
        if (scoreUnit != null) {
            return new Scale(factor, prefix + "ops/s");
        }
        return switch (unit) {
            case "B/op" -> new Scale(factor, prefix + unit);
            case "#", "counts" -> new Scale(factor, step == 0 ? unit : prefix);
            case "#/op" -> new Scale(factor, step == 0 ? unit : prefix + "/op");
            default -> new Scale(1, unit);
        };
    }

    private static int thousands(double value, int steps) {
        return Math.clamp((long) Math.floor(Math.log10(value) / 3), 0, steps - 1);
    }

    public String number(double value) {
        return Double.isFinite(value) ? Digits.significant(value * factor, DIGITS) : "n/a";
    }

    /** A value of the series, which is in the unit that this scale was made for. */
    public String text(double value, Series series) {
        if (series.approximate()) {
            return "~" + Digits.significant(value * factor, 1) + " " + unit;
        }
        if (value == 0 && series.rounding() > 0) {
            return "~0 " + unit;
        }
        if (!Double.isFinite(value)) {
            return "n/a";
        }
        // A table's 0.002 must not gain digits.
        long printed =
                series.rounding() > 0 ? 1 + (long) Math.log10(Math.abs(value) / series.rounding() / 1.99) : DIGITS;
        return Digits.significant(value * factor, Math.clamp(printed, 1, DIGITS)) + " " + unit;
    }
}
