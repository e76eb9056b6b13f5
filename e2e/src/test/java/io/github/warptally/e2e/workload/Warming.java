package io.github.warptally.e2e.workload;

import java.io.IOException;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.CompilerControl;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.IterationParams;

/**
 * Benchmarks that change their speed as ab's first warm-up of 2 s ends, which is just before their own does. They count the
 * time that JMH was told to spend, so that a busy machine moves nothing, and they mostly sleep.
 */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Warmup(iterations = 1, time = 2100, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 3, time = 20, timeUnit = TimeUnit.MILLISECONDS)
public class Warming {
    private static final int COMPILE_THRESHOLD = 5000;
    private static final boolean HEAD = isHead();

    /** The optimising compiler drops a loop that multiplies by 1 and adds 0. The interpreter takes as long for any. */
    private static final int FACTOR = HEAD ? 31 : 1;

    private static final int TERM = HEAD ? 7 : 0;

    private long millis;

    private static boolean isHead() {
        try {
            return Paced.build().getProperty("name").equals("head");
        } catch (IOException e) {
            throw new AssertionError(e);
        }
    }

    @Setup(Level.Iteration)
    public void age(IterationParams iteration) {
        millis += iteration.getTime().convertTo(TimeUnit.MILLISECONDS);
    }

    /** Head is slow through all of a short fork, and as fast as base after the annotated warm-up. */
    @Benchmark
    public void slowToWarmUp() throws InterruptedException {
        Thread.sleep(HEAD && millis < 2100 ? 100 : 10);
    }

    @State(Scope.Thread)
    public static class Compiled {
        private boolean hot;

        @Setup(Level.Invocation)
        public void rest(Warming clock) throws InterruptedException {
            // In the last iteration of a short fork.
            for (int i = 0; !hot && clock.millis > 2040 && i < 2 * COMPILE_THRESHOLD; i++) {
                mix(i, 20);
            }
            hot = clock.millis > 2040;
            Thread.sleep(10);
        }
    }

    /** Both builds are equally fast until C2 has compiled them. */
    @Benchmark
    @Fork(
            jvmArgsAppend = {
                "-XX:-TieredCompilation",
                "-XX:TieredStopAtLevel=4",
                "-XX:-UseOnStackReplacement",
                "-Xbatch",
                "-XX:CompileThreshold=" + COMPILE_THRESHOLD
            })
    public int slowWhenOptimised(Compiled state) {
        return mix(1, 300_000);
    }

    @CompilerControl(CompilerControl.Mode.DONT_INLINE)
    static int mix(int seed, int rounds) {
        int hash = seed;
        for (int i = 0; i < rounds; i++) {
            hash = FACTOR * hash + (TERM & hash >> 3);
        }
        return hash;
    }
}
