package io.github.warptally.relay.protocol;

/** Why a window may not hold the benchmark's work alone. */
public enum WindowFault {
    NONE,
    LATE_THREAD,
    INTERRUPTED
}
