package io.github.warptally.metric;

import java.io.Serializable;
import java.util.List;
import java.util.Locale;

/**
 * Something that can be asked for by name.
 *
 * @param option where it is asked for, as in "cpu-counters:events"
 * @param obstacle why it cannot be counted here, or empty
 */
public record Offer(String name, String unit, String description, String option, String obstacle)
        implements Serializable {
    public static Offer of(Metric metric, String option, String obstacle) {
        return new Offer(metric.label(), metric.unit().symbol(), metric.meaning(), option, obstacle);
    }

    /** Whether each of the words is in its name or description. They are in lower case. */
    public boolean matches(List<String> words) {
        String text = (name + " " + description).toLowerCase(Locale.ROOT);
        return words.stream().allMatch(text::contains);
    }
}
