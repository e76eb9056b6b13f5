package io.github.warptally.counter;

import java.io.Serializable;
import java.util.EnumMap;
import java.util.Map;

/** The quantities counted over some time. A quantity that is withheld has a reason in place of an amount. */
@SuppressWarnings("EnumOrdinal") // A map would box every sample, and -prof gc would show it.
public final class Tally implements Serializable {
    /** A share and its peak are counted in different clock domains, so a saturated unit can read a little over. */
    private static final double ROUNDED_FULL_PERCENT = 102;

    private final double[] amounts = new double[Quantity.values().length];
    private final Map<Quantity, String> withheld = new EnumMap<>(Quantity.class);
    private boolean workLeftQueued;

    public static Tally withheld(String reason) {
        var tally = new Tally();
        for (Quantity quantity : Quantity.values()) {
            tally.withhold(quantity, reason);
        }
        return tally;
    }

    public void add(Quantity quantity, double amount) {
        amounts[quantity.ordinal()] += amount;
    }

    /** Adds another device or iteration. What either one lacks, the sum lacks. */
    public void add(Tally other) {
        for (int i = 0; i < amounts.length; i++) {
            amounts[i] += other.amounts[i];
        }
        other.withheld.forEach(this::withhold);
        workLeftQueued |= other.workLeftQueued;
    }

    /** NaN if it is withheld. */
    public double amount(Quantity quantity) {
        return withheld.containsKey(quantity) ? Double.NaN : amounts[quantity.ordinal()];
    }

    /** The first reason that is given stays. */
    public void withhold(Quantity quantity, String reason) {
        withheld.putIfAbsent(quantity, reason);
    }

    /** Withholds every count of work, because it is not the benchmark's alone. The clock is true whoever ran. */
    public void withholdWork(String reason) {
        for (Quantity quantity : Quantity.values()) {
            if (quantity != Metric.CLOCK.numerator() && quantity != Metric.CLOCK.denominator()) {
                withhold(quantity, reason);
            }
        }
    }

    public void markWorkLeftQueued() {
        workLeftQueued = true;
    }

    /** Whether the device still had work when the benchmark's last call returned. */
    public boolean workLeftQueued() {
        return workLeftQueued;
    }

    public Figure figure(Metric metric) {
        String reason = withheld.getOrDefault(metric.numerator(), withheld.get(metric.denominator()));
        if (reason != null) {
            return new Figure.Withheld(reason);
        }
        double denominator = amount(metric.denominator());
        if (denominator <= 0) {
            return new Figure.Withheld(
                    amount(Quantity.BUSY_NANOS) > 0 ? "The kernels did not use this unit." : "No kernel ran.");
        }
        double value = metric.unit().scale(amount(metric.numerator()) / denominator);
        if (metric.unit() != Unit.PERCENT) {
            return new Figure.Shown(value);
        }
        return value <= ROUNDED_FULL_PERCENT
                ? new Figure.Shown(Math.min(value, 100))
                : new Figure.Withheld("The counters gave more than 100 %.");
    }
}
