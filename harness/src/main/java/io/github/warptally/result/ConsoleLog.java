package io.github.warptally.result;

import io.github.warptally.stats.Forks;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What JMH prints before its table: each benchmark's full name, its threads and its iterations. */
final class ConsoleLog {
    private static final Pattern HEADING = Pattern.compile("# ([A-Za-z ]+): (.*)");
    private static final Pattern ITERATION = Pattern.compile("Iteration +\\d+: ?(.*)");
    private static final String VALUE =
            "(" + PrintedNumber.SHAPE + ")(?: \\S{0,4}\\(99[.,]9%\\) +\\S+)? +([^\\d\\s]\\S*)\\s*";
    private static final Pattern SCORE = Pattern.compile("\\s*" + VALUE);
    private static final Pattern SECONDARY = Pattern.compile(" {10,}+(\\S++)(?<=:) ++" + VALUE);
    /** The score of sample mode weights each iteration by its samples, which the log does not give. */
    private static final double WEIGHTING = 0.2;

    /** One benchmark's part of the log. */
    private static final class Section {
        final Map<String, String> headings;
        /** The iterations of each fork, by the metric's label. The score's is empty. */
        final List<Map<String, List<PrintedNumber>>> forks = new ArrayList<>();

        boolean failed;

        Section(Map<String, String> headings) {
            this.headings = headings;
        }

        String heading(String name) {
            return headings.getOrDefault(name, "");
        }

        Key key(SortedMap<String, String> params) {
            String threads = heading("Threads").split(" ", 2)[0];
            return new Key(
                    heading("Benchmark"),
                    params,
                    Key.MODES.getOrDefault(heading("Benchmark mode").split("[ ,]", 2)[0], ""),
                    threads.matches("\\d{1,9}") ? Integer.parseInt(threads) : Key.UNKNOWN_THREADS);
        }
    }

    private final Map<String, String> headings = new HashMap<>();
    private final List<Section> sections = new ArrayList<>();
    private boolean inMeasuredFork;
    private boolean awaitingScore;

    static boolean startsBenchmark(String line) {
        return line.startsWith("# JMH ") || line.startsWith("# VM ") || line.startsWith("# Warmup: ");
    }

    boolean isEmpty() {
        return sections.isEmpty();
    }

    /** Whether the line was one of the log's. */
    boolean accept(String line, Origin origin) {
        // Nearly every line of a long log is a secondary metric.
        Matcher secondary = SECONDARY.matcher(line);
        if (secondary.matches()) {
            return record(line.substring(secondary.start(1), secondary.end(1) - 1), secondary.group(2), origin);
        }
        Matcher heading = HEADING.matcher(line);
        if (heading.matches()) {
            heading(heading.group(1), heading.group(2).strip());
            return true;
        }
        if (sections.isEmpty()) {
            return false;
        }
        sections.getLast().failed |= line.contains("<failure>") || line.contains("<forked VM failed");
        Matcher iteration = ITERATION.matcher(line);
        awaitingScore |= iteration.matches();
        // What a benchmark prints comes between an iteration's number and its score.
        Matcher score = SCORE.matcher(iteration.matches() ? iteration.group(1) : line);
        if (awaitingScore && score.matches()) {
            awaitingScore = false;
            return record("", score.group(1), origin);
        }
        return false;
    }

    private void heading(String name, String value) {
        awaitingScore = false;
        switch (name) {
            case "Benchmark" -> {
                headings.put(name, value);
                sections.add(new Section(new HashMap<>(headings)));
                inMeasuredFork = false;
            }
            case "Parameters" -> {
                if (!sections.isEmpty()) {
                    sections.getLast().headings.put(name, value);
                }
            }
            case "Fork", "Warmup Fork" -> {
                inMeasuredFork = name.equals("Fork") && !sections.isEmpty();
                if (inMeasuredFork) {
                    sections.getLast().forks.add(new HashMap<>());
                }
            }
            default -> headings.put(name, value);
        }
    }

    private boolean record(String label, String number, Origin origin) {
        if (inMeasuredFork) {
            sections.getLast()
                    .forks
                    .getLast()
                    .computeIfAbsent(label, _ -> new ArrayList<>())
                    .add(PrintedNumber.parse(number, origin));
        }
        return true;
    }

    List<String> crashed() {
        return sections.stream()
                .filter(section -> section.failed)
                .map(section -> (section.heading("Benchmark") + " " + section.heading("Parameters")).strip())
                .distinct()
                .toList();
    }

    /** Gives each row of the table what the log knows of it. */
    List<Measurement> complete(List<Measurement> table, Origin end) {
        Map<String, Deque<Section>> finished = new HashMap<>();
        int expected = 0;
        for (Section section : sections) {
            if (!section.failed && section.forks.stream().anyMatch(fork -> !fork.isEmpty())) {
                expected++;
                finished.computeIfAbsent(
                                signature(section.key(new TreeMap<>()), section.heading("Parameters")),
                                _ -> new ArrayDeque<>())
                        .add(section);
            }
        }
        if (table.size() < expected) {
            throw new InputException(
                    end,
                    "The log is cut short: " + expected + " benchmarks ran, and its table has " + table.size() + ".");
        }
        List<Measurement> complete = new ArrayList<>();
        for (Measurement row : table) {
            Key key = row.key();
            Deque<Section> candidates = finished.getOrDefault(
                    signature(key, key.params().isEmpty() ? "" : "(" + key.paramsText() + ")"), new ArrayDeque<>());
            Optional<Section> section = candidates.stream()
                    .filter(candidate -> key.mayBe(candidate.key(key.params())))
                    .findFirst();
            section.ifPresent(candidates::remove);
            complete.add(section.map(found -> complete(row, found)).orElse(row));
        }
        return complete;
    }

    private static String signature(Key key, String params) {
        return key.shortName() + " " + key.mode() + params.replace(" ", "");
    }

    private static Measurement complete(Measurement row, Section section) {
        Key key = section.key(row.key().params());
        Map<String, Series> metrics = new LinkedHashMap<>(row.metrics());
        section.forks.stream()
                .flatMap(fork -> fork.keySet().stream())
                .distinct()
                .forEach(label -> metrics.computeIfPresent(
                        Measurement.metricName(key, label), (_, series) -> withIterations(series, section, label)));
        Series score = withIterations(row.score(), section, "");
        // Iterations that do not add up to the table's score have been misread.
        double slack = 2 * score.rounding() + (key.mode().equals("sample") ? WEIGHTING * score.score() : 0);
        Map<Fact, Set<String>> facts = new EnumMap<>(Fact.class);
        Map.of(
                        Fact.JMH, section.heading("JMH version").split(" ", 2)[0],
                        Fact.JVM, section.heading("VM version").replaceFirst("(, .*), ", "$1 "),
                        Fact.JVM_OPTIONS, section.heading("VM options").replace("<none>", ""))
                .forEach((fact, value) -> {
                    if (!value.isEmpty() || fact == Fact.JVM_OPTIONS) {
                        facts.put(fact, Set.of(value));
                    }
                });
        return Measurement.of(
                key,
                Series.near(score.score(), score.forks().mean(), slack) ? score : row.score(),
                metrics,
                facts,
                row.origin());
    }

    private static Series withIterations(Series summary, Section section, String label) {
        List<List<PrintedNumber>> forks = section.forks.stream()
                .map(fork -> fork.getOrDefault(label, List.of()))
                .toList();
        List<PrintedNumber> all = forks.stream().flatMap(List::stream).toList();
        if (all.stream()
                .anyMatch(number ->
                        Double.isNaN(number.value()) || (number.value() > 0 && number.rounding() > number.value()))) {
            return summary;
        }
        return Series.of(
                summary.unit(),
                summary.score(),
                Forks.of(forks.stream()
                        .map(fork ->
                                fork.stream().mapToDouble(PrintedNumber::value).toArray())
                        .toList()),
                all.stream().mapToDouble(PrintedNumber::rounding).reduce(summary.rounding(), Math::max));
    }
}
