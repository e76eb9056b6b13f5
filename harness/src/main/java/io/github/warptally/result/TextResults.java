package io.github.warptally.result;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Reads JMH's text tables, alone or in the console log that ends with one. */
final class TextResults {
    /** No line of JMH's is longer. The benchmarks' own output can be. */
    private static final int LONGEST_LINE = 20_000;

    private final List<Run> runs = new ArrayList<>();
    private ConsoleLog log = new ConsoleLog();
    private TextTable table = new TextTable();

    private TextResults() {}

    static Run read(BufferedReader text, Path file) throws IOException {
        var results = new TextResults();
        var decoration = new Decoration();
        long number = 0;
        for (String line = text.readLine(); line != null; ) {
            var origin = new Origin(file, ++number);
            String next = text.readLine();
            if (line.length() <= LONGEST_LINE) {
                results.accept(decoration.strip(line), next == null, origin);
            } else if (results.expectsRows() && TextTable.looksLikeResult(line.substring(line.length() - 200))) {
                throw new InputException(origin, "This row is over the limit of 20,000 characters. Use JMH's JSON.");
            }
            line = next;
        }
        results.endRun(new Origin(file, number));
        Run all = Run.joined(results.runs);
        if (all.measurements().isEmpty()
                && all.crashed().isEmpty()
                && all.interruptions().isEmpty()) {
            throw new InputException(
                    new Origin(file, 1), "This is not one of JMH's results: it has no JSON, CSV or table of scores.");
        }
        return all;
    }

    private void accept(String line, boolean last, Origin origin) {
        if (line.startsWith("<<<<<<< ")) {
            throw new InputException(origin, "This is a merge conflict. Resolve it first.");
        }
        if (table.begun() && ConsoleLog.startsBenchmark(line)) {
            endRun(origin);
        }
        if (table.header(line) || (!table.begun() && log.accept(line, origin)) || !expectsRows()) {
            return;
        }
        if (last && table.endsMidRow(line, origin)) {
            // A log has told each result once already.
            if (log.isEmpty()) {
                throw new InputException(origin, "The file is cut short: it ends in the middle of a row.");
            }
        } else {
            table.row(line, origin);
        }
    }

    /** Within a log, only its closing table counts, whatever the benchmarks print. */
    private boolean expectsRows() {
        return table.begun() || log.isEmpty() || log.isComplete();
    }

    private void endRun(Origin end) {
        runs.add(log.joinedWith(table, end));
        log = new ConsoleLog();
        table = new TextTable();
    }
}
