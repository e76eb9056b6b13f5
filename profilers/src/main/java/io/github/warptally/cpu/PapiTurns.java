package io.github.warptally.cpu;

import io.github.warptally.metric.CounterException;
import io.github.warptally.metric.Event;
import io.github.warptally.metric.Obstacle;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Deals PAPI's events into as few turns as the hardware allows, by trying them. Iterations take the turns in order. */
final class PapiTurns {
    /** In each turn, the events of each component. */
    private final List<Map<Integer, List<Event>>> turns = new ArrayList<>();
    /** Those that take no counter, and so are in every turn. */
    private final Map<Integer, List<Event>> free = new HashMap<>();

    private final Threads trial;

    PapiTurns(Threads trial) {
        this.trial = trial;
    }

    /** Throws if it cannot be counted even alone. Free events come before all others. */
    void add(Event event, boolean isFree) {
        int component = tryOut(List.of(event));
        if (isFree) {
            free.computeIfAbsent(component, _ -> new ArrayList<>()).add(event);
            return;
        }
        for (Map<Integer, List<Event>> turn : turns) {
            if (join(turn, component, event)) {
                return;
            }
        }
        turns.add(new HashMap<>(free));
        if (!join(turns.getLast(), component, event)) {
            turns.getLast().put(component, List.of(event));
        }
    }

    private boolean join(Map<Integer, List<Event>> turn, int component, Event event) {
        List<Event> more = new ArrayList<>(turn.getOrDefault(component, List.of()));
        more.add(event);
        try {
            tryOut(more);
        } catch (CounterException noRoom) {
            return false;
        }
        turn.put(component, more);
        return true;
    }

    /** A set can be accepted and still never get its counters, which only reading it shows. */
    private int tryOut(List<Event> events) {
        try (var meter = new PapiMeter(events, trial)) {
            meter.lap(new double[events.size()]);
            return meter.component();
        }
    }

    /** There is at least one. */
    List<List<Meter.Group>> turns() {
        return (turns.isEmpty() ? List.of(free) : turns)
                .stream()
                        .map(turn -> turn.values().stream()
                                .map(events -> new Meter.Group(
                                        events, threads -> new PapiMeter(events, threads), Obstacle.COUNTERS_HELD))
                                .toList())
                        .toList();
    }
}
