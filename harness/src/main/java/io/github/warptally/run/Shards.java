package io.github.warptally.run;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.github.warptally.compare.Cause;
import io.github.warptally.compare.Comparison;
import io.github.warptally.compare.Report;
import io.github.warptally.compare.Rules;
import io.github.warptally.result.InputException;
import io.github.warptally.result.Key;
import io.github.warptally.result.Measurement;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/** All shards of one experiment, judged as one {@code ab} would judge their forks. A whole run is its only shard. */
public final class Shards {
    private static final int MOST_NAMED = 10;

    private final Plan plan;
    private final List<Ledger> ledgers;

    private Shards(Plan plan, List<Ledger> ledgers) {
        this.plan = plan;
        this.ledgers = ledgers;
    }

    /** Throws unless the folders hold each shard of one experiment once. */
    public static Shards read(List<Path> folders) throws IOException {
        Ledger first = ledger(folders.getFirst());
        Plan plan = first.plan();
        int count = first.shard().count();
        SortedMap<Integer, Ledger> found = new TreeMap<>(Map.of(first.shard().index(), first));
        for (Path folder : folders.subList(1, folders.size())) {
            Ledger next = ledger(folder);
            Optional<String> difference = next.shard().count() == count
                    ? next.plan().differenceFrom(plan)
                    : Optional.of("the number of shards");
            if (difference.isPresent()) {
                throw new InputException(first.folder() + " and " + folder + " are of different experiments: they"
                        + " differ in " + difference.get() + ". Name the shards of one.");
            }
            Ledger twin = found.put(next.shard().index(), next);
            if (twin != null) {
                throw new InputException("Shard " + next.shard() + " is there twice, in " + twin.folder() + " and in "
                        + folder + ". Keep one.");
            }
        }
        requireWhole(found, count);
        return new Shards(plan, List.copyOf(found.values()));
    }

    private static Ledger ledger(Path folder) throws IOException {
        if (!Ledger.isIn(folder)) {
            throw new InputException(folder + " has no " + Ledger.NAME + ". Repeat its ab command, or leave it out.");
        }
        return Ledger.read(folder);
    }

    private static void requireWhole(Map<Integer, Ledger> found, int count) {
        List<String> faults = new ArrayList<>();
        List<Integer> missing = IntStream.rangeClosed(1, count)
                .filter(index -> !found.containsKey(index))
                .boxed()
                .toList();
        if (!missing.isEmpty()) {
            String named = missing.stream()
                    .limit(MOST_NAMED)
                    .map(index -> new Shard(index, count).toString())
                    .collect(joining(", "));
            faults.add((missing.size() == 1 ? "A shard is missing: " : missing.size() + " shards are missing: ") + named
                    + (missing.size() > MOST_NAMED ? " and more" : "") + ". A verdict needs all " + count + ".");
        }
        for (Ledger ledger : found.values()) {
            if (count > 1 && !ledger.finished()) {
                faults.add("Shard " + ledger.shard() + " did not finish, in " + ledger.folder()
                        + ". Wait for it, or repeat its ab command to resume it.");
            }
        }
        if (!faults.isEmpty()) {
            throw new InputException(String.join("\n", faults));
        }
    }

    /** Those that {@code ab} was given. */
    public Rules rules() {
        return plan.rules();
    }

    /** What a report must not replace. */
    public List<Path> inputs() {
        return ledgers.stream()
                .flatMap(ledger ->
                        List.of(Ledger.NAME, Ab.BASE, Ab.HEAD).stream().map(ledger.folder()::resolve))
                .toList();
    }

    /** Uses all the forks that ab's own verdict rests on, whatever the rules. */
    public Report judge(Rules rules) {
        List<BaselineGroup> suite = plan.suite();
        Map<Job, Evidence> evidence = new ConcurrentHashMap<>();
        for (Ledger ledger : ledgers) {
            // Reading a file for each fork takes most of the time.
            ledger.shard().of(suite).parallelStream().map(ledger::recall).forEach(evidence::putAll);
        }
        var cut = new Assessment.Cut(
                "ab stopped",
                rules.equals(plan.rules())
                        ? "Its command goes on from there."
                        : "The ab command goes on from these forks, given these rules.",
                rules.equals(plan.rules()));
        Report report = new Assessment(suite, evidence, plan.criteria(rules), cut).comparison(true);
        return report.withCauses(causes(suite, evidence))
                .with(ledgers.size() > 1 ? Comparison.unlikeShards(report.rows()) : List.of());
    }

    private Map<Key, Cause> causes(List<BaselineGroup> suite, Map<Job, Evidence> evidence) {
        Map<Key, Cause> causes = new HashMap<>();
        for (Ledger ledger : ledgers) {
            for (BaselineGroup group : ledger.shard().of(suite)) {
                Job head = group.jobs().getLast();
                Measurement merged = requireNonNull(evidence.get(head)).merged();
                if (merged != null) {
                    ledger.cause(head).ifPresent(cause -> causes.put(merged.key(), cause));
                }
            }
        }
        return causes;
    }
}
