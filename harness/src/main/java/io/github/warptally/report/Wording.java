package io.github.warptally.report;

import static java.util.Objects.requireNonNull;

import io.github.warptally.compare.Change;
import io.github.warptally.compare.Judgement;
import io.github.warptally.compare.Report;
import io.github.warptally.compare.Row;
import io.github.warptally.compare.Verdict;
import io.github.warptally.result.Key;
import io.github.warptally.result.Measurement;
import io.github.warptally.result.Series;
import io.github.warptally.stats.Digits;
import io.github.warptally.stats.Interval;
import java.util.Objects;
import java.util.Optional;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The words and figures that text, Markdown and HTML share. */
final class Wording {
    /** Far beyond any real use, and it keeps one parameter from filling a page. */
    private static final int LONGEST_NAME = 300;

    private final Report report;
    private final Names names;

    Wording(Report report) {
        this.report = report;
        names = new Names(report.rows().stream()
                .map(row -> row.standing() == null ? row.key() : row.standing().group())
                .toList());
    }

    String headline() {
        int rows = report.rows().size();
        if (report.outcome() == Report.Outcome.NO_VERDICT) {
            return "No verdict";
        }
        return switch (report.kind()) {
            case RUN -> several(rows, "benchmark");
            case RANKING -> several(rows, "variant") + ", fastest first";
            case COMPARISON -> {
                long regressions = report.count(Verdict.REGRESSION);
                String of = " in "
                        + several(rows - report.count(Verdict.ADDED) - report.count(Verdict.REMOVED), "benchmark");
                yield regressions > 0
                        ? "Failed: " + several(regressions, "regression") + of
                        : "Passed: no regression" + of;
            }
        };
    }

    /** As in "1 regression, 18 same". Only a comparison has one. */
    String tally() {
        var tally = new StringJoiner(", ");
        for (Verdict verdict : Verdict.values()) {
            long count = report.kind() == Report.Kind.COMPARISON ? report.count(verdict) : 0;
            if (count > 0) {
                tally.add(verdict.changed() ? several(count, verdict.label()) : count + " " + verdict.label());
            }
        }
        return tally.toString();
    }

    static String several(long count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s");
    }

    String name(Key key) {
        return names.of(key);
    }

    static String clip(String text) {
        return text.codePointCount(0, text.length()) <= LONGEST_NAME
                ? text
                : text.substring(0, text.offsetByCodePoints(0, LONGEST_NAME)) + "...";
    }

    /** A side's score, in the same unit as the other side's unless they are far apart. */
    static String score(Row row, @Nullable Measurement side) {
        if (side == null) {
            return "";
        }
        Series reference = Objects.requireNonNullElse(row.base(), side).score();
        Series series = side.score().in(reference.unit()).orElseThrow();
        return Scale.of(Math.abs(Math.log10(series.score() / reference.score())) > 1 ? series : reference)
                .text(series.score(), series);
    }

    static String value(Series series) {
        return Scale.of(series).text(series.score(), series);
    }

    static String interval(Series series) {
        Scale scale = Scale.of(series);
        return series.interval()
                .map(interval -> scale.number(interval.low()) + " to " + scale.number(interval.high()))
                .orElse("");
    }

    static String forks(Series series) {
        return series.raw() ? Integer.toString(series.forks().count()) : "";
    }

    static String change(Row row) {
        if (row.change() == null
                || isBaseline(row)
                || Double.isNaN(row.change().time().ratio())) {
            return "";
        }
        boolean rough = row.latest().score().approximate()
                || requireNonNull(row.base()).score().approximate();
        return (rough ? "~" : "") + Digits.change(row.change().time().ratio());
    }

    static String interval(Row row) {
        return row.change() == null || isBaseline(row)
                ? ""
                : interval(row.change().time());
    }

    static String interval(Judgement judgement) {
        Interval interval = judgement.interval();
        if (interval == null) {
            return "";
        }
        String high = Double.isInfinite(interval.high()) ? "any" : Digits.change(interval.high());
        return (Double.isInfinite(interval.low()) ? "" : Digits.change(interval.low()) + " to " + high)
                + (judgement.basis() == Judgement.Basis.BEST ? "*" : "");
    }

    /** What the star after an interval means, if there is one. */
    Optional<String> footnote() {
        return report.rows().stream()
                        .anyMatch(row ->
                                row.change() != null && row.change().time().basis() == Judgement.Basis.BEST)
                ? Optional.of("* Of each fork's fastest iteration, which decided. The means moved the same way.")
                : Optional.empty();
    }

    String verdict(Row row) {
        if (report.kind() != Report.Kind.RANKING) {
            return row.verdict().label();
        }
        return switch (row.verdict()) {
            case REGRESSION -> "slower";
            case IMPROVEMENT -> "faster";
            default -> isBaseline(row) ? "baseline" : row.verdict().label();
        };
    }

    /** Why it changed, or what it would take to know. */
    static String why(Row row) {
        Change change = row.change();
        if (change == null) {
            return "";
        }
        Judgement time = change.time();
        String advice = time.unjudged()
                ? "unjudged"
                : switch (time.forksNeeded()) {
                    case 0 -> "";
                    case Judgement.TOO_MANY_FORKS -> "too noisy for 100 forks to settle";
                    default -> "about " + time.forksNeeded() + " forks would settle it";
                };
        return advice + (advice.isEmpty() || change.explanation().isEmpty() ? "" : "; ") + change.explanation();
    }

    /** As in "+38 % time: DRAM reads 4.0x, same instructions". */
    static String summary(Row row) {
        String change = change(row);
        String why = why(row);
        return change.isEmpty() ? why : change + " time" + (why.isEmpty() ? "" : ": " + why);
    }

    private static boolean isBaseline(Row row) {
        return row.standing() != null && row.standing().baseline();
    }
}
