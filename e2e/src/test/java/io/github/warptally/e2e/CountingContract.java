package io.github.warptally.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.warptally.e2e.rig.Outcome;
import io.github.warptally.e2e.rig.Row;
import io.github.warptally.e2e.workload.Rig;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the counts must be on any device. It runs against the stand-in and against a real GPU. */
abstract class CountingContract {
    /** Runs JMH with the profiler and these options of its own. */
    abstract Outcome count(String arguments, String... options);

    static void assertKernelsPerOperation(Row row, int kernels, int blocks) {
        row.assertExactly("gpu.dispatches", kernels);
        assertBlocksPerOperation(row, kernels * blocks);
    }

    private static void assertBlocksPerOperation(Row row, int blocks) {
        row.assertExactly("gpu.blocks", blocks).assertExactly("gpu.warps", blocks * Rig.WARPS_PER_BLOCK);
    }

    private static void assertOneLightKernel(Row row) {
        assertKernelsPerOperation(row, 1, Rig.BLOCKS);
    }

    @Test
    void leavesFixturesOutInAllFourModes() {
        Outcome run = count("Known.plain -bm all");
        assertThat(run.rows()).hasSize(4).allSatisfy(CountingContract::assertOneLightKernel);
        assertThat(run.console()).doesNotContain("does not wait", "untimed");
    }

    @Test
    void countsABatchAsOneOperationEvenWhenTheLastIsUnfinished() {
        assertThat(count("Known.plain -bm all -bs 700").rows())
                .hasSize(4)
                .allSatisfy(row -> assertKernelsPerOperation(row, 700, Rig.BLOCKS));
    }

    @Test
    void dividesByOperationsPerInvocation() {
        assertThat(count("Known.fourOperations -bm thrpt,sample,ss").rows())
                .hasSize(3)
                .allSatisfy(CountingContract::assertOneLightKernel);
    }

    @Test
    void countsEveryThread() {
        assertThat(count("Known.plain -t 4 -bm avgt,sample,ss").rows())
                .hasSize(3)
                .allSatisfy(CountingContract::assertOneLightKernel);
    }

    @Test
    void countsThreadsThatJmhDoesNotSynchronise() {
        assertOneLightKernel(count("Known.plain -t 2 -si false").row());
    }

    @Test
    void countsAGroupOfUnequalThreads() {
        assertThat(count("Known.pair -bm thrpt,ss").rows())
                .hasSize(2)
                .allSatisfy(CountingContract::assertOneLightKernel);
    }

    @Test
    void countsShortIterationsWithoutWarmUpAndWithholdsTheirEnergy() {
        Outcome run = count("Known.plain -wi 0 -i 20 -r 10ms");
        assertOneLightKernel(run.row());
        assertThat(run.row().metrics()).doesNotContain("gpu.energy");
        assertThat(run.console()).contains("Withheld gpu.energy: The energy counter moves ten times a second");
    }

    @Test
    void losesNothingInIterationsThatFillTheImageManyTimes() {
        assertThat(count("Known.(plain|sparse) -wi 0 -i 1 -r 2s").rows())
                .hasSize(2)
                .allSatisfy(CountingContract::assertOneLightKernel);
    }

    @Test
    void countsSeveralStreamsAndSeparateContexts() {
        assertThat(count("Known.(twoStreams|separateContext) -t 2").rows())
                .hasSize(2)
                .allSatisfy(CountingContract::assertOneLightKernel);
    }

    /** Loading waits for the queued work, so it would never return if counting held the stream up. */
    @Test
    void doesNotHangOnAKernelThatIsLoadedInsideTheIteration() {
        Row row = count("Known.lateLoad -wi 0 -i 3").row();
        assertThat(row.values("gpu.blocks").getLast()).isEqualTo(2.0 * Rig.BLOCKS);
    }

    @Test
    void countsTheKernelsOfAGraph() {
        Row row = count("Known.graph").row();
        assertBlocksPerOperation(row, Rig.BLOCKS);
        assertThat(row.mean("gpu.dispatches")).isBetween(1.0, 1.1001);
    }

    @ParameterizedTest
    @ValueSource(strings = {"Known.queued$", "Known.queued$ -bm ss", "Known.queuedElsewhere"})
    void countsKernelsThatTheBenchmarkDoesNotWaitForAndSaysSo(String arguments) {
        Outcome run = count(arguments + " -i 5 -r 50ms");
        assertKernelsPerOperation(run.row(), 1, Rig.HEAVY_BLOCKS);
        assertThat(run.console()).contains("does not wait for its kernels");
    }

    @Test
    void findsAContextThatOnlyAFrameworksOwnThreadHasForFurtherPasses() {
        count("Known.queuedElsewhere -wi 0 -i 1 -r 20ms", "metrics=sm__ctas_launched")
                .row()
                .assertExactly("sm__ctas_launched", Rig.HEAVY_BLOCKS);
    }

    /** Waiting for it in the timed fork would take it out of the score. */
    @Test
    void leavesWorkThatFixturesQueuedToTheScoreAndCountsInAnUntimedFork() {
        Outcome run = count("Known.behindFixtures -bm ss -i 3");
        assertOneLightKernel(run.row());
        assertThat(run.console()).contains("sampled in an untimed fork").doesNotContain("does not wait");
        assertThat(run.row()
                        .json()
                        .at("/primaryMetric/rawData/0")
                        .valueStream()
                        .mapToDouble(shot -> shot.asDouble())
                        .max()
                        .orElseThrow())
                .as("us behind 120 heavy kernels")
                .isGreaterThan(5000);
    }

    @Test
    void losesNoSampleWhileTheForkIsStopped() {
        Outcome run = count("Awkward.frozen -wi 0 -i 1 -r 2500ms");
        assertOneLightKernel(run.row());
        assertThat(run.console()).doesNotContain("untimed");
    }

    @Test
    void countsBetweenPerInvocationFixturesInTheUntimedJvm() {
        Outcome run = count("Known.everyInvocation -bm avgt,sample,ss");
        assertThat(run.rows()).hasSize(3).allSatisfy(row -> {
            assertThat(row.score()).isPositive();
            assertThat(row.values("gpu.blocks")).containsExactly((double) Rig.BLOCKS);
            assertThat(row.metrics()).doesNotContain("gpu.time", "gpu.busy", "gpu.dispatches");
        });
        assertThat(run.console()).contains("A Level.Invocation fixture runs between the operations");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Known.nothing", "Known.idleBetweenFixtures"})
    void showsZeroDispatchesForABenchmarkThatLaunchesNothing(String benchmark) {
        Outcome run = count(benchmark);
        run.row().assertExactly("gpu.dispatches", 0);
        assertThat(run.row().metrics()).doesNotContain("gpu.occupancy", "gpu.dram.bandwidth");
        assertThat(run.console()).contains("the benchmark launched nothing");
    }

    @Test
    void runsBesideTheGcProfilerWithoutFeedingIt() {
        Row row = count("Known.plain -prof gc -wi 3 -w 300ms -r 500ms").row();
        assertOneLightKernel(row);
        assertThat(row.mean("gc.alloc.rate")).as("MB/s").isLessThan(0.3);
    }

    @Test
    void keepsWarmUpForksAndBulkWarmUpOutOfTheResult() {
        Outcome run = count("Known.plain -wf 1 -f 2 -wmb Known.nothing");
        assertOneLightKernel(run.row());
        assertThat(run.side().get("iterations").asInt()).isEqualTo(4);
        assertThat(run.console()).containsOnlyOnce("# GPU 0: ");
    }

    @Test
    void tiesTheSideFileToItsResultAndLeavesNothingElseBehind() {
        Outcome run = count("Known.plain");
        assertThat(run.side().get("score").asDouble()).isEqualTo(run.row().score());
        assertThat(run.side().at("/gpus/0/name").asString()).isNotBlank();
        assertThat(run.side().at("/gpus/0/driver").asString()).matches("[0-9.]+");
        assertThat(run.console()).contains("# " + run.side().get("limit").asString());
        assertThat(run.folder().resolve("tmp").toFile().list()).noneMatch(name -> name.startsWith("warptally"));
    }

    @Test
    void doesNotHangWhenOneThreadFailsInItsSetUp() {
        Outcome run = count("Awkward.failingSetUp -t 3 -foe true");
        assertThat(run.status()).isEqualTo(1);
        assertThat(run.console()).contains("the user's own fault").doesNotContain("SIGSEGV");
    }

    @Test
    void refusesToRunWithoutAFork() {
        count("Known.nothing -f 0").assertRefused("cannot count without a fork, so run with -f 1 or more.");
    }
}
