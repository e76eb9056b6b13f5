package io.github.warptally.cli;

import io.github.warptally.result.InputException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.Option;

/** The option that sets the margin. */
final class Threshold {
    private static final Pattern PERCENT = Pattern.compile("\\+?(\\d{1,6}(?:\\.\\d+)?|\\.\\d+) ?(%?)");

    @Option(
            names = "--threshold",
            paramLabel = "PERCENT",
            description = "A change in time counts once it is proven to be larger than this (default: 1%%).")
    String text = "1%";

    double margin() {
        return share("--threshold", text);
    }

    static double share(String option, String percent) {
        Matcher matcher = PERCENT.matcher(percent.strip());
        if (!matcher.matches()) {
            throw new InputException(option + " takes a percentage such as 2%, not '" + percent + "'.");
        }
        double value = Double.parseDouble(matcher.group(1));
        if (matcher.group(2).isEmpty() && value > 0 && value < 1) {
            throw new InputException(
                    option + ": '" + percent + "' may be a share or a percentage. Write it with a % sign.");
        }
        return value / 100;
    }
}
