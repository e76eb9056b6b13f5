package io.github.warptally.e2e.workload;

import io.github.warptally.samples.cuda.Build;
import io.github.warptally.samples.cuda.Cuda;
import io.github.warptally.samples.cuda.Floats;
import io.github.warptally.samples.cuda.Kernels;
import io.github.warptally.samples.cuda.Launch;
import io.github.warptally.samples.cuda.Size;
import io.github.warptally.samples.cuda.WorkQueue;

/** A context with kernels of known shapes, for one thread. */
public final class Rig implements AutoCloseable {
    public static final int BLOCKS = 64;
    public static final int HEAVY_BLOCKS = 4096;
    public static final int WARPS_PER_BLOCK = 8;
    static final int LENGTH = 1 << 25;

    final Cuda cuda;
    final WorkQueue stream;
    final Kernels kernels;
    final Floats out;
    final Launch light;
    final Launch heavy;

    Rig(Cuda cuda, Build build) {
        this.cuda = cuda;
        stream = cuda.stream();
        kernels = cuda.compile(Rig.class, "workloads.cu", build);
        out = cuda.allocate(LENGTH);
        light = bind("fp32", BLOCKS, out);
        heavy = bind("fp32", HEAVY_BLOCKS, out);
    }

    Rig(Cuda cuda) {
        this(cuda, Build.OPTIMISED);
    }

    Launch bind(String kernel, int blocks, Floats in) {
        return kernels.bind(kernel, Size.of(blocks), Size.of(32 * WARPS_PER_BLOCK), in, out, 0.5f);
    }

    @Override
    public void close() {
        stream.await();
        cuda.close();
    }
}
