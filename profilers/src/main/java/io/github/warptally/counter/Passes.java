package io.github.warptally.counter;

import java.io.Serializable;
import java.util.List;
import java.util.Map;

/** Counting that disturbs the timing, and may take several iterations. It runs in the untimed JVM. */
public interface Passes extends CounterSource {
    /** What the host sends to that JVM. */
    interface Order extends Serializable {
        int passes();

        /** What the JVM needs from its start on. */
        Map<String, String> environment();

        /** Called before any of the benchmark's code. */
        Passes open();
    }

    /** All that the passes gave, with one value for each label. */
    record Harvest(List<Reading> readings, List<Gpu> gpus, List<String> sources) implements Serializable {}

    int WARM_UP = -1;

    /** The coming iteration is this pass, or {@link #WARM_UP}. */
    void select(int pass);

    /** Takes the tally of each pass, once it has its operations. */
    Harvest harvest(List<Tally> passes);
}
