package io.github.warptally.report.wording;

import io.github.warptally.compare.Cause;
import io.github.warptally.compare.Change;
import io.github.warptally.compare.Doubt;
import io.github.warptally.compare.Judgement;
import io.github.warptally.compare.Row;
import io.github.warptally.compare.Ruling;
import io.github.warptally.compare.Spending;
import io.github.warptally.policy.Acceptance;
import io.github.warptally.policy.Percent;
import io.github.warptally.result.Series;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Words why a row changed and what the rules made of it, or what it would take to know. */
final class Why {
    private Why() {}

    static String of(Row row) {
        List<String> parts = new ArrayList<>();
        Cause cause = row.cause();
        if (cause != null) {
            parts.add(cause.sentence().replaceFirst("\\.$", ""));
        }
        Ruling ruling = row.ruling();
        ruling.spendings().forEach(spending -> parts.add(overspent(spending)));
        Doubt doubt = ruling.doubt();
        Change change = row.change();
        if (doubt != null) {
            parts.add(doubt.brief());
        }
        if (change != null) {
            parts.add(advice(change.time(), doubt));
            parts.add(change.explanation());
        }
        Acceptance acceptance = ruling.acceptance();
        if (acceptance != null) {
            parts.add(
                    ruling.status() == Ruling.Status.ACCEPTED
                            ? "accepted: " + acceptance.reason()
                            : "accepted only up to " + Percent.text(acceptance.upTo()));
        }
        parts.removeIf(String::isEmpty);
        return String.join("; ", parts);
    }

    private static String overspent(Spending spending) {
        Series series = spending.series();
        return series == null || spending.state() == Spending.State.WITHIN || spending.state() == Spending.State.UNKNOWN
                ? ""
                : spending.name() + " is " + Scale.of(series).text(series.typical(), series) + ", against a budget of "
                        + spending.budget().text();
    }

    private static String advice(Judgement time, @Nullable Doubt doubt) {
        if (time.unjudged()) {
            return doubt == null ? Doubt.NO_STATISTICS.brief() : "";
        }
        return switch (time.forksNeeded()) {
            case 0 -> "";
            case Judgement.TOO_MANY_FORKS -> "too noisy for 100 forks to settle";
            default -> "about " + time.forksNeeded() + " forks would settle it";
        };
    }
}
