package io.github.warptally.samples;

import io.github.warptally.samples.cuda.Floats;
import io.github.warptally.samples.cuda.Launch;
import io.github.warptally.samples.cuda.Size;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;

/**
 * Which unit does the work. The naive product leans on the caches, as {@code gpu.l1.hit.rate} and {@code gpu.l2.bytes}
 * show. Tiles raise {@code gpu.fp32.utilization}. The last variant moves the arithmetic to the tensor cores, and
 * {@code gpu.tensor.utilization} says how much of them it still leaves unused.
 */
public class Lesson4MatrixProduct extends Lesson {
    private static final int SIDE = 2048;

    @Param({"naive", "tiled", "tensor"})
    public String variant;

    private Floats c;

    @Override
    @Initializer
    Launch prepare() {
        Floats a = cuda.upload(SIDE * SIDE, i -> input(i, 3));
        Floats b = cuda.upload(SIDE * SIDE, i -> input(~i, 3));
        c = cuda.allocate(SIDE * SIDE);
        int tile = variant.equals("naive") ? 16 : 64;
        Size block = variant.equals("tensor") ? Size.of(128) : new Size(16, 16);
        return compile("product.cu")
                .bind("product_" + variant, new Size(SIDE / tile, SIDE / tile), block, a, b, c, SIDE);
    }

    @Override
    void check() {
        c.expect(
                CHECK_STEP,
                i -> IntStream.range(0, SIDE)
                        .map(k -> input(i / SIDE * SIDE + k, 3) * input(~(k * SIDE + i % SIDE), 3))
                        .sum());
    }

    @Benchmark
    public void product() {
        stream.run(launch);
    }
}
