package io.github.warptally.result;

import static java.util.Objects.requireNonNull;

import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that is known of one benchmark in one run.
 *
 * @param facts several values where the forks differ in one
 * @param limit what limits it, from the side file
 * @param remarks the side file's notes on the score
 * @param withheld the metrics that the profiler left out, and why
 */
public record Measurement(
        Key key,
        Series score,
        Map<String, Series> metrics,
        Map<Fact, Set<String>> facts,
        @Nullable String limit,
        List<String> remarks,
        List<String> withheld,
        KernelDetails details,
        Origin origin) {

    /** Throws unless the score is in one of JMH's units. */
    static Measurement of(
            Key key, Series score, Map<String, Series> metrics, Map<Fact, Set<String>> facts, Origin origin) {
        if (!Key.MODES.containsValue(key.mode())) {
            throw new InputException(origin, "'" + key.mode() + "' is none of JMH's modes.");
        }
        ScoreUnit scoreUnit = ScoreUnit.of(score.unit())
                .orElseThrow(() -> new InputException(
                        origin,
                        "'" + score.unit() + "' is neither a time per operation nor operations per time."
                                + (ScoreUnit.begins(score.unit()) ? " Is the line cut short?" : "")));
        if (scoreUnit.throughput() != key.mode().equals("thrpt")) {
            throw new InputException(
                    origin,
                    "The mode and the unit disagree: " + key.mode()
                            + (scoreUnit.throughput() ? " is a time per operation" : " is a throughput") + ", and '"
                            + score.unit() + "' is not. Correct the one that was changed.");
        }
        if (score.score() < 0) {
            throw new InputException(origin, "The score " + score.score() + " is negative.");
        }
        metrics.replaceAll((name, series) -> series.withZerosFor(score, name));
        return new Measurement(
                key, score.asMean(), metrics, facts, null, List.of(), List.of(), KernelDetails.NOTHING, origin);
    }

    /** A secondary metric's name as JMH 1.37 writes it. Older versions set it off with a dot, which is often garbled. */
    static String metricName(Key key, String label) {
        int start = 0;
        while (start < label.length() && label.charAt(start) < 0x7f && label.charAt(start) != '?') {
            start++;
        }
        int end = start;
        while (end < label.length() && "·\uFFFD?Â╖┬".indexOf(label.charAt(end)) >= 0) {
            end++;
        }
        if (end == start || end == label.length()) {
            return label;
        }
        String owner = label.substring(0, start);
        return (owner.isEmpty() || owner.equals(key.method()) ? "" : owner + ":") + label.substring(end);
    }

    public ScoreUnit scoreUnit() {
        return ScoreUnit.of(score.unit()).orElseThrow();
    }

    public double nanosPerOperation() {
        return scoreUnit().nanosPerOperation(score.score());
    }

    /** The methods of a {@code @Group}, each as a benchmark named "group:method". Empty for any other benchmark. */
    public List<Measurement> members() {
        return GroupMembers.of(this).stream()
                .map(method -> new Measurement(
                        new Key(key.benchmark() + ":" + method, key.params(), key.mode(), key.threads()),
                        requireNonNull(metrics.get(method)).asMean(),
                        Map.of(),
                        facts,
                        null,
                        List.of(),
                        List.of(),
                        KernelDetails.NOTHING,
                        origin))
                .toList();
    }

    Measurement under(Key otherKey) {
        return new Measurement(otherKey, score, metrics, facts, limit, remarks, withheld, details, origin);
    }

    /** All their forks as one measurement. Merging by halves keeps thousands of them quick. */
    public static Measurement merged(List<Measurement> parts) {
        int half = parts.size() / 2;
        return half == 0
                ? parts.getFirst()
                : merged(parts.subList(0, half)).and(merged(parts.subList(half, parts.size())));
    }

    private static List<String> union(List<String> one, List<String> other) {
        return Stream.concat(one.stream(), other.stream()).distinct().toList();
    }

    /** Adds further forks of the same benchmark. */
    public Measurement and(Measurement more) {
        Map<String, Series> allMetrics = new LinkedHashMap<>(metrics);
        more.metrics.forEach((name, series) -> allMetrics.merge(
                name,
                series,
                (mine, _) -> mine.and(series.in(mine.unit())
                        .orElseThrow(() -> new InputException(
                                more.origin,
                                name + " is in " + series.unit() + ", but in " + mine.unit() + " at " + origin
                                        + ".")))));
        Map<Fact, Set<String>> allFacts = new EnumMap<>(Fact.class);
        for (Measurement part : List.of(this, more)) {
            part.facts.forEach((fact, values) ->
                    allFacts.computeIfAbsent(fact, _ -> new TreeSet<>()).addAll(values));
        }
        Series allScores = score.and(more.score.in(score.unit()).orElseThrow());
        return new Measurement(
                key.threads() == Key.UNKNOWN_THREADS ? more.key : key,
                Double.isFinite(score.score() + more.score.score()) ? allScores : allScores.withoutScore(),
                allMetrics,
                allFacts,
                limit == null ? more.limit : limit,
                union(remarks, more.remarks),
                union(withheld, more.withheld),
                details.equals(KernelDetails.NOTHING) ? more.details : details,
                origin);
    }
}
