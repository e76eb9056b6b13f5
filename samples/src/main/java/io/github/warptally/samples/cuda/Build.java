package io.github.warptally.samples.cuda;

/** How a kernel is compiled. The counts of the two differ, so a result names its build. */
public enum Build {
    OPTIMISED,
    DEBUG
}
