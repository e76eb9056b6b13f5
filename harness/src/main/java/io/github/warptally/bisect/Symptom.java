package io.github.warptally.bisect;

import io.github.warptally.compare.Change;
import io.github.warptally.compare.Check;
import io.github.warptally.compare.Judgement;
import io.github.warptally.compare.Report;
import io.github.warptally.compare.Row;
import io.github.warptally.project.Bisection.Mark;
import io.github.warptally.result.Key;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * The one regression that a bisection follows. Others may have come with other commits.
 *
 * @param check the time or the counter that got worse, and by how much from the good commit to the bad one
 * @param others the other benchmarks that got worse
 */
public record Symptom(Key key, Check check, List<Key> others) {
    public static Optional<Symptom> worstOf(Report ends) {
        List<Key> failing =
                ends.rows().stream().filter(Row::fails).map(Row::key).toList();
        return ends.rows().stream()
                .filter(Row::fails)
                .flatMap(row -> checks(row).stream()
                        .filter(Check::fails)
                        .map(check -> new Symptom(
                                row.key(),
                                check,
                                failing.stream()
                                        .filter(key -> !key.equals(row.key()))
                                        .toList())))
                .max(Comparator.comparingDouble(symptom -> Math.abs(shift(symptom.check))));
    }

    private static List<Check> checks(Row row) {
        Change change = row.change();
        return change == null ? List.of() : change.checks();
    }

    /** The logarithm of the ratio. Noise seldom moves the means and the best iterations alike, so both count. */
    private static double shift(Check check) {
        Judgement judgement = check.judgement();
        return judgement.hasStatistics()
                ? Math.log(judgement.meansRatio() * judgement.bestRatio()) / 2
                : Math.log(judgement.ratio());
    }

    /** JMH's options, with those that leave only this benchmark. */
    List<String> narrow(List<String> jmhOptions) {
        List<String> options = new ArrayList<>(jmhOptions);
        options.add("-e=^(?!" + Pattern.quote(key.benchmark()) + "$)");
        key.params().forEach((name, value) -> {
            // JMH would split a value at its commas, and run the user's own values beside this one.
            boolean given = jmhOptions.stream().anyMatch(word -> word.matches("(-p=?)?" + Pattern.quote(name) + "=.*"));
            if (!given && !value.contains(",") && !value.isEmpty()) {
                options.addAll(List.of("-p", name + "=" + value));
            }
        });
        return options;
    }

    /**
     * Takes a comparison with the good commit. A commit is slow if it is nearer to the bad one. Asking for proof would
     * mark each slow commit as fast whose forks happen to be noisy.
     */
    Mark mark(Report comparison) {
        return in(comparison)
                .filter(found -> found.judgement().hasStatistics() || !found.ofTime())
                .map(found -> {
                    // A count that starts at 0 has no ratio.
                    boolean slow = Double.isFinite(shift(check)) ? shift(found) / shift(check) >= 0.5 : found.fails();
                    return slow ? Mark.SLOW : Mark.FAST;
                })
                .orElse(Mark.UNTESTABLE);
    }

    /** Slow only with proof. */
    Mark confirm(Report comparison) {
        return in(comparison)
                .map(found -> found.fails() ? Mark.SLOW : Mark.FAST)
                .orElse(Mark.UNTESTABLE);
    }

    /** How the comparison's figure reads in a line of progress. */
    String figureIn(Report comparison) {
        return in(comparison).map(Symptom::figure).orElse("no result");
    }

    private Optional<Check> in(Report comparison) {
        return comparison.rows().stream()
                .filter(row -> row.key().equals(key))
                .flatMap(row -> checks(row).stream())
                .filter(found -> found.name().equals(check.name()))
                .findFirst();
    }

    private static String figure(Check check) {
        double ratio = check.judgement().ratio();
        return check.name()
                + (Double.isFinite(ratio) ? String.format(Locale.ROOT, " %+.1f %%", 100 * (ratio - 1)) : " up from 0");
    }

    public List<String> notes() {
        List<String> notes = new ArrayList<>(List.of("From the good commit to the bad one: " + this + "."));
        if (!others.isEmpty()) {
            notes.add("Also slower, perhaps since another commit: " + others.getFirst()
                    + (others.size() > 1 ? " and " + (others.size() - 1) + " more" : "")
                    + ". To follow one, name it after --.");
        }
        return notes;
    }

    @Override
    public String toString() {
        return key + ", " + figure(check);
    }
}
