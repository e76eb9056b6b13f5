package io.github.warptally.e2e.workload;

import io.github.warptally.samples.cuda.Cuda;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.infra.BenchmarkParams;

/** Known launches that need nothing of CUDA's own, for HIP as well. An operation is one light kernel. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
public class Portable {
    /** What goes wrong where it runs without a fork, which only the untimed JVM does. */
    @Param("none")
    public String mishap;

    public long[] hoard;
    private Rig rig;

    @Setup
    public void open(BenchmarkParams params) {
        rig = new Rig(Cuda.primary(0));
        if (params.getForks() == 0 && mishap.equals("memory")) {
            hoard = new long[1 << 27];
        }
    }

    @Setup(Level.Iteration)
    public void stir() {
        rig.stream.submit(rig.heavy.times(20));
    }

    /** It does not wait. */
    @Benchmark
    public void launch() {
        rig.stream.submit(rig.light);
    }
}
