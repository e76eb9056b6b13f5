package io.github.warptally.metric;

import java.time.Duration;

/** Counters that can be read around the measured loop of an iteration. */
public interface CounterSource {
    /** Called by each worker on its own thread, before {@link #start} and again before {@link #stop}. */
    void noteWorker();

    /** Starts counting once the work of the fixtures is done, waiting for that no longer than {@code patience}. */
    void start(Duration patience);

    /** Stops counting once the work that was issued between the two {@link System#nanoTime} values is done. */
    Tally stop(long startNanos, long endNanos);
}
