package io.github.warptally.report.wording;

import static java.util.Objects.requireNonNull;

import io.github.warptally.compare.Judgement;
import io.github.warptally.compare.Report;
import io.github.warptally.compare.Row;
import io.github.warptally.compare.Verdict;
import io.github.warptally.result.Key;
import io.github.warptally.result.Measurement;
import io.github.warptally.result.Series;
import io.github.warptally.stats.Digits;
import io.github.warptally.stats.Interval;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The words and figures that text, Markdown and HTML share. */
public final class Wording {
    /** Far beyond any real use, and it keeps one parameter from filling a page. */
    private static final int LONGEST_NAME = 300;

    private final Report report;
    private final Names names;
    /** The methods that have both an added and a removed row. */
    private final Set<String> reshaped;

    public Wording(Report report) {
        this.report = report;
        names = new Names(report.rows().stream()
                .map(row -> row.standing() == null ? row.key() : row.standing().group())
                .toList());
        reshaped = new HashSet<>(methods(Verdict.REMOVED));
        reshaped.retainAll(methods(Verdict.ADDED));
    }

    private Set<String> methods(Verdict verdict) {
        return report.rows().stream()
                .filter(row -> row.verdict() == verdict)
                .map(row -> row.key().benchmark())
                .collect(Collectors.toSet());
    }

    /** Whether it could not be compared since its parameters, its mode or its threads changed. */
    public boolean reshaped(Row row) {
        return row.change() == null && reshaped.contains(row.key().benchmark());
    }

    public String headline() {
        return Headline.of(report);
    }

    /** The commits, the JVM, the GPU and the forks, as far as they are known. */
    public String provenance() {
        return Provenance.of(report);
    }

    /** As in "1 regression, 18 same". Only a comparison has one. */
    public String tally() {
        Map<String, Long> counts = report.rows().stream()
                .filter(_ -> report.kind() == Report.Kind.COMPARISON)
                .collect(Collectors.groupingBy(this::verdict, LinkedHashMap::new, Collectors.counting()));
        var tally = new StringJoiner(", ");
        counts.forEach((label, count) -> tally.add(
                label.equals(Verdict.REGRESSION.label()) || label.equals(Verdict.IMPROVEMENT.label())
                        ? several(count, label)
                        : count + " " + label));
        return tally.toString();
    }

    public static String several(long count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s");
    }

    public String name(Key key) {
        return names.of(key);
    }

    public static String clip(String text) {
        return text.codePointCount(0, text.length()) <= LONGEST_NAME
                ? text
                : text.substring(0, text.offsetByCodePoints(0, LONGEST_NAME)) + "...";
    }

    /** A side's score, in the same unit as the other side's unless they are far apart. A ranking is read down its column. */
    public static String score(Row row, @Nullable Measurement side) {
        if (side == null) {
            return "";
        }
        Series reference = row.timeOf(Objects.requireNonNullElse(row.base(), side));
        Series series = row.timeOf(side).in(reference.unit()).orElseThrow();
        boolean near = Math.abs(Math.log10(series.score() / reference.score())) <= (row.standing() == null ? 1 : 4);
        return Scale.of(near ? reference : series).text(series.score(), series);
    }

    public static String value(Series series) {
        return Scale.of(series).text(series.score(), series);
    }

    public static String interval(Series series) {
        Scale scale = Scale.of(series);
        return series.interval()
                .map(interval -> scale.number(interval.low()) + " to " + scale.number(interval.high()))
                .orElse("");
    }

    public static String forks(Series series) {
        return series.raw() ? Integer.toString(series.forks().count()) : "";
    }

    public static String change(Row row) {
        if (row.change() == null
                || isBaseline(row)
                || Double.isNaN(row.change().time().ratio())) {
            return "";
        }
        boolean rough = row.timeOf(row.latest()).approximate()
                || row.timeOf(requireNonNull(row.base())).approximate();
        return (rough ? "~" : "") + Digits.change(row.change().time().ratio());
    }

    public static String interval(Row row) {
        return row.change() == null || isBaseline(row)
                ? ""
                : interval(row.change().time());
    }

    public static String interval(Judgement judgement) {
        Interval interval = judgement.interval();
        if (interval == null) {
            return "";
        }
        String high = Double.isInfinite(interval.high()) ? "any" : Digits.change(interval.high());
        return (Double.isInfinite(interval.low()) ? "" : Digits.change(interval.low()) + " to " + high)
                + (judgement.basis() == Judgement.Basis.BEST ? "*" : "");
    }

    /** What the star after an interval means, if there is one. */
    public Optional<String> footnote() {
        return report.rows().stream()
                        .anyMatch(row ->
                                row.change() != null && row.change().time().basis() == Judgement.Basis.BEST)
                ? Optional.of(
                        "* Decided by each fork's fastest iteration. The interval is theirs, widened to hold the scores' change.")
                : Optional.empty();
    }

    public String verdict(Row row) {
        if (report.kind() != Report.Kind.RANKING) {
            return switch (row.ruling().status()) {
                case UNDECIDED -> "undecided";
                case ACCEPTED -> "accepted";
                case REPORTED -> "reported";
                case FAILS, PASSES -> row.verdict().label();
            };
        }
        return switch (row.verdict()) {
            case REGRESSION -> "slower";
            case IMPROVEMENT -> "faster";
            default -> isBaseline(row) ? "baseline" : row.verdict().label();
        };
    }

    /** Why it changed, or what it would take to know. */
    public static String why(Row row) {
        return Why.of(row);
    }

    /** As in "Against padded, +25 % time: bank conflicts 30x". Empty where that would be the baseline. */
    public static String nextBetter(Row row) {
        Row.Rival rival = row.standing() == null ? null : row.standing().nextBetter();
        if (rival == null || Double.isNaN(rival.change().time().ratio())) {
            return "";
        }
        String why = rival.change().explanation();
        return "Against " + clip(rival.variant()) + ", "
                + Digits.change(rival.change().time().ratio()) + " time" + (why.isEmpty() ? "" : ": " + why);
    }

    /** As in "+38 % time: DRAM reads 4.0x, same instructions". */
    public static String summary(Row row) {
        String change = change(row);
        String why = why(row);
        return change.isEmpty() ? why : change + " time" + (why.isEmpty() ? "" : ": " + why);
    }

    private static boolean isBaseline(Row row) {
        return row.standing() != null && row.standing().baseline();
    }
}
