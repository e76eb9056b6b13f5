package io.github.warptally.samples;

import io.github.warptally.samples.cuda.Floats;
import io.github.warptally.samples.cuda.Launch;
import io.github.warptally.samples.cuda.Size;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;

/**
 * Bandwidth. {@code y = a * x + y} must read 8 bytes and write 4 for each element, and {@code gpu.dram.utilization}
 * says how near a variant is to the time that this takes. All three move the same bytes; wider and better ordered
 * accesses keep more of them in flight.
 */
public class Lesson1Saxpy extends Lesson {
    private static final int LENGTH = 1 << 26;
    private static final int BLOCK = 256;
    private static final float A = 3;

    @Param({"strided", "scalar", "vector"})
    public String variant;

    private Floats y;

    @Override
    @Initializer
    Launch prepare() {
        Floats x = cuda.upload(LENGTH, i -> input(i, 8));
        y = cuda.upload(LENGTH, i -> input(~i, 8));
        int threads = variant.equals("vector") ? LENGTH / 4 : LENGTH;
        return compile("saxpy.cu").bind("saxpy_" + variant, Size.of(threads / BLOCK), Size.of(BLOCK), A, x, y);
    }

    @Override
    void check() {
        y.expect(CHECK_STEP, i -> A * input(i, 8) + input(~i, 8));
    }

    @Benchmark
    public void saxpy() {
        stream.run(launch);
    }
}
