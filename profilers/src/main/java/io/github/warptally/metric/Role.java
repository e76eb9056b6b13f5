package io.github.warptally.metric;

/** What a metric can say about a change in a benchmark's time. */
public enum Role {
    /** A count of work that is the same in every run of the same code, so one fork settles it. */
    EXACT,
    /** It can explain a change. */
    CAUSE,
    /** It moves with the time, whatever changed that. */
    EFFECT
}
