package io.github.warptally.recorder;

import io.github.warptally.counting.ExternalCounters;
import java.io.Serializable;

/** A call of one vendor's counters, which may be in another process. */
interface CounterCall<T extends Serializable> extends Serializable {
    T on(ExternalCounters counters);
}
