package io.github.warptally.result;

import io.github.warptally.stats.Forks;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One benchmark's part of a console log. */
final class LoggedBenchmark {
    /** The label of the benchmark's own score, among those of its secondary metrics. */
    static final String SCORE = "";

    private static final Pattern PARAM = Pattern.compile("(?:^\\(|, )(\\p{javaJavaIdentifierPart}+) = ");
    /** The score of sample mode weights each iteration by its samples, which the log does not give. */
    private static final double WEIGHTING = 0.2;

    final Map<String, String> headings;
    /** The iterations of each fork, by label. */
    final List<Map<String, List<PrintedNumber>>> forks = new ArrayList<>();
    /** What JMH printed after the last fork, by label. */
    final Map<String, Series> summaries = new LinkedHashMap<>();

    boolean failed;

    private final Origin origin;

    LoggedBenchmark(Map<String, String> headings, Origin origin) {
        this.headings = headings;
        this.origin = origin;
    }

    private String heading(String name) {
        return headings.getOrDefault(name, "");
    }

    String name() {
        return (heading("Benchmark") + " " + heading("Parameters")).strip();
    }

    /** @param columns the parameters that the table names, or none if there is no table */
    Key key(List<String> columns) {
        String threads = heading("Threads").split(" ", 2)[0];
        return new Key(
                heading("Benchmark"),
                params(columns),
                Key.MODES.getOrDefault(heading("Benchmark mode").split("[ ,]", 2)[0], ""),
                threads.matches("\\d{1,9}") ? Integer.parseInt(threads) : Key.UNKNOWN_THREADS);
    }

    /** JMH does not quote the values in "(a = 1, b = 2)", but it sorts the names. */
    private SortedMap<String, String> params(List<String> columns) {
        String text = heading("Parameters");
        SortedMap<String, String> params = new TreeMap<>();
        int end = text.lastIndexOf(')');
        int valueStart = 0;
        for (Matcher next = PARAM.matcher(text).region(0, Math.max(0, end)); next.find(); ) {
            String name = next.group(1);
            if (!params.isEmpty()) {
                if (name.compareTo(params.lastKey()) <= 0 || !(columns.isEmpty() || columns.contains(name))) {
                    continue;
                }
                params.put(params.lastKey(), text.substring(valueStart, next.start()));
            }
            valueStart = next.end();
            params.put(name, text.substring(valueStart, end));
        }
        return params;
    }

    /** For a benchmark that the table lacks. Empty if it did not finish. */
    Optional<Measurement> alone(Key key) {
        Series score = summaries.get(SCORE);
        if (score == null) {
            return Optional.empty();
        }
        Map<String, Series> metrics = new LinkedHashMap<>();
        summaries.forEach((label, series) -> metrics.put(Measurement.metricName(key, label), series));
        metrics.remove(SCORE);
        return Optional.of(complete(key, Measurement.of(key, score, metrics, Map.of(), origin)));
    }

    /** Gives the table's row what the log knows of it. */
    Measurement complete(Key key, Measurement row) {
        Map<String, Series> metrics = new LinkedHashMap<>(row.metrics());
        forks.stream()
                .flatMap(fork -> fork.keySet().stream())
                .distinct()
                .forEach(label -> metrics.computeIfPresent(
                        Measurement.metricName(key, label), (_, series) -> withIterations(series, label)));
        Map<Fact, Set<String>> facts = new EnumMap<>(Fact.class);
        Map.of(
                        Fact.JMH, heading("JMH version").split(" ", 2)[0],
                        Fact.JVM, heading("VM version").replaceFirst("(, .*), ", "$1 "),
                        Fact.JVM_OPTIONS, heading("VM options").replace("<none>", ""))
                .forEach((fact, value) -> {
                    if (!value.isEmpty() || fact == Fact.JVM_OPTIONS) {
                        facts.put(fact, Set.of(value));
                    }
                });
        return Measurement.of(
                key, addsUpTo(row) ? withIterations(row.score(), SCORE) : row.score(), metrics, facts, row.origin());
    }

    /** Iterations that do not add up to the table's score have been misread, or are another run's. */
    boolean addsUpTo(Measurement row) {
        Series score = withIterations(row.score(), SCORE);
        double slack = 2 * score.rounding() + (row.key().mode().equals("sample") ? WEIGHTING * score.score() : 0);
        return !score.raw() || Series.near(score.score(), score.forks().mean(), slack);
    }

    private Series withIterations(Series summary, String label) {
        List<List<PrintedNumber>> iterations =
                forks.stream().map(fork -> fork.getOrDefault(label, List.of())).toList();
        List<PrintedNumber> all = iterations.stream().flatMap(List::stream).toList();
        if (all.isEmpty()
                || all.stream()
                        .anyMatch(number -> Double.isNaN(number.value())
                                || (number.value() > 0 && number.rounding() > number.value()))) {
            return summary;
        }
        return Series.of(
                summary.unit(),
                summary.score(),
                Forks.of(iterations.stream()
                        .map(fork ->
                                fork.stream().mapToDouble(PrintedNumber::value).toArray())
                        .toList()),
                all.stream().mapToDouble(PrintedNumber::rounding).reduce(summary.rounding(), Math::max));
    }
}
