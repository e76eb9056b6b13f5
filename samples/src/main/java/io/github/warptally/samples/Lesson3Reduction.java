package io.github.warptally.samples;

import io.github.warptally.samples.cuda.Floats;
import io.github.warptally.samples.cuda.Launch;
import io.github.warptally.samples.cuda.Size;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;

/**
 * Instructions. Each variant reads the array once and leaves a sum for each block, so their DRAM reads are equal.
 * {@code gpu.instructions} tells them apart: a warp runs a step whether one of its threads needs it or all do.
 */
public class Lesson3Reduction extends Lesson {
    private static final int LENGTH = 1 << 26;
    private static final int BLOCK = 256;

    @Param({"divergent", "sequential", "shuffle"})
    public String variant;

    private Floats sums;

    @Override
    @Initializer
    Launch prepare() {
        Floats in = cuda.upload(LENGTH, i -> input(i, 8));
        sums = cuda.allocate(LENGTH / elementsPerBlock());
        return compile("reduction.cu").bind("reduction_" + variant, Size.of(sums.length()), Size.of(BLOCK), in, sums);
    }

    @Override
    void check() {
        int each = elementsPerBlock();
        sums.expect(
                CHECK_STEP,
                block -> IntStream.range(block * each, (block + 1) * each)
                        .map(i -> input(i, 8))
                        .sum());
    }

    private int elementsPerBlock() {
        return variant.equals("shuffle") ? 4 * BLOCK : BLOCK;
    }

    @Benchmark
    public void reduction() {
        stream.run(launch);
    }
}
