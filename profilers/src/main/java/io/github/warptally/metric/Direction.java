package io.github.warptally.metric;

/** Which way a metric moves when a kernel gets better. */
public enum Direction {
    LOWER,
    HIGHER,
    NEITHER
}
