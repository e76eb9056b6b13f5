package io.github.warptally.result;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What JMH prints before its table: each benchmark's full name, its threads, its iterations and its result. */
final class ConsoleLog {
    private static final Pattern HEADING = Pattern.compile("# ([A-Za-z ]+): (.*)");
    private static final Pattern OPENING = Pattern.compile("# (?:JMH |VM |Warmup: |Threads: |Benchmark(?: mode)?: )");
    private static final Pattern ITERATION = Pattern.compile("Iteration +\\d+:");
    private static final String VALUE = "(" + PrintedNumber.SHAPE + ")(?: \\S{0,4}\\(99[.,]9%\\) +\\S+)? +";
    /** What a benchmark or a progress bar prints can stand on either side. */
    private static final Pattern SCORE = Pattern.compile("(?<![\\d.,-])" + VALUE + ScoreUnit.SHAPE);

    private static final Pattern SECONDARY = Pattern.compile(" {10,}+(\\S++)(?<=:) ++" + VALUE + "[^\\d\\s]");
    private static final Pattern RESULT =
            Pattern.compile("Result(?: \"[^\"]*\")?:|Secondary result \"[^\":]*:([^\"]+)\":");
    private static final Pattern SUMMARY = Pattern.compile("\\s*(?:mean = +)?" + VALUE + "([^\\d\\s]\\S*)");

    private final Map<String, String> headings = new HashMap<>();
    private final List<LoggedBenchmark> benchmarks = new ArrayList<>();
    private boolean inMeasuredFork;
    private boolean awaitingScore;
    private boolean complete;
    private @Nullable String awaitedSummary;

    static boolean startsBenchmark(String line) {
        return OPENING.matcher(line).lookingAt();
    }

    boolean isEmpty() {
        return benchmarks.isEmpty();
    }

    boolean isComplete() {
        return complete;
    }

    /** Whether the line was one of the log's. */
    boolean accept(String line, Origin origin) {
        // Nearly every line of a long log is a secondary metric.
        Matcher secondary = SECONDARY.matcher(line);
        if (inMeasuredFork && secondary.lookingAt()) {
            record(line.substring(secondary.start(1), secondary.end(1) - 1), secondary.group(2), origin);
            return true;
        }
        Matcher heading = HEADING.matcher(line);
        if (heading.matches()) {
            heading(heading.group(1), heading.group(2).strip(), origin);
            return true;
        }
        if (benchmarks.isEmpty()) {
            return false;
        }
        complete |= line.startsWith("# Run complete");
        benchmarks.getLast().failed |= line.contains("<failure>") || line.contains("<forked VM failed");
        return summary(line, origin) || iteration(line, origin);
    }

    private boolean iteration(String line, Origin origin) {
        // What a benchmark prints comes between an iteration's number and its score.
        awaitingScore |= ITERATION.matcher(line).lookingAt();
        Matcher score = SCORE.matcher(line);
        if (!awaitingScore || !score.find()) {
            return false;
        }
        awaitingScore = false;
        if (inMeasuredFork) {
            record(LoggedBenchmark.SCORE, score.group(1), origin);
        }
        return true;
    }

    private boolean summary(String line, Origin origin) {
        Matcher result = RESULT.matcher(line);
        boolean opens = result.lookingAt();
        if (opens) {
            awaitingScore = false;
            awaitedSummary = result.group(1) == null ? LoggedBenchmark.SCORE : result.group(1);
        }
        if (awaitedSummary == null) {
            return false;
        }
        Matcher summary = SUMMARY.matcher(line).region(opens ? result.end() : 0, line.length());
        if (summary.lookingAt()
                && (!awaitedSummary.equals(LoggedBenchmark.SCORE)
                        || summary.group(2).matches(ScoreUnit.SHAPE))) {
            benchmarks
                    .getLast()
                    .summaries
                    .put(
                            awaitedSummary,
                            PrintedNumber.parse(summary.group(1), origin).in(summary.group(2)));
            awaitedSummary = null;
            return true;
        }
        if (!opens && !line.strip().startsWith("N = ")) {
            awaitedSummary = null;
        }
        return opens;
    }

    private void heading(String name, String value, Origin origin) {
        awaitingScore = false;
        switch (name) {
            case "Benchmark" -> {
                headings.put(name, value);
                benchmarks.add(new LoggedBenchmark(new HashMap<>(headings), origin));
                inMeasuredFork = false;
                complete = false;
            }
            case "Parameters" -> {
                if (!benchmarks.isEmpty()) {
                    benchmarks.getLast().headings.put(name, value);
                }
            }
            case "Fork", "Warmup Fork" -> {
                inMeasuredFork = name.equals("Fork") && !benchmarks.isEmpty();
                if (inMeasuredFork) {
                    benchmarks.getLast().forks.add(new HashMap<>());
                }
            }
            default -> headings.put(name, value);
        }
    }

    private void record(String label, String number, Origin origin) {
        benchmarks
                .getLast()
                .forks
                .getLast()
                .computeIfAbsent(label, _ -> new ArrayList<>())
                .add(PrintedNumber.parse(number, origin));
    }

    /** Joins the log with the table that closes it. What that lacks is read from the log alone. */
    Run joinedWith(TextTable table, Origin end) {
        List<String> columns = table.parameters();
        Map<String, Deque<LoggedBenchmark>> bySignature = new HashMap<>();
        Set<LoggedBenchmark> unlisted = new LinkedHashSet<>();
        for (LoggedBenchmark benchmark : benchmarks) {
            if (!benchmark.failed) {
                unlisted.add(benchmark);
                bySignature
                        .computeIfAbsent(signature(benchmark.key(columns)), _ -> new ArrayDeque<>())
                        .add(benchmark);
            }
        }
        List<Measurement> rows = table.measurements();
        boolean whole = isEmpty() || (table.begun() && !table.cutShort() && rows.size() >= unlisted.size());
        List<Measurement> measurements = new ArrayList<>();
        for (Measurement row : rows) {
            Deque<LoggedBenchmark> candidates = bySignature.getOrDefault(signature(row.key()), new ArrayDeque<>());
            Optional<LoggedBenchmark> match = partner(row, candidates, columns);
            match.ifPresent(candidates::remove);
            match.ifPresent(unlisted::remove);
            measurements.add(
                    match.map(found -> found.complete(found.key(columns), row)).orElse(row));
        }
        if (!whole) {
            unlisted.forEach(one -> one.alone(one.key(columns)).ifPresent(measurements::add));
        }
        return new Run(measurements, crashed(), List.of(), whole ? List.of() : List.of(interruption(unlisted, end)));
    }

    private static Optional<LoggedBenchmark> partner(
            Measurement row, Deque<LoggedBenchmark> candidates, List<String> columns) {
        LoggedBenchmark first = null;
        for (LoggedBenchmark candidate : candidates) {
            if (row.key().mayShorten(candidate.key(columns))) {
                if (candidates.size() == 1 || candidate.addsUpTo(row)) {
                    return Optional.of(candidate);
                }
                first = first == null ? candidate : first;
            }
        }
        return Optional.ofNullable(first);
    }

    /** A table that was pasted may have lost any of its spaces. */
    private static String signature(Key key) {
        return key.shortName() + " " + key.mode() + key.abridged().paramsText().replaceAll("\\s", "");
    }

    private List<String> crashed() {
        return benchmarks.stream()
                .filter(benchmark -> benchmark.failed)
                .map(LoggedBenchmark::name)
                .distinct()
                .toList();
    }

    private static String interruption(Set<LoggedBenchmark> unlisted, Origin end) {
        return end.file()
                + unlisted.stream()
                        .filter(benchmark -> benchmark.summaries.isEmpty())
                        .findFirst()
                        .map(benchmark -> " is cut short during " + benchmark.name())
                        .orElse(" is cut short before the end of JMH's table")
                + ", so its run may lack benchmarks.";
    }
}
