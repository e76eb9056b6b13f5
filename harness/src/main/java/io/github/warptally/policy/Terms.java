package io.github.warptally.policy;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;

/**
 * All that decides whether one benchmark fails.
 *
 * @param margin on the time, as a share
 * @param gates the margin on each gated counter, by its name
 * @param budgets by the counter's name, or "score"
 */
public record Terms(
        double margin, Map<String, Double> gates, Map<String, Budget> budgets, FailOn failOn, Timing timing) {
    public static final Terms USUAL = new Terms(0.01, Map.of(), Map.of(), FailOn.ANYTHING, Timing.SCORE);

    /** Each way in which the later terms let pass what these fail, as in "drops the gate on gpu.time". */
    List<String> loosenedBy(Terms later) {
        List<String> ways = new ArrayList<>();
        if (later.margin > margin) {
            ways.add("raises the threshold" + fromTo(Percent.text(margin), Percent.text(later.margin)));
        }
        if (later.failOn.compareTo(failOn) > 0) {
            ways.add("changes fail-on" + fromTo(failOn, later.failOn));
        }
        if (later.timing != timing) {
            ways.add("changes judge-by" + fromTo(timing, later.timing));
        }
        gates.forEach((name, gate) -> {
            Double laterGate = later.gates.get(name);
            if (laterGate == null) {
                ways.add("drops the gate on " + name);
            } else if (laterGate > gate) {
                ways.add("widens the gate on " + name + fromTo(Percent.text(gate), Percent.text(laterGate)));
            }
        });
        budgets.forEach((name, budget) -> {
            Budget laterBudget = later.budgets.get(name);
            if (laterBudget == null) {
                ways.add("drops the budget of " + name);
            } else if (looser(name, budget, laterBudget)) {
                ways.add("changes the budget of " + name + fromTo(budget.text(), laterBudget.text()));
            }
        });
        return ways;
    }

    private static boolean looser(String name, Budget earlier, Budget later) {
        OptionalDouble limit = later.in(earlier.unit());
        return limit.isEmpty()
                || (Better.whenHigher(name, earlier.unit())
                        ? limit.getAsDouble() < earlier.limit()
                        : limit.getAsDouble() > earlier.limit());
    }

    private static String fromTo(Object earlier, Object later) {
        return " from " + earlier + " to " + later;
    }
}
