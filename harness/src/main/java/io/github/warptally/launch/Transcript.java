package io.github.warptally.launch;

import io.github.warptally.host.Protocol.Reply;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a host printed and reported for one request. */
public final class Transcript {
    /** The nanoseconds are from its start to its end, fixtures included. */
    public record Iteration(double score, long nanos) {}

    private static final Pattern CAUSE = Pattern.compile("[\\w.$]+(Exception|Error)\\b.*|<forked VM failed.*");
    private static final String CAUSED_BY = "Caused by: ";
    private static final int LINES_WITH_THE_CAUSE = 500;
    private static final int LINES_OF_A_REFUSAL = 10;
    private static final int MOST_ITERATIONS = 10_000;

    final CompletableFuture<Reply> reply = new CompletableFuture<>();

    private final BoundedLog log = new BoundedLog();
    private final List<Iteration> iterations = new ArrayList<>();
    private @Nullable JitWatch jit;
    private boolean blankPending;

    /** A host starts a new line before each reply, which is no part of the log. */
    synchronized void printed(String line) {
        if (blankPending) {
            log.add("");
        }
        blankPending = line.isEmpty();
        if (!blankPending) {
            log.add(line);
        }
    }

    synchronized void replied(String[] words, Process host) {
        blankPending = false;
        Reply kind = Reply.valueOf(words[1]);
        if (kind != Reply.ITERATION) {
            reply.complete(kind);
        } else if (iterations.size() < MOST_ITERATIONS) {
            iterations.add(new Iteration(Double.parseDouble(words[2]), Long.parseLong(words[3])));
            // Only while the warm-up goes on, so that nothing runs beside a measurement.
            if (Boolean.parseBoolean(words[4])) {
                jit = jit == null ? new JitWatch(host) : jit;
                jit.read();
            }
        }
    }

    /** Waits for it. */
    public Reply reply() {
        return reply.join();
    }

    public synchronized List<String> lines() {
        return log.lines();
    }

    /** Those of warm-up forks and of the warm-up first. */
    public synchronized List<Iteration> iterations() {
        return List.copyOf(iterations);
    }

    /** The cores that the JIT kept busy late in the warm-up. */
    public synchronized double jitShare() {
        return jit == null ? 0 : jit.lateShare();
    }

    public String causeOfCrash() {
        List<String> trace = last(lines(), LINES_WITH_THE_CAUSE).stream()
                .dropWhile(CAUSE.asMatchPredicate().negate())
                .takeWhile(line -> !line.isEmpty())
                .toList();
        if (trace.isEmpty()) {
            return reply() == Reply.DONE ? "it gave no result" : "JMH's own JVM ended";
        }
        // A wrapper such as ExceptionInInitializerError often has no message.
        return trace.reversed().stream()
                .filter(line -> line.startsWith(CAUSED_BY))
                .findFirst()
                .map(root -> trace.getFirst() + ", from " + root.substring(CAUSED_BY.length()))
                .orElse(trace.getFirst());
    }

    /** The last that was printed, without JMH's headers, warnings and stack traces. */
    public List<String> refusal() {
        return last(
                lines().stream()
                        .filter(line -> !line.isBlank()
                                && !line.startsWith("WARNING: ")
                                && !line.startsWith("#")
                                && !line.startsWith("\t"))
                        .toList(),
                LINES_OF_A_REFUSAL);
    }

    private static List<String> last(List<String> lines, int count) {
        return lines.subList(Math.max(0, lines.size() - count), lines.size());
    }
}
