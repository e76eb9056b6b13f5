package io.github.warptally.bisect;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import io.github.warptally.bisect.Comparer.Step;
import io.github.warptally.compare.Report;
import io.github.warptally.project.Bisection;
import io.github.warptally.project.Bisection.Mark;
import io.github.warptally.project.Commit;
import io.github.warptally.result.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Marks each commit by a comparison with the good one. A journal keeps the marks, so that resuming rebuilds few. */
public final class MeasuredTrials implements Bisection.Trials {
    private final Comparer comparer;
    private final Commit good;
    private final Symptom symptom;
    private final List<String> jmhOptions;
    private final Path journal;
    private final Consumer<String> messages;
    /** The newest of each mark, which the confirmation will need built. */
    private final Map<Mark, Commit> bounds = new EnumMap<>(Mark.class);

    private @Nullable Report confirmation;

    /** The journal must be this search's own. */
    public MeasuredTrials(
            Comparer comparer,
            Commit good,
            Commit bad,
            Symptom symptom,
            List<String> jmhOptions,
            Path journal,
            Consumer<String> messages) {
        this.comparer = comparer;
        this.good = good;
        this.symptom = symptom;
        this.jmhOptions = symptom.narrow(jmhOptions);
        this.journal = journal;
        this.messages = messages;
        bounds.put(Mark.SLOW, bad);
    }

    @Override
    public Mark mark(Commit commit, int attempt, int suspects) throws IOException, InterruptedException {
        List<String> earlier = Files.exists(journal) ? Files.readAllLines(journal) : List.of();
        for (Mark mark : List.of(Mark.FAST, Mark.SLOW)) {
            if (earlier.contains(entry(commit, attempt, mark))) {
                messages.accept(commit + " is " + word(mark) + ", as an earlier run found.");
                return mark;
            }
        }
        messages.accept(suspects + " commits are left. Trying " + commit + ".");
        Report comparison = compare(good, commit, Step.MARK, attempt).orElse(null);
        Mark mark = comparison == null ? Mark.UNTESTABLE : symptom.mark(comparison);
        if (comparison == null || mark == Mark.UNTESTABLE) {
            // It is not kept in the journal, since a build can fail for a passing reason.
            messages.accept(commit + " is passed over, since the benchmark gave no result there.");
        } else {
            messages.accept(commit + " is " + word(mark) + ": " + symptom.figureIn(comparison) + ".");
            Files.writeString(journal, entry(commit, attempt, mark) + "\n", CREATE, APPEND);
            bounds.put(mark, commit);
        }
        List<Commit> needed = new ArrayList<>(bounds.values());
        needed.add(good);
        comparer.keepOnly(needed);
        return mark;
    }

    @Override
    public Mark confirm(Commit before, Commit suspect, int attempt) throws IOException, InterruptedException {
        messages.accept("Confirming " + suspect + " against " + before + ".");
        confirmation = compare(before, suspect, Step.CONFIRM, attempt).orElse(null);
        return confirmation == null ? Mark.UNTESTABLE : symptom.confirm(confirmation);
    }

    public Optional<Report> lastConfirmation() {
        return Optional.ofNullable(confirmation);
    }

    private Optional<Report> compare(Commit base, Commit head, Step step, int attempt)
            throws IOException, InterruptedException {
        try {
            Report comparison = comparer.compare(base, head, jmhOptions, step, attempt);
            comparison.problems().forEach(messages);
            return Optional.of(comparison);
        } catch (InputException e) {
            String.valueOf(e.getMessage()).lines().findFirst().ifPresent(messages);
            return Optional.empty();
        }
    }

    private static String entry(Commit commit, int attempt, Mark mark) {
        return commit.hash() + " " + attempt + " " + word(mark);
    }

    private static String word(Mark mark) {
        return mark.name().toLowerCase(Locale.ROOT);
    }
}
