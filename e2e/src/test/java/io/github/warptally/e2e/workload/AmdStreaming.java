package io.github.warptally.e2e.workload;

import io.github.warptally.samples.cuda.Cuda;
import io.github.warptally.samples.cuda.Launch;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** Keeps the queue of the stand-in for HIP full, however busy the host is. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
public class AmdStreaming {
    public static final int THREADS = 1 << 25;

    private Rig rig;
    private Launch launch;

    @Setup
    public void open() {
        rig = new Rig(Cuda.primary(0));
        launch = rig.bind("fp32", THREADS / (32 * Rig.WARPS_PER_BLOCK), rig.out);
    }

    @Benchmark
    public void launch() {
        rig.stream.submit(launch);
    }
}
