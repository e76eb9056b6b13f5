package io.github.warptally.papi;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import io.github.warptally.bindings.papi.PapiH;
import io.github.warptally.metric.CounterException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.List;

/** Events of one component that are counted together. It belongs to the thread that made it. */
public final class EventSet implements AutoCloseable {
    private static final int MOST_EVENTS = 512;

    private final Arena arena = Arena.ofAuto();
    private final MemorySegment handle = arena.allocateFrom(JAVA_INT, PapiH.PAPI_NULL());
    private final MemorySegment values = arena.allocate(JAVA_LONG, MOST_EVENTS);
    private int size;
    private boolean running;

    private EventSet() {
        Papi.check(PapiH.PAPI_create_eventset(handle), "PAPI_create_eventset");
    }

    /** Throws unless PAPI takes all of them. */
    public static EventSet of(List<String> events) {
        var set = new EventSet();
        try {
            events.forEach(set::add);
            return set;
        } catch (CounterException e) {
            set.close();
            throw e;
        }
    }

    private void add(String event) {
        if (size == MOST_EVENTS) {
            throw new CounterException("No more than " + MOST_EVENTS + " events are counted at once.");
        }
        int status = PapiH.PAPI_add_named_event(id(), arena.allocateFrom(event));
        if (status != PapiH.PAPI_OK()) {
            throw new CounterException(
                    "PAPI cannot count " + event + " here (" + Papi.describe(status, "PAPI_add_named_event") + ").");
        }
        size++;
    }

    public int component() {
        return PapiH.PAPI_get_eventset_component(id());
    }

    /** Counts another thread, of any process, in place of this one. */
    public void attach(int thread) {
        Papi.check(PapiH.PAPI_attach(id(), thread), "PAPI_attach");
    }

    public void start() {
        Papi.check(PapiH.PAPI_start(id()), "PAPI_start");
        running = true;
    }

    /** Fetches the counts since the start for {@link #value}. */
    public void read() {
        Papi.check(PapiH.PAPI_read(id(), values), "PAPI_read");
    }

    public void stop() {
        running = false;
        Papi.check(PapiH.PAPI_stop(id(), values), "PAPI_stop");
    }

    public long value(int event) {
        return values.getAtIndex(JAVA_LONG, event);
    }

    private int id() {
        return handle.get(JAVA_INT, 0);
    }

    /** Its counts are no longer wanted, so neither is a failure to let go. */
    @Override
    public void close() {
        if (running) {
            running = false;
            PapiH.PAPI_stop(id(), values);
        }
        PapiH.PAPI_cleanup_eventset(id());
        PapiH.PAPI_destroy_eventset(handle);
    }
}
