package io.github.warptally.metric;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** What the user asked to see: our metrics, and a library's events by their own names. */
public record Selection(Set<Metric> metrics, List<String> events) implements Serializable {
    public static final Selection NOTHING = new Selection(Set.of(), List.of());

    /** JMH writes labels into its JSON and CSV unescaped, and rewrites some of these. */
    private static final Pattern UNSAFE_IN_LABEL = Pattern.compile("[^\\w.:=/#@+-]");

    public List<Reading> readings(Tally tally) {
        List<Reading> readings = new ArrayList<>();
        for (Metric metric : metrics) {
            readings.add(new Reading(metric.label(), metric.unit(), tally.figure(metric)));
        }
        for (String event : events) {
            readings.add(new Reading(UNSAFE_IN_LABEL.matcher(event).replaceAll("_"), Unit.COUNT, tally.figure(event)));
        }
        return readings;
    }
}
