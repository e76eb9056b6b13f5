package io.github.warptally.compare;

import io.github.warptally.metric.Metric;
import io.github.warptally.result.Measurement;
import io.github.warptally.result.Series;

/** How much forks are assumed to differ, though a few of them may agree by luck. It follows what the time is spent on. */
final class LeastSpread {
    /** Each JVM compiles and lays out its heap in its own way. */
    static final double OF_JVM = 0.01;
    /** A kernel is the same machine code in every fork. */
    static final double OF_KERNELS = 0.002;

    private LeastSpread() {}

    /** The kernels' part of the time and the host's vary independently. */
    static double ofScore(Measurement base, Measurement head) {
        double busy = Math.min(busyShare(base), busyShare(head));
        return Math.max(OF_KERNELS, Math.hypot(busy * OF_KERNELS, (1 - busy) * OF_JVM));
    }

    static double ofCounter(String name) {
        return name.equals(Metric.TIME.label()) ? OF_KERNELS : OF_JVM;
    }

    private static double busyShare(Measurement measurement) {
        Series busy = measurement.metrics().get(Metric.BUSY.label());
        return busy != null && busy.score() > 0 ? Math.min(1, busy.score() / 100) : 0;
    }
}
