package io.github.warptally.stats;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.math3.distribution.TDistribution;

/** Quantiles of Student's t. Each takes a numerical search, and a suite asks for the same few many times. */
public final class Student {
    private static final Map<List<Number>, Double> KNOWN = new ConcurrentHashMap<>();

    private Student() {}

    /** The value that is exceeded with the probability {@code tail}. */
    public static double above(double tail, int degreesOfFreedom) {
        return KNOWN.computeIfAbsent(
                List.of(tail, degreesOfFreedom),
                // Nothing is sampled, so it needs no random generator.
                _ -> -new TDistribution(degreesOfFreedom).inverseCumulativeProbability(tail));
    }
}
