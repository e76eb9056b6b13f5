package io.github.warptally.nvidia.range;

import static java.util.Objects.requireNonNull;

import io.github.warptally.metric.Event;
import io.github.warptally.metric.Metric;
import io.github.warptally.metric.Selection;
import io.github.warptally.nvidia.cupti.ChipModel;
import java.lang.foreign.Arena;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;

/** Deals metrics into sets of counters, so that few passes are needed and each metric's counters stay together. */
public final class RangePlan {
    /**
     * Counters that CUPTI collects as one configuration. Starting one costs as much as six passes, so all metrics that need
     * several passes share a batch.
     */
    public record Batch(List<String> counters, int passes) {}

    /** What a bare name is tried with. */
    private static final List<String> ROLLUPS =
            List.of("", ".sum", ".pct", ".ratio", ".avg.pct_of_peak_sustained_elapsed");

    private final String chip;
    private final RangeEvents events;
    private final List<Batch> batches = new ArrayList<>();
    private final Map<Object, Integer> places = new HashMap<>();
    private final Map<String, String> resolved = new HashMap<>();

    public RangePlan(String chip, Selection selection) {
        this.chip = chip;
        events = new RangeEvents(chip);
        for (Metric metric : selection.metrics()) {
            place(metric, eventsOf(metric).stream().map(Event::name).toList());
        }
        for (String name : selection.events()) {
            resolve(chip, name).ifPresent(counter -> {
                resolved.put(name, counter);
                place(name, List.of(counter));
            });
        }
    }

    /** CUPTI's full name for what the user typed. Empty if the chip has none. */
    static Optional<String> resolve(String chip, String name) {
        return ROLLUPS.stream()
                .map(rollup -> name + rollup)
                .filter(full -> passes(chip, List.of(full)) > 0)
                .findFirst();
    }

    private void place(Object wanted, List<String> needed) {
        List<String> counters = new ArrayList<>(needed);
        if (needed.stream().anyMatch(RangeEvents::patchesCode)) {
            counters.add(RangeEvents.PATCHED_ANCHOR);
        }
        Batch own = alone(counters);
        if (counters.isEmpty() || own.passes == 0) {
            return;
        }
        for (int i = 0; i < batches.size(); i++) {
            Batch batch = batches.get(i);
            List<String> both = Stream.concat(batch.counters.stream(), counters.stream())
                    .distinct()
                    .toList();
            // A metric that one pass can count stays out of the long batch, which work that varies would spoil.
            int passes = (batch.passes == 1) == (own.passes == 1) ? passes(chip, both) : 0;
            if (passes == 1 || (passes > 1 && own.passes > 1)) {
                batches.set(i, new Batch(both, passes));
                places.put(wanted, i);
                return;
            }
        }
        places.put(wanted, batches.size());
        batches.add(own);
    }

    private Batch alone(List<String> counters) {
        List<String> anchored = Stream.concat(Stream.of(RangeEvents.ANCHOR), counters.stream())
                .distinct()
                .toList();
        return new Batch(anchored, passes(chip, anchored));
    }

    /** 0 if the chip lacks one of them. */
    private static int passes(String chip, List<String> counters) {
        try (var arena = Arena.ofConfined();
                var model = ChipModel.forRanges(chip)) {
            return model.configure(counters, arena)
                    .map(ChipModel.Configuration::passes)
                    .orElse(0);
        }
    }

    public List<Event> eventsOf(Metric metric) {
        return events.behind(metric);
    }

    public List<Batch> batches() {
        return batches;
    }

    /** The batch of a metric or of a name of the user's. Empty if the chip cannot count it. */
    public OptionalInt placeOf(Object wanted) {
        Integer place = places.get(wanted);
        return place == null ? OptionalInt.empty() : OptionalInt.of(place);
    }

    String counterOf(String name) {
        return requireNonNull(resolved.get(name));
    }
}
