package io.github.warptally.history;

import io.github.warptally.compare.Steps;
import io.github.warptally.result.InputException;
import io.github.warptally.result.KeyIndex;
import io.github.warptally.result.Run;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/**
 * What every format of a history is written from.
 *
 * @param runs their names, oldest first
 * @param problems why runs are gaps
 */
public record History(List<String> runs, List<Timeline> timelines, List<String> notes, List<String> problems) {
    /** So that a fault in every one of a thousand runs does not bury the report. */
    private static final int MOST_NOTES = 10;
    /** Enough to keep the processors busy, and few enough to fit in memory. */
    private static final int READ_AHEAD = 4;

    /** Takes a folder of runs, or several runs. A step must be proven to exceed the margin. */
    public static History read(List<Path> paths, double margin) throws IOException {
        List<String> notes = new ArrayList<>();
        List<PastRun> runs = PastRun.of(paths, notes::add);
        List<String> runNotes = new ArrayList<>();
        List<String> problems = new ArrayList<>();
        var suite = new Suite(runs.size());
        Deque<CompletableFuture<Run>> reading = new ArrayDeque<>();
        for (int run = runs.size() - 1; run >= 0; run--) {
            while (reading.size() < Math.min(READ_AHEAD, run + 1)) {
                PastRun next = runs.get(run - reading.size());
                reading.add(CompletableFuture.supplyAsync(() -> read(next), Thread::startVirtualThread));
            }
            String name = runs.get(run).name();
            try {
                Run read = joined(reading.remove());
                suite.add(run, read.measurements());
                runNotes.addAll(read.interruptions());
                runNotes.addAll(read.notes());
                read.crashed().forEach(benchmark -> runNotes.add(benchmark + " crashed in " + name + "."));
            } catch (InputException e) {
                problems.add("The run " + name + " is left out. " + e.getMessage());
            }
        }
        List<Timeline> timelines = suite.timelines(margin);
        if (timelines.isEmpty()) {
            throw new InputException("No run could be read.\n" + String.join("\n", abridged(problems)));
        }
        if (runs.size() - problems.size() < 2 * Steps.SHORTEST_LEVEL) {
            notes.add("A step needs " + Steps.SHORTEST_LEVEL + " runs on each side, so only exact counters were judged."
                    + " For two runs, use compare.");
        }
        notes.addAll(abridged(runNotes));
        return new History(runs.stream().map(PastRun::name).toList(), timelines, notes, abridged(problems));
    }

    private static Run read(PastRun past) {
        Run run = Run.read(past.sources());
        KeyIndex.ofDistinct(run.measurements());
        return run;
    }

    private static Run joined(CompletableFuture<Run> reading) {
        try {
            return reading.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof InputException cause ? cause : e;
        }
    }

    private static List<String> abridged(List<String> messages) {
        if (messages.size() <= MOST_NOTES) {
            return messages;
        }
        List<String> first = new ArrayList<>(messages.subList(0, MOST_NOTES));
        first.add("And " + (messages.size() - MOST_NOTES) + " more on older runs.");
        return first;
    }
}
