package io.github.warptally.nvidia.sampling;

import io.github.warptally.metric.Obstacle;
import io.github.warptally.metric.Reason;
import java.util.DoubleSummaryStatistics;
import java.util.OptionalDouble;

/**
 * Finds the mean power from an energy counter that moves only every 100 ms.
 *
 * <p>Two readings that are a whole number of those steps apart span exactly that time, wherever the steps fall,
 * unless one of them comes so near a step that it slips to the other side. The even and the odd readings each form
 * such a series, half a step apart. At most one of them is near the steps, and it is the rougher one.
 */
final class EnergyMeter {
    /** Late enough that the step before the first reading lies inside the measured time. */
    static final long FIRST_READING_MILLIS = 110;

    static final long PERIOD_MILLIS = 150;
    /** Each series needs two differences to show a slip. */
    private static final int FEWEST_READINGS = 6;

    private final Series[] series = {new Series(), new Series()};
    private int readings;
    private boolean missed;

    synchronized void add(long millijoules) {
        series[readings++ % 2].add(millijoules);
    }

    /** A reading failed, so the others are no longer a known time apart. */
    synchronized void miss() {
        missed = true;
    }

    synchronized Reason whyNoWatts() {
        if (!missed) {
            return Obstacle.ENERGY_TOO_SHORT;
        }
        return readings == 0 ? Obstacle.NO_ENERGY_METER : Obstacle.ENERGY_UNREAD;
    }

    /** Empty while there are too few readings, and after a miss. */
    synchronized OptionalDouble watts() {
        if (missed || readings < FEWEST_READINGS) {
            return OptionalDouble.empty();
        }
        Series smoother = series[0].roughness() <= series[1].roughness() ? series[0] : series[1];
        return OptionalDouble.of(smoother.steps.getAverage() / (2 * PERIOD_MILLIS));
    }

    private static final class Series {
        private final DoubleSummaryStatistics steps = new DoubleSummaryStatistics();
        private long last = -1;

        void add(long millijoules) {
            if (last >= 0) {
                steps.accept((double) (millijoules - last));
            }
            last = millijoules;
        }

        double roughness() {
            return steps.getMax() - steps.getMin();
        }
    }
}
