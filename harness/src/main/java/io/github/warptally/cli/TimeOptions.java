package io.github.warptally.cli;

import io.github.warptally.compare.Rules;
import io.github.warptally.policy.Policy;
import io.github.warptally.policy.Timing;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that say which time is compared, and how finely. */
final class TimeOptions {
    @Mixin
    final Threshold threshold = new Threshold();

    @Option(
            names = "--judge-by",
            paramLabel = "TIME",
            description = "score (the default), or gpu.time to leave the launches and the host out of it.")
    @Nullable
    Timing timing;

    /** A ranking is no gate, so no policy applies. */
    Rules rankingRules() {
        return new Rules(threshold.margin(), Map.of(), timing, Set.of(), Policy.NONE);
    }
}
