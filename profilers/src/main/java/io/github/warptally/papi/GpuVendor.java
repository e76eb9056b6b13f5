package io.github.warptally.papi;

import io.github.warptally.metric.Event;
import io.github.warptally.metric.Gpu;
import io.github.warptally.metric.Reason;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What is particular to one vendor's GPUs when PAPI counts them. */
public interface GpuVendor extends Serializable {
    /** The vendor's runtime in the benchmark's JVM. */
    interface Link {
        /** Called by each worker on its own thread, at both edges of the window. */
        void noteWorker();

        /** Waits for the workers' GPU work, and makes this thread fit to call PAPI. Returns the devices to count. */
        List<Gpu> settle();

        /** Why the counts since the last call are not the benchmark's alone. */
        Optional<Reason> objection();
    }

    /** PAPI's components for it, best first. */
    List<String> components();

    /** The events that give our metrics, in sets that each fit one pass. A ratio has both its parts in one set. */
    List<List<Event>> passes();

    /** As PAPI spells it. */
    String spell(String component, String event, int device);

    /** The variables with which the component finds the vendor's libraries, where the user has not set them. */
    Map<String, String> environment();

    /** The devices whose events the component must be given before the benchmark starts the vendor's runtime. */
    List<Integer> earlyDevices();

    /** The known causes of counters that all read zero. */
    String whyZero();

    Link runtime();
}
