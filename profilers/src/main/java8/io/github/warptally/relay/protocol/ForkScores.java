package io.github.warptally.relay.protocol;

import java.io.Serializable;

/** What JMH measured in one fork. */
public final class ForkScores implements Serializable {
    /** Counted from 1. Warm-up forks come before that. */
    public final int number;

    public final double[] iterations;

    /** How many of those, from the first on, got values from the recorder. */
    public final int answered;

    /** The benchmark's score over all forks so far, as JMH's result file will have it. */
    public final double score;

    public final String unit;

    /** Those of the first iteration, on all threads. */
    public final long operations;

    public ForkScores(int number, double[] iterations, int answered, double score, String unit, long operations) {
        this.number = number;
        this.iterations = iterations;
        this.answered = answered;
        this.score = score;
        this.unit = unit;
        this.operations = operations;
    }
}
