package io.github.warptally.compare;

import java.util.Locale;

/** What became of a benchmark. Reports list them in this order. */
public enum Verdict {
    REGRESSION,
    IMPROVEMENT,
    INCONCLUSIVE,
    SAME,
    ADDED,
    REMOVED;

    public boolean changed() {
        return this == REGRESSION || this == IMPROVEMENT;
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
