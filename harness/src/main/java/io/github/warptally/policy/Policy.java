package io.github.warptally.policy;

import io.github.warptally.result.InputException;
import io.github.warptally.result.Key;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The policy of one comparison. Where base's file is known, it has the say, so that a change cannot excuse itself unseen.
 *
 * @param base null if there is only one file
 */
public record Policy(@Nullable PolicyFile base, PolicyFile head) {
    public static final Policy NONE = new Policy(null, PolicyFile.NONE);

    private static final int MOST_NAMED = 10;
    private static final String BASE = "policy.base";
    private static final String HEAD = "policy.head";

    /** Throws if head's file has faults. */
    public static Policy checked(@Nullable PolicyFile base, PolicyFile head) {
        refuse(head.faults());
        return head.equals(PolicyFile.NONE) && PolicyFile.NONE.equals(base) ? NONE : new Policy(base, head);
    }

    private static void refuse(List<String> faults) {
        if (!faults.isEmpty()) {
            throw new InputException(faults.stream().limit(MOST_NAMED).collect(Collectors.joining("\n")));
        }
    }

    private PolicyFile ruling() {
        return base == null ? head : base;
    }

    /** The one at the top of the file. */
    public Optional<Double> margin() {
        return Optional.ofNullable(ruling().top.margin());
    }

    public boolean allowsUndecided() {
        return ruling().allowsUndecided;
    }

    public Terms terms(Key key, Settings given) {
        return ruling().terms(key, given);
    }

    /** The last that picks the benchmark. */
    public Optional<Acceptance> acceptance(Key key) {
        return head.acceptances.reversed().stream()
                .filter(one -> one.selector.picks(key) && !lapsed(one))
                .findFirst();
    }

    private boolean lapsed(Acceptance acceptance) {
        return base != null
                && base.acceptances.stream().anyMatch(old -> old.text().equals(acceptance.text()));
    }

    public boolean hasPatterns() {
        return head.selectors().findAny().isPresent()
                || ruling().selectors().findAny().isPresent();
    }

    /** Notes on the patterns that pick nothing. For head's it throws instead, if the suite is known to be whole. */
    public List<String> checkPatterns(Collection<Key> baseSuite, Collection<Key> headSuite, boolean whole) {
        List<String> notes = new ArrayList<>(head.idlePatterns(headSuite));
        if (whole && !notes.isEmpty()) {
            List<String> faults = new ArrayList<>(notes.subList(0, Math.min(notes.size(), MOST_NAMED - 1)));
            faults.add(
                    "Correct or delete the pattern. If it is meant for benchmarks that are run elsewhere, give --partial-suite.");
            refuse(faults);
        }
        if (base != null) {
            notes.addAll(base.idlePatterns(baseSuite));
        }
        return notes;
    }

    /** What a reviewer must see: what head accepts, what it loosens for these benchmarks, and base's faults. */
    public List<String> notes(List<Key> benchmarks) {
        List<String> notes = new ArrayList<>();
        head.acceptances.stream()
                .filter(one -> !lapsed(one))
                .forEach(one ->
                        notes.add((base == null ? head.name : "Head") + " accepts a regression of " + one.text()));
        if (base != null) {
            loosenings(base, benchmarks).forEach(way -> notes.add("Once it is merged, head's policy " + way + "."));
            base.faults().forEach(fault -> notes.add(fault + " It was passed over."));
        } else if (!head.equals(PolicyFile.NONE)) {
            notes.add("Judged by the policy in " + head.name + ".");
        }
        return notes;
    }

    private List<String> loosenings(PolicyFile earlier, List<Key> benchmarks) {
        // The tops also hold for the benchmarks that did not run here.
        Set<String> general = new LinkedHashSet<>(earlier.top.over(Terms.USUAL).loosenedBy(head.top.over(Terms.USUAL)));
        if (head.allowsUndecided && !earlier.allowsUndecided) {
            general.add("lets undecided benchmarks pass");
        }
        Map<String, List<Key>> particular = new LinkedHashMap<>();
        for (Key key : benchmarks) {
            for (String way : earlier.terms(key, Settings.NONE).loosenedBy(head.terms(key, Settings.NONE))) {
                particular.computeIfAbsent(way, _ -> new ArrayList<>()).add(key);
            }
        }
        particular.keySet().removeAll(general);
        List<String> ways = new ArrayList<>(general);
        particular.forEach((way, keys) -> ways.add(
                way + " for " + keys.getFirst() + (keys.size() > 1 ? " and " + (keys.size() - 1) + " more" : "")));
        boolean sectionsUnseen = !unseen(earlier, benchmarks).equals(unseen(head, benchmarks));
        if (sectionsUnseen) {
            ways.add("changes the rules of benchmarks that did not run here");
        }
        return ways;
    }

    private static List<String> unseen(PolicyFile file, List<Key> benchmarks) {
        return file.sections.stream()
                .filter(section -> benchmarks.stream().noneMatch(section.selector()::picks))
                .map(section -> section.selector().text() + section.settings())
                .toList();
    }

    /** For storing, as {@link #of} reads it. */
    public Map<String, String> entries() {
        Map<String, String> entries = new TreeMap<>();
        if (base != null) {
            entries.put(BASE, base.text);
        }
        if (!head.text.isEmpty()) {
            entries.put(HEAD, head.text);
        }
        return entries;
    }

    public static Policy of(Map<String, String> entries) {
        String base = entries.get(BASE);
        return new Policy(
                base == null ? null : PolicyFile.parse("Base's " + PolicyFile.NAME, base),
                PolicyFile.parse(PolicyFile.NAME, entries.getOrDefault(HEAD, "")));
    }
}
