package io.github.warptally.compare;

import io.github.warptally.policy.Policy;
import io.github.warptally.policy.Settings;
import io.github.warptally.policy.Terms;
import io.github.warptally.policy.Timing;
import io.github.warptally.result.InputException;
import io.github.warptally.result.Key;
import io.github.warptally.result.Measurement;
import java.util.Collection;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What fails the gate: the command line's options, over the policy.
 *
 * @param margin on the time, as a share, for the benchmarks that the policy does not single out
 * @param gates the margin on each counter that the command line gates, by its name
 * @param timing null where the command line leaves it to the policy
 */
public record Rules(
        double margin, Map<String, Double> gates, @Nullable Timing timing, Set<Flag> flags, Policy policy) {
    public enum Flag {
        ALLOW_UNDECIDED,
        /** The policy also covers benchmarks that are not in these builds or files. */
        PARTIAL_SUITE,
        IDENTICAL_BUILDS;

        private String key() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    private static final String THRESHOLD = "threshold";
    private static final String GATE = "gate.";
    private static final String JUDGE_BY = "judge-by";

    public Rules(double margin, Map<String, Double> gates) {
        this(margin, gates, null, Set.of(), Policy.NONE);
    }

    /** The judge of a suite of so many pairs, at a look that may spend {@code share} of the false alarms. */
    public Judge judge(int pairs, double share) {
        return new Judge(margin, Math.max(1, pairs), share);
    }

    public Terms terms(Key key) {
        return policy.terms(key, new Settings(margin, gates, Map.of(), null, timing));
    }

    /** What the benchmark is ranked by. */
    public double nanos(Measurement measurement) {
        return terms(measurement.key()).timing().nanos(measurement);
    }

    /** Under which every difference is noise. */
    public Rules forIdenticalBuilds() {
        Set<Flag> more = EnumSet.of(Flag.IDENTICAL_BUILDS);
        more.addAll(flags);
        return new Rules(margin, gates, timing, more, policy);
    }

    boolean identicalBuilds() {
        return flags.contains(Flag.IDENTICAL_BUILDS);
    }

    boolean allowsUndecided() {
        return flags.contains(Flag.ALLOW_UNDECIDED) || policy.allowsUndecided();
    }

    public boolean hasPatterns() {
        return policy.hasPatterns();
    }

    /** Takes each side's whole suite. Throws if a pattern of head's matches nothing, and returns notes on base's. */
    public List<String> checkPatterns(Collection<Key> baseSuite, Collection<Key> headSuite) {
        return policy.checkPatterns(baseSuite, headSuite, !flags.contains(Flag.PARTIAL_SUITE));
    }

    /** For storing, as {@link #of} reads it. */
    public Map<String, String> entries() {
        Map<String, String> entries = new TreeMap<>(policy.entries());
        entries.put(THRESHOLD, Double.toString(margin));
        gates.forEach((name, gate) -> entries.put(GATE + name, gate.toString()));
        flags.forEach(flag -> entries.put(flag.key(), "true"));
        if (timing != null) {
            entries.put(JUDGE_BY, timing.toString());
        }
        return entries;
    }

    /** Passes over the entries that are not its own. Throws if one of its own is damaged. */
    public static Rules of(Map<String, String> entries) {
        Map<String, Double> gates = new TreeMap<>();
        entries.keySet().stream()
                .filter(key -> key.startsWith(GATE))
                .forEach(key -> gates.put(key.substring(GATE.length()), share(entries, key)));
        Set<Flag> flags = EnumSet.allOf(Flag.class);
        flags.removeIf(flag -> !Boolean.parseBoolean(entries.get(flag.key())));
        String judgeBy = entries.get(JUDGE_BY);
        Timing timing = judgeBy == null
                ? null
                : Stream.of(Timing.values())
                        .filter(one -> one.toString().equals(judgeBy.strip()))
                        .findFirst()
                        .orElseThrow(() -> unusable(JUDGE_BY));
        return new Rules(share(entries, THRESHOLD), gates, timing, flags, Policy.of(entries));
    }

    private static double share(Map<String, String> entries, String key) {
        String text = entries.getOrDefault(key, "").strip();
        if (!text.matches("\\d{1,7}(\\.\\d+)?(E-?\\d{1,2})?")) {
            throw unusable(key);
        }
        return Double.parseDouble(text);
    }

    private static InputException unusable(String key) {
        return new InputException("The stored rules have no usable '" + key + "'.");
    }
}
