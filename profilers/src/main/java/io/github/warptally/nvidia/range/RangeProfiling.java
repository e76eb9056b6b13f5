package io.github.warptally.nvidia.range;

import io.github.warptally.counting.Passes;
import io.github.warptally.counting.UntimedProfiling;
import io.github.warptally.metric.CounterException;
import io.github.warptally.metric.Metric;
import io.github.warptally.metric.NearNames;
import io.github.warptally.metric.Reason;
import io.github.warptally.metric.Selection;
import io.github.warptally.nvidia.cupti.ChipModel;
import io.github.warptally.nvidia.cupti.Cupti;
import io.github.warptally.nvidia.cupti.ResourceEvents;
import io.github.warptally.nvidia.driver.WorkerContext;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * What the range profiler is to count in the untimed JVM. The selection's events are CUPTI's own names.
 *
 * @param neighbour what the timed fork found of another process, since it has better means to notice one
 * @param nanosADispatch as the timed fork measured it, if it could
 */
public record RangeProfiling(
        String cupti,
        String chip,
        List<Integer> devices,
        Selection selection,
        @Nullable Reason neighbour,
        double nanosADispatch)
        implements UntimedProfiling {
    /** Patching costs far more for each launch than a short kernel takes, and this many hide the edges of a pass. */
    private static final int ENOUGH_DISPATCHES = 400;

    private static final long SHORTEST_PASS_NANOS = 4_000_000;

    @Override
    public Duration passLength() {
        Duration usual = UntimedProfiling.super.passLength();
        double enough = Math.max(SHORTEST_PASS_NANOS, ENOUGH_DISPATCHES * nanosADispatch);
        return enough < (double) usual.toNanos() ? Duration.ofNanos((long) enough) : usual;
    }

    public static boolean gives(Metric metric) {
        return RangeEvents.gives(metric);
    }

    /** Throws unless the chip has it. CUPTI is loaded. */
    public static void requireKnown(String chip, String name) {
        if (RangePlan.resolve(chip, name).isEmpty()) {
            try (var model = ChipModel.forRanges(chip)) {
                throw new CounterException(chip + " has no metric '" + name + "'."
                        + NearNames.suggest(name.split("\\.", 2)[0], model.counters())
                        + " 'warptally counters WORD' searches them.");
            }
        }
    }

    @Override
    public Passes open() {
        // Planning needs no driver, and takes about as long as starting one.
        var plan = CompletableFuture.supplyAsync(
                () -> {
                    Cupti.load(Path.of(cupti));
                    return new RangePlan(chip, selection);
                },
                task -> Thread.ofPlatform().daemon().start(task));
        var context = new WorkerContext(devices, chip);
        RangePlan planned = plan.join();
        Cupti.initialize();
        new ResourceEvents().keepInformed(context);
        return new RangePasses(chip, selection, planned, context, neighbour);
    }
}
