package io.github.warptally.selfcheck;

import java.io.Serializable;

/**
 * A kernel whose counts follow from arithmetic, ready on one device. Each thread reads a float from each of two arrays,
 * does a chain of FMAs, and writes one float back. Each warp does one small matrix product, if the chip can.
 */
public interface KnownKernel {
    /** The arrays are then four times the largest L2. */
    int THREADS = 1 << 26;

    int BLOCK = 256;
    long ARRAY_BYTES = (long) THREADS * Float.BYTES;
    int FP32_FMAS = 64;
    int FP64_FMAS = 2;
    int TENSOR_OPERATIONS_A_WARP = 2048;

    /** It is called after the counters are open, as a benchmark's set-up is. */
    interface Loader extends Serializable {
        KnownKernel load();
    }

    int warpSize();

    void launch();

    /** Returns when all that was launched has run. */
    void await();
}
