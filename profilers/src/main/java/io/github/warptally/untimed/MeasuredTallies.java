package io.github.warptally.untimed;

import io.github.warptally.metric.CounterException;
import io.github.warptally.metric.Tally;
import io.github.warptally.relay.rerun.Rerun;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Supplier;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.runner.IterationType;

/** Runs the benchmark in this JVM, and keeps the tally of each measured iteration. */
final class MeasuredTallies {
    interface Opener {
        /** Opens the window of the measured iteration with this number or of a warm-up, and returns what closes it. */
        Supplier<Tally> open(BenchmarkParams benchmark, IterationParams iteration, OptionalInt measured);
    }

    private final List<Tally> tallies = new ArrayList<>();
    private Runnable closer = () -> {};

    private MeasuredTallies() {}

    static List<Tally> of(Rerun rerun, Opener opener) {
        var measured = new MeasuredTallies();
        Throwable failure = rerun.run(
                (benchmark, iteration) -> measured.open(opener, benchmark, iteration), () -> measured.closer.run());
        if (failure != null) {
            throw new CounterException("The benchmark failed in the untimed JVM, on Java "
                    + Runtime.version().feature() + ": " + failure + ". The timings are whole.");
        }
        return measured.tallies;
    }

    private void open(Opener opener, BenchmarkParams benchmark, IterationParams iteration) {
        boolean measured = iteration.getType() == IterationType.MEASUREMENT;
        Supplier<Tally> window =
                opener.open(benchmark, iteration, measured ? OptionalInt.of(tallies.size()) : OptionalInt.empty());
        closer = measured ? () -> tallies.add(window.get()) : () -> {};
    }
}
