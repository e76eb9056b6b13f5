package io.github.warptally.papi;

import io.github.warptally.metric.Event;
import io.github.warptally.metric.Obstacle;
import io.github.warptally.metric.Quantity;
import io.github.warptally.metric.Reason;
import io.github.warptally.metric.Tally;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Turns the counts of passes into those of one operation. */
final class PassCounts {
    /** What a vendor without a timer counts in cycles, beside all of the pass's cycles as {@code SAMPLED_NANOS}. */
    private static final Set<Quantity> TIMES = EnumSet.of(
            Quantity.SAMPLED_NANOS, Quantity.MEASURED_NANOS, Quantity.BUSY_NANOS, Quantity.DRAM_BUSY_BYTES_PEAK);

    private PassCounts() {}

    /** The names of the counters that stand in for a timer. */
    static Set<String> clocks(List<List<Event>> passes) {
        return passes.stream()
                .flatMap(List::stream)
                .filter(event -> !Collections.disjoint(event.quantities(), TIMES))
                .map(Event::name)
                .collect(Collectors.toSet());
    }

    static boolean countsTime(List<Event> pass) {
        return pass.stream().anyMatch(event -> event.quantities().contains(Quantity.SAMPLED_NANOS));
    }

    /** {@code nanos} is the length of the pass, once for each device. */
    static void turnCyclesIntoTime(Tally pass, List<Event> events, double nanos) {
        double nanosACycle = nanos / pass.amount(Quantity.SAMPLED_NANOS);
        for (Quantity quantity : quantities(events)) {
            if (TIMES.contains(quantity) && Double.isFinite(nanosACycle)) {
                replace(pass, quantity, nanosACycle * pass.amount(quantity));
            } else if (TIMES.contains(quantity)) {
                pass.withhold(
                        quantity,
                        new Reason.Failure(
                                "The GPU's clock counter is absent or read zero, and the time is made from it."));
            }
        }
    }

    private static Set<Quantity> quantities(List<Event> events) {
        Set<Quantity> quantities = EnumSet.noneOf(Quantity.class);
        events.forEach(event -> quantities.addAll(event.quantities()));
        return quantities;
    }

    /** The sum of the passes, each divided by its own operations. What one of them lacks, the sum lacks. */
    static Tally ofOneOperation(List<List<Event>> events, List<Tally> passes) {
        var operation = new Tally();
        for (int i = 0; i < passes.size(); i++) {
            Tally pass = passes.get(i);
            double operations = pass.amount(Quantity.OPERATIONS);
            var share = new Tally();
            share.add(pass);
            if (operations > 0) {
                quantities(events.get(i))
                        .forEach(quantity -> replace(share, quantity, pass.amount(quantity) / operations));
            } else {
                share.withholdWork(Obstacle.NO_OPERATION);
            }
            operation.add(share);
        }
        replace(operation, Quantity.OPERATIONS, 1);
        return operation;
    }

    /** In two steps, so that a count stays exact. */
    private static void replace(Tally tally, Quantity quantity, double amount) {
        tally.add(quantity, -tally.amount(quantity));
        tally.add(quantity, amount);
    }
}
