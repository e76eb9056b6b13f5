package io.github.warptally.recorder.options;

/** How much time the further sets of GPU counters may take. */
public enum DiagnosisEffort {
    NONE,
    /** No more than goes unnoticed, and none under {@code ab}. */
    CHEAP,
    FULL
}
