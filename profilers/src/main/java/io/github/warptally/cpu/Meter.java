package io.github.warptally.cpu;

import io.github.warptally.metric.Event;
import io.github.warptally.metric.Reason;
import java.util.List;
import java.util.function.Function;

/** Counters that run from their opening to their closing. */
interface Meter extends AutoCloseable {
    /** Events that are counted together, how to open them, and why a lap may have no count. */
    record Group(List<Event> events, Function<Threads, Meter> opener, Reason whyNoCount) {}

    /** Writes each event's count since the last lap, or NaN where there is none. */
    void lap(double[] counts);

    @Override
    void close();
}
