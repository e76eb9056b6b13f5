package io.github.warptally.policy;

import java.util.Locale;

/** What can fail a benchmark, from the strictest to the most lenient. */
public enum FailOn {
    ANYTHING,
    /** Its gates and budgets, but not a change in its time. */
    COUNTERS,
    NOTHING;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
