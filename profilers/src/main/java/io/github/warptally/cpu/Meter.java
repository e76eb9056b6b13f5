package io.github.warptally.cpu;

import io.github.warptally.metric.Event;
import java.util.List;
import java.util.function.Supplier;

/** Counters that run from their opening to their closing. */
interface Meter extends AutoCloseable {
    /** Events that are counted together, and how to open them for the calling thread. */
    record Group(List<Event> events, Supplier<Meter> opener) {}

    /** Writes each event's count since the last lap, or NaN where the hardware had no counter free for it. */
    void lap(double[] counts);

    @Override
    void close();
}
