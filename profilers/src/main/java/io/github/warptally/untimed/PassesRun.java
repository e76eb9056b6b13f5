package io.github.warptally.untimed;

import io.github.warptally.child.ChildJvm;
import io.github.warptally.counting.Passes;
import io.github.warptally.counting.UntimedProfiling;
import io.github.warptally.counting.UntimedResults;
import io.github.warptally.metric.CounterException;
import io.github.warptally.metric.Obstacle;
import io.github.warptally.relay.protocol.Benchmark;
import io.github.warptally.relay.rerun.Rerun;
import java.util.List;

/**
 * Runs one benchmark again with a short iteration for each pass. An iteration is a fixed number of calls, so that every
 * pass sees the same work.
 *
 * @param calls how many take a few milliseconds
 */
public record PassesRun(UntimedProfiling profiling, Benchmark benchmark, int calls, boolean invocationFixtures)
        implements ChildJvm.Task<UntimedResults> {
    private static final long GROUPS_ITERATION_NANOS = 100_000_000;

    @Override
    public UntimedResults answer() {
        Passes passes = profiling.open();
        int userBatch = benchmark.measurement.batch;
        if (invocationFixtures && userBatch > 1 && benchmark.sampleTime) {
            throw new CounterException(Obstacle.FIXTURE_FOR_EACH_BATCH);
        }
        // A group's methods may wait for each other, and their calls are not equal in number, so it keeps its mode.
        boolean singleShots = benchmark.threadGroups.length == 1 || benchmark.singleShot;
        int batch = !singleShots ? userBatch : invocationFixtures ? 1 : calls;
        var rerun = new Rerun(
                benchmark,
                singleShots,
                // What a first call loads or compiles would count in one pass and in no other.
                new Benchmark.Stage(1, GROUPS_ITERATION_NANOS, batch),
                new Benchmark.Stage(passes.count(), GROUPS_ITERATION_NANOS, batch));
        return passes.results(
                passes.count() == 0
                        ? List.of()
                        : MeasuredTallies.of(
                                rerun, new PassWindows(passes, invocationFixtures, (double) batch / userBatch)));
    }
}
