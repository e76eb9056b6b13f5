package io.github.warptally.history;

/**
 * A change from one level to the next. Runs are given by their positions in the history.
 *
 * @param run the first at the new level
 * @param previous the last at the old one, which is not the run before where some lack the figure
 * @param before the median of the old level, as {@code after} is of the new one
 */
public record Step(int run, int previous, double before, double after) {}
