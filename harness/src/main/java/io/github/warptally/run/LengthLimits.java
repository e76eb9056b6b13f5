package io.github.warptally.run;

/**
 * What a benchmark's annotations and the user allow {@link Pacing} to do.
 *
 * @param annotated the most, or for a phase that is kept, what it is
 * @param timed false for single shots and batches, whose iterations count calls
 */
record LengthLimits(Lengths annotated, boolean timed, boolean keepsWarmUp, boolean keepsMeasurement) {
    /** Whether the benchmark runs as JMH would run it. */
    boolean untouched() {
        return !timed || (keepsWarmUp && keepsMeasurement);
    }

    /** For two builds that must get the same lengths. The longer wins, so that both can be warm. */
    LengthLimits and(LengthLimits other) {
        return new LengthLimits(
                new Lengths(
                        annotated.warmUp().orLonger(other.annotated.warmUp()),
                        annotated.measurement().orLonger(other.annotated.measurement())),
                timed && other.timed,
                keepsWarmUp,
                keepsMeasurement);
    }
}
