package io.github.warptally.cpu;

import java.util.List;

/** One event on several threads, less that on others. */
record MeterSum(List<Meter> added, List<Meter> subtracted) implements Meter {
    @Override
    public void lap(double[] counts) {
        // Two reads are not at one instant, so a count of nothing can come out a little under 0.
        counts[0] = Math.max(0, sum(added, counts) - sum(subtracted, counts));
    }

    private static double sum(List<Meter> meters, double[] scratch) {
        double sum = 0;
        for (Meter meter : meters) {
            meter.lap(scratch);
            sum += scratch[0];
        }
        return sum;
    }

    @Override
    public void close() {
        added.forEach(Meter::close);
        subtracted.forEach(Meter::close);
    }
}
