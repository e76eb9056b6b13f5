package io.github.warptally.samples;

import io.github.warptally.samples.cuda.Floats;
import io.github.warptally.samples.cuda.Launch;
import io.github.warptally.samples.cuda.Size;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;

/**
 * Coalescing. The naive variant writes columns, one float to a sector, and {@code gpu.l2.bytes} shows the waste.
 * A tile in shared memory ends that. Padding the tile then ends its bank conflicts, and
 * {@code gpu.dram.utilization} rises with no change in traffic.
 */
public class Lesson2Transpose extends Lesson {
    private static final int SIDE = 8192;
    private static final int TILE = 32;
    private static final int ROWS = 8;

    @Param({"naive", "tiled", "padded"})
    public String variant;

    private Floats out;

    @Override
    @Initializer
    Launch prepare() {
        Floats in = cuda.upload(SIDE * SIDE, i -> input(i, 20));
        out = cuda.allocate(SIDE * SIDE);
        return compile("transpose.cu")
                .bind("transpose_" + variant, new Size(SIDE / TILE, SIDE / TILE), new Size(TILE, ROWS), in, out, SIDE);
    }

    @Override
    void check() {
        out.expect(CHECK_STEP, i -> input(i % SIDE * SIDE + i / SIDE, 20));
    }

    @Benchmark
    public void transpose() {
        stream.run(launch);
    }
}
