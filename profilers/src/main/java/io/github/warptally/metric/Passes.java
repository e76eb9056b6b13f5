package io.github.warptally.metric;

import java.io.Serializable;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** Counting that disturbs the timing, and may take several iterations. It runs in the untimed JVM. */
public interface Passes extends CounterSource {
    /** What the host sends to that JVM. */
    interface Order extends Serializable {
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

    /**
     * All that the passes gave, with one value for each label.
     *
     * @param notes remarks for the console and the reports
     * @param lines a table for the console
     * @param details fields for the side file, made of maps, lists, numbers and texts
     */
    record Harvest(
            List<Reading> readings,
            List<Gpu> gpus,
            List<String> sources,
            List<String> notes,
            List<String> lines,
            Map<String, ?> details)
            implements Serializable {
        public Harvest(List<Reading> readings, List<Gpu> gpus, List<String> sources, List<String> notes) {
            this(readings, gpus, sources, notes, List.of(), Map.of());
        }
    }

    int WARM_UP = -1;

    int count();

    /** The coming iteration is this pass, or {@link #WARM_UP}. */
    void select(int pass);

    /** Takes the tally of each pass, once it has its operations. */
    Harvest harvest(List<Tally> passes);
}
