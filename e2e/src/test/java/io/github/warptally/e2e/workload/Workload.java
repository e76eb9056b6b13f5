package io.github.warptally.e2e.workload;

import io.github.warptally.samples.cuda.Build;
import io.github.warptally.samples.cuda.Cuda;
import io.github.warptally.samples.cuda.Launch;
import io.github.warptally.samples.cuda.Size;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** One kernel or copy an operation, named by a parameter, for the checks that need real hardware. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
public class Workload {
    public static final int COPY_BYTES = 16 << 20;

    @Param({"fp32", "fp64", "stencil", "gather", "histogram", "mandelbrot", "special", "spills", "halves"})
    public String kernel;

    @Param("OPTIMISED")
    public Build build;

    /** More than one run as a graph. */
    @Param("1")
    public int launches;

    private Rig rig;
    private Runnable operation;

    @Setup
    public void open() {
        rig = new Rig(Cuda.primary(0), build);
        Launch empty = rig.kernels.bind("empty", Size.of(1), Size.of(32));
        operation = switch (kernel) {
            case "empty" -> waitingFor(empty);
            case "async" -> () -> rig.stream.submit(empty);
            case "queue" -> {
                Launch slow = rig.bind("fp64", Rig.HEAVY_BLOCKS, rig.out);
                yield () -> rig.stream.submit(slow);
            }
            case "graph" -> waitingFor(rig.stream.graphOf(empty.times(10)));
            case "upload" -> copying(rig.out::copyFrom);
            case "download" -> copying(rig.out::copyTo);
            case "fp32", "fp64" -> waitingFor(rig.bind(kernel, Rig.HEAVY_BLOCKS, rig.out));
            default ->
                waitingFor(
                        rig.bind(kernel, Rig.HEAVY_BLOCKS, rig.cuda.upload(Rig.LENGTH, i -> (i * 0x9E3779B1) >>> 24)));
        };
    }

    private Runnable waitingFor(Launch launch) {
        Launch all = launches == 1 ? launch : rig.stream.graphOf(launch.times(launches));
        return () -> rig.stream.run(all);
    }

    private static Runnable copying(Consumer<MemorySegment> copy) {
        MemorySegment host = Arena.global().allocate(COPY_BYTES);
        return () -> copy.accept(host);
    }

    @TearDown
    public void close() {
        rig.close();
    }

    @Benchmark
    public void run() {
        operation.run();
    }
}
