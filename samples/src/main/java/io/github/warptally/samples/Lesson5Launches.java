package io.github.warptally.samples;

import io.github.warptally.samples.cuda.Floats;
import io.github.warptally.samples.cuda.Kernels;
import io.github.warptally.samples.cuda.Launch;
import io.github.warptally.samples.cuda.Size;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;

/**
 * Launch overhead. Ten tiny steps leave the GPU waiting for the host, as {@code gpu.busy} shows. A graph issues the
 * same {@code gpu.dispatches} by one call, and a fused kernel needs only one of them.
 */
public class Lesson5Launches extends Lesson {
    private static final int STEPS = 10;
    private static final int LENGTH = 256;

    @Param({"separate", "graph", "fused"})
    public String variant;

    private Floats values;

    @Override
    @Initializer
    Launch prepare() {
        values = cuda.upload(LENGTH, i -> i);
        Kernels kernels = compile("launches.cu");
        Launch steps = kernels.bind("launches_step", Size.of(1), Size.of(LENGTH), values)
                .times(STEPS);
        return switch (variant) {
            case "separate" -> steps;
            case "graph" -> stream.graphOf(steps);
            default -> kernels.bind("launches_" + variant, Size.of(1), Size.of(LENGTH), values, STEPS);
        };
    }

    @Override
    void check() {
        values.expect(1, i -> i + STEPS);
    }

    @Benchmark
    public void launches() {
        stream.run(launch);
    }
}
