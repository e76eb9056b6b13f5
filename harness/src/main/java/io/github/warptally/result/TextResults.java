package io.github.warptally.result;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Reads JMH's text tables, alone or in the console log that ends with one. */
final class TextResults {
    /** No line of JMH's is longer. The benchmarks' own output can be. */
    private static final int LONGEST_LINE = 20_000;

    private static final Pattern COLOUR = Pattern.compile("\u001b\\[[0-9;?]*[A-Za-z]");
    /** What CI servers, Maven and sbt put before each line. */
    private static final Pattern PREFIX = Pattern.compile(
            "^(?:\\[?(?:\\d{4}-\\d\\d-\\d\\d[T ])?\\d\\d:\\d\\d:\\d\\d[\\d.,]*Z?]? |\\[[A-Za-z]+](?: |$)){1,3}");

    private final List<Measurement> measurements = new ArrayList<>();
    private final List<String> crashed = new ArrayList<>();
    private ConsoleLog log = new ConsoleLog();
    private TextTable table = new TextTable();

    private TextResults() {}

    static Run read(BufferedReader text, Path file) throws IOException {
        var results = new TextResults();
        long number = 0;
        String last = "";
        for (String line = text.readLine(); line != null; line = text.readLine()) {
            number++;
            if (line.length() <= LONGEST_LINE) {
                last = undecorated(line);
                results.accept(last, new Origin(file, number));
            }
        }
        var end = new Origin(file, number);
        results.table.checkLastLine(last, end);
        results.endRun(end);
        if (results.measurements.isEmpty() && results.crashed.isEmpty()) {
            throw new InputException(
                    new Origin(file, 1), "This is not one of JMH's results: it has no JSON, CSV or table of scores.");
        }
        return new Run(results.measurements, results.crashed, List.of());
    }

    private static String undecorated(String line) {
        String plain = line.indexOf('\u001b') < 0 ? line : COLOUR.matcher(line).replaceAll("");
        return (plain.startsWith(" ") ? plain : PREFIX.matcher(plain).replaceFirst("")).replace('\u00a0', ' ');
    }

    private void accept(String line, Origin origin) {
        if (line.startsWith("<<<<<<< ")) {
            throw new InputException(origin, "This is a merge conflict. Resolve it first.");
        }
        if (table.begun() && ConsoleLog.startsBenchmark(line)) {
            endRun(origin);
        }
        // Within a log, only its closing table counts, whatever the benchmarks print.
        if (!log.accept(line, origin) && !table.header(line) && (table.begun() || log.isEmpty())) {
            table.row(line, origin);
        }
    }

    private void endRun(Origin end) {
        if (!log.isEmpty() && !table.begun()) {
            throw new InputException(end, "The log is cut short: it ends before JMH's table of scores.");
        }
        measurements.addAll(log.complete(table.measurements(), end));
        crashed.addAll(log.crashed());
        log = new ConsoleLog();
        table = new TextTable();
    }
}
