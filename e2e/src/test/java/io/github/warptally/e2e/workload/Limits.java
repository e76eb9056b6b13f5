package io.github.warptally.e2e.workload;

import io.github.warptally.samples.cuda.Build;
import io.github.warptally.samples.cuda.Cuda;
import io.github.warptally.samples.cuda.Floats;
import io.github.warptally.samples.cuda.Kernels;
import io.github.warptally.samples.cuda.Launch;
import io.github.warptally.samples.cuda.Size;
import io.github.warptally.samples.cuda.WorkQueue;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.*;

/** Runs each {@link Design}. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
public class Limits {
    private static final int LENGTH = 1 << 26;

    @Param
    public Design design = Design.TINY;

    Kernels kernels;
    Floats in;
    Floats out;
    private WorkQueue stream;
    private Launch launch;

    @Setup
    public void open() {
        Cuda cuda = Cuda.primary(0);
        stream = cuda.stream();
        kernels = cuda.compile(Limits.class, "limits.cu", Build.OPTIMISED);
        in = cuda.allocate(LENGTH);
        out = cuda.allocate(LENGTH);
        stream.run(kernels.bind("clear", Size.of(LENGTH / 1024), Size.of(256), in));
        launch = design.bind(this);
    }

    /** One operation of any design, on the same buffers. */
    public Runnable operation(Design other) {
        Launch bound = other.bind(this);
        return () -> stream.run(bound);
    }

    @Benchmark
    public void run() {
        stream.run(launch);
    }
}
