package io.github.warptally.cli;

import io.github.warptally.compare.Rules;
import io.github.warptally.policy.Percent;
import io.github.warptally.policy.Policy;
import io.github.warptally.policy.PolicyFile;
import io.github.warptally.policy.Terms;
import io.github.warptally.result.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that say what fails. */
final class Gates {
    @Mixin
    final TimeOptions time = new TimeOptions();

    @Option(
            names = "--gate",
            paramLabel = "COUNTER=PERCENT",
            description =
                    "Also fail if this counter gets worse by more than that, as in gpu.dram.read=2%%. May be repeated.")
    List<String> gates = new ArrayList<>();

    @Option(
            names = "--allow-undecided",
            description =
                    "Pass also if a benchmark has no statistics, is missing from head, or looks far slower without proof.")
    boolean allowUndecided;

    @Option(
            names = "--policy",
            paramLabel = "FILE",
            description = "Thresholds, gates and budgets by benchmark (default: the repository's warptally.toml).")
    @Nullable
    Path policyFile;

    @Option(
            names = "--base-policy",
            paramLabel = "FILE",
            description = "Base's version of that file. Then its rules apply, and of head's only new acceptances.")
    @Nullable
    Path basePolicyFile;

    @Option(names = "--no-policy", description = "Read no warptally.toml.")
    boolean noPolicy;

    @Option(
            names = "--partial-suite",
            description = "The policy also covers other benchmarks, so a pattern that matches none is no error.")
    boolean partialSuite;

    private @Nullable Policy policy;

    /** For {@code gate}, in whose two trees {@code --policy} is looked up. Throws if head's file has faults. */
    void readPolicies(Path baseFolder, Path headFolder) throws IOException {
        policy = read(headFolder, baseFolder);
    }

    private Policy policy() throws IOException {
        if (policy == null) {
            policy = read(Path.of(""), null);
        }
        return policy;
    }

    private Policy read(Path headFolder, @Nullable Path baseFolder) throws IOException {
        if (noPolicy) {
            if (policyFile != null || basePolicyFile != null) {
                throw new InputException("--no-policy does not go with --policy or --base-policy.");
            }
            return Policy.NONE;
        }
        Optional<Path> head = locate(headFolder);
        String name = policyFile != null
                ? policyFile.toString()
                : head.map(file -> headFolder
                                .toAbsolutePath()
                                .normalize()
                                .relativize(file)
                                .toString())
                        .orElse(PolicyFile.NAME);
        Optional<Path> base = basePolicyFile != null
                ? Optional.of(basePolicyFile)
                : Optional.ofNullable(baseFolder).flatMap(this::locate).filter(Files::exists);
        return Policy.checked(
                base.isPresent()
                        ? PolicyFile.read(base.get(), "Base's " + name)
                        : baseFolder == null ? null : PolicyFile.NONE,
                head.isPresent() ? PolicyFile.read(head.get(), name) : PolicyFile.NONE);
    }

    private Optional<Path> locate(Path folder) {
        return policyFile == null ? PolicyFile.find(folder) : Optional.of(folder.resolve(policyFile));
    }

    /** Throws on a slip in the options, without reading any policy. */
    void check() {
        time.threshold.given();
        margins();
    }

    Rules rules() throws IOException {
        return over(new Rules(Terms.USUAL.margin(), Map.of()));
    }

    Rules rankingRules() {
        return time.rankingRules();
    }

    /** The earlier rules, but for what is given here. No gate is dropped, and a policy only when that is asked for. */
    Rules over(Rules earlier) throws IOException {
        Map<String, Double> margins = new LinkedHashMap<>(earlier.gates());
        margins.putAll(margins());
        Set<Rules.Flag> flags = EnumSet.noneOf(Rules.Flag.class);
        flags.addAll(earlier.flags());
        if (allowUndecided) {
            flags.add(Rules.Flag.ALLOW_UNDECIDED);
        }
        if (partialSuite) {
            flags.add(Rules.Flag.PARTIAL_SUITE);
        }
        boolean kept =
                !earlier.policy().equals(Policy.NONE) && !noPolicy && policyFile == null && basePolicyFile == null;
        Policy chosen = kept ? earlier.policy() : policy();
        // What the earlier policy set goes with it.
        double otherwise = kept || !earlier.policy().margin().equals(Optional.of(earlier.margin()))
                ? earlier.margin()
                : Terms.USUAL.margin();
        return new Rules(
                time.threshold
                        .given()
                        .or(() -> chosen.margin().filter(_ -> !kept))
                        .orElse(otherwise),
                margins,
                time.timing == null ? earlier.timing() : time.timing,
                flags,
                chosen);
    }

    /** What these rules owe to an earlier command and not to this one, as options. Empty if that is nothing unusual. */
    String inherited(Rules rules) {
        List<String> options = new ArrayList<>();
        if (time.threshold.given().isEmpty()
                && rules.margin() != rules.policy().margin().orElse(Terms.USUAL.margin())) {
            options.add("--threshold " + Percent.text(rules.margin()));
        }
        Map<String, Double> given = margins();
        rules.gates().forEach((name, margin) -> {
            if (!given.containsKey(name)) {
                options.add("--gate " + name + "=" + Percent.text(margin));
            }
        });
        if (time.timing == null && rules.timing() != null) {
            options.add("--judge-by " + rules.timing());
        }
        if (!allowUndecided && rules.flags().contains(Rules.Flag.ALLOW_UNDECIDED)) {
            options.add("--allow-undecided");
        }
        return String.join(" ", options);
    }

    private Map<String, Double> margins() {
        Map<String, Double> margins = new LinkedHashMap<>();
        for (String gate : gates) {
            int split = gate.lastIndexOf('=');
            if (split <= 0) {
                throw new InputException(
                        "--gate takes a counter and its margin, such as gpu.dram.read=2%, not '" + gate + "'.");
            }
            String name = gate.substring(0, split).strip().replaceFirst("^·", "");
            if (margins.put(name, Percent.share("--gate", gate.substring(split + 1))) != null) {
                throw new InputException("--gate names " + name + " twice.");
            }
        }
        return margins;
    }
}
