package io.github.warptally.counting;

import io.github.warptally.metric.Tally;

/** The counters of one worker, which calls each method on its own thread. */
public interface Stopwatch {
    /** Just before the measured loop. */
    void begin();

    /** After a per-invocation fixture, and before the operation. */
    void resume();

    /** After the operation, and before a per-invocation fixture. */
    void pause();

    /** Just after the measured loop. */
    Tally end();
}
