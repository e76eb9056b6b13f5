package io.github.warptally.counting;

import io.github.warptally.metric.Selection;
import java.io.Serializable;
import java.time.Duration;
import java.util.Map;

/** What the recorder sends to an untimed JVM to have it count in {@link Passes}. */
public interface UntimedProfiling extends Serializable {
    /** What it is to give, so that a failure can be told of each. */
    Selection selection();

    /** What the JVM needs from its start on. */
    default Map<String, String> environment() {
        return Map.of();
    }

    /** Long enough for the edges of a pass not to matter. */
    default Duration passLength() {
        return Duration.ofMillis(20);
    }

    /** Called before any of the benchmark's code. */
    Passes open();
}
