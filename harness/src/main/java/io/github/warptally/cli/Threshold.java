package io.github.warptally.cli;

import io.github.warptally.policy.Percent;
import io.github.warptally.policy.Terms;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The option that sets the margin. */
final class Threshold {
    @Option(
            names = "--threshold",
            paramLabel = "PERCENT",
            description = "A change in time counts once it is proven to be larger than this (default: 1%%).")
    @Nullable
    String text;

    Optional<Double> given() {
        return Optional.ofNullable(text).map(percent -> Percent.share("--threshold", percent));
    }

    double margin() {
        return given().orElse(Terms.USUAL.margin());
    }
}
