package io.github.warptally.e2e.figures;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** What a process printed, and how many seconds after its start. */
record Timeline(List<Line> lines, int status, double seconds) {
    record Line(double seconds, String text) {}

    /** From one announcement of a fork to the next, or to the line that follows the last fork. */
    record Span(String text, double seconds) {}

    static Timeline of(ProcessBuilder builder) throws IOException, InterruptedException {
        long start = System.nanoTime();
        Process process = builder.redirectErrorStream(true).start();
        List<Line> lines = new ArrayList<>();
        process.inputReader().lines().forEach(text -> lines.add(new Line((System.nanoTime() - start) / 1e9, text)));
        return new Timeline(lines, process.waitFor(), (System.nanoTime() - start) / 1e9);
    }

    List<Span> spans(Predicate<String> starts, Predicate<String> ends) {
        List<Span> spans = new ArrayList<>();
        Line open = null;
        for (Line line : lines) {
            if (open != null && (starts.test(line.text) || ends.test(line.text))) {
                spans.add(new Span(open.text, line.seconds - open.seconds));
                open = null;
            }
            open = starts.test(line.text) ? line : open;
        }
        return spans;
    }

    String console() {
        var console = new StringBuilder();
        lines.forEach(line -> console.append(line.text).append('\n'));
        return console.toString();
    }
}
