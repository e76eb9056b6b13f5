package io.github.warptally.samples;

import io.github.warptally.samples.cuda.Floats;
import io.github.warptally.samples.cuda.Kernels;
import io.github.warptally.samples.cuda.Launch;
import io.github.warptally.samples.cuda.Size;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.infra.Blackhole;

/**
 * The diagnoses that the other lessons lack. Each variant adds a constant to an array, in a way that earns one of them
 * or in a way that does not. The last two need {@code metrics=all}.
 */
public class Lesson7Faults extends Lesson {
    private static final int LENGTH = 1 << 24;
    private static final int THREADS = LENGTH / 4;
    private static final int BLOCK = 256;
    private static final int STEPS = 512;

    /** Each is named after what is diagnosed. */
    public enum Fault {
        /** The input is uploaded each time, though it could stay on the GPU. */
        TRANSFER,
        /** The host works between the launches. */
        HOST,
        /** Each launch does too little. */
        LAUNCH,
        /** The array is read and written sixteen times, where once would do. */
        MEMORY,
        /** It adds one at a time. */
        FP32,
        /** It does so in double precision, which these numbers do not need. */
        FP64,
        /** It adds by matrix products. */
        TENSOR,
        /** A block has half a warp. */
        OCCUPANCY,
        /** It looks up in a local array what it could compute. */
        SPILLS,
        /** The threads of a warp loop unequally often. */
        DIVERGENCE
    }

    @Param
    public Fault fault;

    @Param({"faulty", "fixed"})
    public String variant;

    private Kernels kernels;
    private Floats in;
    private Floats out;
    private int steps;

    @Override
    @Initializer
    Launch prepare() {
        kernels = compile("faults.cu");
        in = cuda.upload(LENGTH, i -> input(i, 8));
        out = cuda.allocate(LENGTH);
        steps = fault == Fault.TENSOR ? 8 * STEPS : STEPS;
        Launch once = whole("once");
        if (variant.equals("fixed")) {
            return switch (fault) {
                case MEMORY, FP64 -> whole("floats");
                case DIVERGENCE -> whole("even");
                default -> once;
            };
        }
        return switch (fault) {
            case TRANSFER -> uploading().then(once);
            case HOST -> once.then(_ -> Blackhole.consumeCPU(200_000));
            case LAUNCH ->
                IntStream.range(0, THREADS / 4096)
                        .mapToObj(slice -> part("once", in, 4096 * slice, 4096, BLOCK, steps))
                        .reduce(Launch::then)
                        .orElseThrow();
            case MEMORY ->
                part("floats", in, 0, THREADS, BLOCK, steps / 16)
                        .then(part("floats", out, 0, THREADS, BLOCK, steps / 16).times(15));
            case FP32 -> whole("floats");
            case FP64 -> whole("doubles");
            case TENSOR -> whole("products");
            case OCCUPANCY -> part("once", in, 0, THREADS, 16, steps);
            case SPILLS -> whole("table");
            case DIVERGENCE -> whole("uneven");
        };
    }

    private Launch whole(String kernel) {
        return part(kernel, in, 0, THREADS, BLOCK, steps);
    }

    private Launch part(String kernel, Floats from, int first, int threads, int block, int added) {
        return kernels.bind("faults_" + kernel, Size.of(threads / block), Size.of(block), from, out, first, added, 1f);
    }

    private Launch uploading() {
        MemorySegment host = Arena.ofAuto().allocate(ValueLayout.JAVA_FLOAT, LENGTH);
        in.copyTo(host);
        return _ -> in.copyFrom(host);
    }

    @Override
    void check() {
        out.expect(1, i -> input(i, 8) + steps);
    }

    @Benchmark
    public void faults() {
        stream.run(launch);
    }
}
