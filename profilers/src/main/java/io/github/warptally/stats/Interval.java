package io.github.warptally.stats;

/** A range of values, with both ends included. */
public record Interval(double low, double high) {
    /** The ratios whose logarithms lie within {@code reach} of {@code centre}. */
    public static Interval aroundLog(double centre, double reach) {
        return new Interval(Math.exp(centre - reach), Math.exp(centre + reach));
    }

    public Interval reciprocal() {
        return new Interval(1 / high, 1 / low);
    }
}
