package io.github.warptally.cli;

import static java.util.Objects.requireNonNull;

import io.github.warptally.compare.Rules;
import io.github.warptally.result.InputException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The options that say what fails. */
final class Gates {
    @Mixin
    final Threshold threshold = new Threshold();

    @Option(
            names = "--gate",
            paramLabel = "COUNTER=PERCENT",
            description =
                    "Also fail if this counter gets worse by more than that, as in gpu.dram.read=2%%. May be repeated.")
    List<String> gates = new ArrayList<>();

    @Spec(Spec.Target.MIXEE)
    @Nullable
    CommandSpec command;

    /** The earlier rules, but for what is given here. No gate is dropped. */
    Rules over(Rules earlier) {
        Rules given = rules();
        Map<String, Double> margins = new LinkedHashMap<>(earlier.gates());
        margins.putAll(given.gates());
        boolean thresholdGiven =
                requireNonNull(command).commandLine().getParseResult().hasMatchedOption("--threshold");
        return new Rules(thresholdGiven ? given.margin() : earlier.margin(), margins);
    }

    /** As the options that give these rules. */
    static String text(Rules rules) {
        var text = new StringBuilder("--threshold " + percent(rules.margin()));
        rules.gates().forEach((name, margin) -> text.append(" --gate " + name + "=" + percent(margin)));
        return text.toString();
    }

    private static String percent(double share) {
        return new BigDecimal(100 * share, MathContext.DECIMAL32)
                        .stripTrailingZeros()
                        .toPlainString() + "%";
    }

    Rules rules() {
        Map<String, Double> margins = new LinkedHashMap<>();
        for (String gate : gates) {
            int split = gate.lastIndexOf('=');
            if (split <= 0) {
                throw new InputException(
                        "--gate takes a counter and its margin, such as gpu.dram.read=2%, not '" + gate + "'.");
            }
            String name = gate.substring(0, split).strip().replaceFirst("^·", "");
            if (margins.put(name, Threshold.share("--gate", gate.substring(split + 1))) != null) {
                throw new InputException("--gate names " + name + " twice.");
            }
        }
        return new Rules(threshold.margin(), margins);
    }
}
