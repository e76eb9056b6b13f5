package io.github.warptally.counter;

/** Which way a metric moves when a kernel gets better. */
public enum Direction {
    LOWER,
    HIGHER,
    NEITHER
}
