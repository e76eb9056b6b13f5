package io.github.warptally.metric;

import static java.util.Objects.requireNonNull;

import io.github.warptally.relay.protocol.WindowFault;
import java.io.Serializable;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The quantities counted over some time. A quantity that is withheld has a reason in place of an amount. */
@SuppressWarnings("EnumOrdinal") // A map would box every sample.
public final class Tally implements Serializable {
    /** A share and its peak are counted in different clock domains, so a saturated unit can read a little over. */
    private static final double ROUNDED_FULL_PERCENT = 102;

    private final double[] amounts = new double[Quantity.values().length];
    private final Set<Quantity> added = EnumSet.noneOf(Quantity.class);
    private final Map<Quantity, Reason> withheld = new EnumMap<>(Quantity.class);
    private final Map<String, Double> events = new HashMap<>();
    private final Map<String, Reason> withheldEvents = new HashMap<>();
    private @Nullable Reason allEventsWithheld;
    private boolean workLeftQueued;
    private boolean untimed;

    public static Tally withheld(Reason reason) {
        var tally = new Tally();
        tally.allEventsWithheld = reason;
        for (Quantity quantity : Quantity.values()) {
            tally.withhold(quantity, reason);
        }
        return tally;
    }

    public void add(Quantity quantity, double amount) {
        amounts[quantity.ordinal()] += amount;
        added.add(quantity);
    }

    public void add(Event event, double count) {
        event.quantities().forEach(quantity -> add(quantity, count * event.factor()));
        if (event.quantities().isEmpty()) {
            events.merge(event.name(), count, Double::sum);
        }
    }

    /** Adds another thread, device or iteration. What either one lacks, the sum lacks. */
    public void add(Tally other) {
        for (int i = 0; i < amounts.length; i++) {
            amounts[i] += other.amounts[i];
        }
        added.addAll(other.added);
        other.withheld.forEach(this::withhold);
        other.events.forEach((name, count) -> events.merge(name, count, Double::sum));
        other.withheldEvents.forEach(withheldEvents::putIfAbsent);
        allEventsWithheld = allEventsWithheld != null ? allEventsWithheld : other.allEventsWithheld;
        workLeftQueued |= other.workLeftQueued;
        untimed |= other.untimed;
    }

    /** NaN if it is withheld. */
    public double amount(Quantity quantity) {
        return withheld.containsKey(quantity) ? Double.NaN : amounts[quantity.ordinal()];
    }

    /** NaN also if nothing counted it, where {@link #amount} is 0. */
    public double counted(Quantity quantity) {
        return added.contains(quantity) ? amount(quantity) : Double.NaN;
    }

    public boolean isWithheld(Quantity quantity, Reason reason) {
        return reason.equals(withheld.get(quantity));
    }

    /** The first reason that is given stays. */
    public void withhold(Quantity quantity, Reason reason) {
        withheld.putIfAbsent(quantity, reason);
    }

    public void withhold(Event event, Reason reason) {
        event.quantities().forEach(quantity -> withhold(quantity, reason));
        if (event.quantities().isEmpty()) {
            withheldEvents.putIfAbsent(event.name(), reason);
        }
    }

    /** Withholds every count of work, because it is not the benchmark's alone. The clock is true whoever ran. */
    public void withholdWork(Reason reason) {
        allEventsWithheld = allEventsWithheld != null ? allEventsWithheld : reason;
        for (Quantity quantity : Quantity.values()) {
            if (quantity != Metric.CLOCK.numerator() && quantity != Metric.CLOCK.denominator()) {
                withhold(quantity, reason);
            }
        }
    }

    /** Gives an iteration what only its window knows. */
    public void complete(double operations, WindowFault fault) {
        add(Quantity.OPERATIONS, operations);
        switch (fault) {
            case NONE -> {}
            case LATE_THREAD -> withholdWork(Obstacle.LATE_THREAD);
            case INTERRUPTED -> withholdWork(Obstacle.INTERRUPTED);
        }
    }

    /** Whether the iteration is left to a JVM that is not timed. */
    public boolean isDeferred() {
        return allEventsWithheld == Obstacle.DEFERRED;
    }

    /** It has no busy time, so the lack of one does not mean that no kernel ran. */
    public void markUntimed() {
        untimed = true;
    }

    public void markWorkLeftQueued() {
        workLeftQueued = true;
    }

    /** Whether the device still had work when the benchmark's last call returned. */
    public boolean workLeftQueued() {
        return workLeftQueued;
    }

    /** An event that the user named, for each operation. */
    public Figure figure(String event) {
        Reason reason = withheldEvents.getOrDefault(event, allEventsWithheld);
        double operations = amounts[Quantity.OPERATIONS.ordinal()];
        if (reason != null || operations <= 0) {
            return new Figure.Withheld(reason != null ? reason : Obstacle.NO_OPERATION);
        }
        return new Figure.Shown(requireNonNull(events.get(event)) / operations);
    }

    public Figure figure(Metric metric) {
        Reason reason = withheld.getOrDefault(metric.numerator(), withheld.get(metric.denominator()));
        if (reason != null) {
            return new Figure.Withheld(reason);
        }
        double denominator = amount(metric.denominator());
        if (denominator <= 0 && (metric.denominator() == Quantity.OPERATIONS || Metric.CPU.contains(metric))) {
            return new Figure.Withheld(Obstacle.NO_OPERATION);
        }
        if (denominator <= 0) {
            return new Figure.Withheld(
                    untimed || amount(Quantity.BUSY_NANOS) > 0 ? Obstacle.UNIT_UNUSED : Obstacle.NO_KERNEL);
        }
        double value = metric.unit().scale(amount(metric.numerator()) / denominator);
        if (metric.unit() != Unit.PERCENT) {
            return new Figure.Shown(value);
        }
        return value <= ROUNDED_FULL_PERCENT
                ? new Figure.Shown(Math.min(value, 100))
                : new Figure.Withheld(Obstacle.OVER_FULL);
    }
}
