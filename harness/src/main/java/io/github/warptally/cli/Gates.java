package io.github.warptally.cli;

import io.github.warptally.compare.Rules;
import io.github.warptally.result.InputException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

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
