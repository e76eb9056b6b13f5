package io.github.warptally.cpu;

import io.github.warptally.metric.Tally;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One plan's meters on a fork, for whichever threads each iteration has. */
final class ForkMeters implements AutoCloseable {
    private final Map<Threads, MeterSet> open = new HashMap<>();

    /** Keeps what is open already, so that a meter goes on following the threads that were started under it. */
    void select(List<Meter.Group> groups, List<Threads> threads) {
        open.entrySet().removeIf(entry -> {
            boolean stale =
                    !threads.contains(entry.getKey()) || !entry.getValue().counts(groups);
            if (stale) {
                entry.getValue().close();
            }
            return stale;
        });
        threads.forEach(some -> open.computeIfAbsent(some, _ -> new MeterSet(groups, some)));
    }

    void start() {
        open.values().forEach(MeterSet::clear);
        open.values().forEach(MeterSet::resume);
    }

    Tally stop() {
        open.values().forEach(MeterSet::pause);
        var tally = new Tally();
        open.values().forEach(meters -> meters.addTo(tally));
        return tally;
    }

    @Override
    public void close() {
        select(List.of(), List.of());
    }
}
