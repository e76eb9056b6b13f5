package io.github.warptally.e2e.workload;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** Six variants in two parameters, of which one is far faster than the rest. */
@State(Scope.Thread)
@BenchmarkMode(Mode.SingleShotTime)
@Measurement(iterations = 2)
public class Tiles {
    @Param({"8", "16"})
    public int rows;

    @Param({"8", "16", "32"})
    public int columns;

    @Benchmark
    public void multiply() throws InterruptedException {
        Thread.sleep(rows == 16 && columns == 16 ? 10 : 100);
    }
}
