package io.github.warptally.cpu;

import io.github.warptally.metric.Quantity;
import java.util.List;

/** Where only the workers are counted, notices how much the application's other threads did. */
final class OtherThreads implements AutoCloseable {
    /** Less than this is the housekeeping that any library does. */
    private static final double NOTABLE_SHARE = 0.05;

    private final List<Meter.Group> time;
    private final ForkMeters application = new ForkMeters();
    private final ForkMeters workers = new ForkMeters();
    private double applicationNanos;
    private double workersNanos;

    OtherThreads(List<Meter.Group> time, Threads.Application threads) {
        this.time = time;
        application.select(time, List.of(threads));
    }

    void start(List<Threads> workerThreads) {
        workers.select(time, workerThreads);
        application.start();
        workers.start();
    }

    void stop(boolean measured) {
        double onWorkers = workers.stop().amount(Quantity.CPU_NANOS);
        double onAll = application.stop().amount(Quantity.CPU_NANOS);
        if (measured && !Double.isNaN(onWorkers + onAll)) {
            workersNanos += onWorkers;
            applicationNanos += onAll;
        }
    }

    List<String> notes() {
        double share = 1 - workersNanos / applicationNanos;
        return share > NOTABLE_SHARE
                ? List.of("Only JMH's workers are counted, and the application's other threads used "
                        + Math.round(100 * share) + " % of its processor time.")
                : List.of();
    }

    @Override
    public void close() {
        application.close();
        workers.close();
    }
}
