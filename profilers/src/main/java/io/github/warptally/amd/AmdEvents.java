package io.github.warptally.amd;

import static io.github.warptally.metric.Quantity.DRAM_READ_BYTES;
import static io.github.warptally.metric.Quantity.DRAM_WRITE_BYTES;
import static io.github.warptally.metric.Quantity.INSTRUCTIONS;
import static io.github.warptally.metric.Quantity.L2_HITS;
import static io.github.warptally.metric.Quantity.L2_LOOKUPS;
import static io.github.warptally.metric.Quantity.WARPS;

import io.github.warptally.metric.Event;
import java.util.List;

/**
 * The AMD counters that mean what one of our quantities means, by the definitions that AMD publishes with
 * rocprofiler-sdk. Reads and writes take three or four of the L2 block's four counters, so each has its own pass.
 */
final class AmdEvents {
    private static final Event WAVES = Event.of("SQ_WAVES", WARPS);
    private static final List<Event> READS =
            List.of(Event.of("FETCH_SIZE", DRAM_READ_BYTES).times(1024));
    private static final List<Event> WRITES =
            List.of(Event.of("WRITE_SIZE", DRAM_WRITE_BYTES).times(1024));

    private AmdEvents() {}

    static List<List<Event>> of(String architecture) {
        String cache = architecture.startsWith("gfx9") ? "TCC" : "GL2C";
        // The others count instructions only by kind, and the kinds that they offer do not add up to all.
        boolean countsAll = architecture.matches("gfx9(0a|[45].)");
        return List.of(
                countsAll ? List.of(WAVES, Event.of("SQ_INSTS", INSTRUCTIONS)) : List.of(WAVES),
                READS,
                WRITES,
                List.of(Event.of(cache + "_HIT_sum", L2_HITS, L2_LOOKUPS), Event.of(cache + "_MISS_sum", L2_LOOKUPS)));
    }
}
