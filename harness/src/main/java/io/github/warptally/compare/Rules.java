package io.github.warptally.compare;

import java.util.Map;

/**
 * What fails the gate.
 *
 * @param margin on the time, as a share
 * @param gates the margin on each gated counter, by its name
 */
public record Rules(double margin, Map<String, Double> gates) {
    /** The judge of a suite of so many pairs, at a look that may spend {@code share} of the false alarms. */
    public Judge judge(int pairs, double share) {
        long noisyGates = gates.keySet().stream()
                .filter(name -> !CounterChange.exact(name))
                .count();
        return new Judge(margin, Math.max(1, pairs * (1 + (int) noisyGates)), share);
    }
}
