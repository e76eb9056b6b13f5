package io.github.warptally.cause;

import static java.util.Objects.requireNonNull;

import io.github.warptally.compare.Report;
import io.github.warptally.compare.Row;
import io.github.warptally.compare.Verdict;
import io.github.warptally.result.Key;
import io.github.warptally.run.UntimedForks;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;

/** Looks for the cause of each changed row while there is time. Whatever goes wrong in it, the verdict stands. */
public final class CauseSearch {
    private CauseSearch() {}

    public static Report explain(Report report, UntimedForks forks, Duration limit, Consumer<String> progress)
            throws InterruptedException {
        List<Row> changed = report.rows().stream()
                .filter(row -> row.change() != null && row.verdict().changed())
                .sorted(Comparator.comparing((Row row) -> !row.fails())
                        .thenComparing(row -> row.verdict() != Verdict.REGRESSION))
                .toList();
        if (changed.isEmpty() || limit.isZero() || report.kind() != Report.Kind.COMPARISON) {
            return report;
        }
        progress.accept("Looking for the causes in untimed forks, for at most " + limit.toSeconds() + " s.");
        long deadline = System.nanoTime() + limit.toNanos();
        Map<Key, Diagnosis> found = new LinkedHashMap<>();
        List<String> failures = new ArrayList<>();
        int done = 0;
        try (var worker = Executors.newSingleThreadExecutor()) {
            try {
                for (; done < changed.size() && System.nanoTime() < deadline; done++) {
                    Row row = changed.get(done);
                    try {
                        worker.submit(new RowInspection(row, forks)::diagnose)
                                .get(deadline - System.nanoTime(), TimeUnit.NANOSECONDS)
                                .ifPresent(diagnosis -> found.put(row.key(), diagnosis));
                    } catch (ExecutionException e) {
                        failures.add(row.key().shortName() + ": " + reason(requireNonNull(e.getCause())));
                    } catch (TimeoutException e) {
                        break;
                    }
                }
            } finally {
                worker.shutdownNow();
            }
        }
        return report.withCauses(found).with(notes(failures, changed.size() - done, limit));
    }

    private static String reason(Throwable failure) {
        return failure instanceof RowInspection.Failure ? requireNonNull(failure.getMessage()) : failure.toString();
    }

    private static List<String> notes(List<String> failures, int left, Duration limit) {
        List<String> notes = new ArrayList<>();
        if (!failures.isEmpty()) {
            notes.add("No cause was found for " + failures.getFirst()
                    + (failures.size() > 1 ? " The search failed for " + (failures.size() - 1) + " more." : ""));
        }
        if (left > 0) {
            notes.add("The " + limit.toSeconds() + " s for finding causes ended with " + left
                    + " of the changed benchmarks left. --explain-time gives more.");
        }
        return notes;
    }
}
