package io.github.warptally.libraries;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;

/**
 * The problem that every library solves: {@code out = a * x + y} over 2^24 floats. One operation is 65,536 blocks,
 * 524,288 warps and 2^25 flops. It reads 2^27 bytes and writes 2^26.
 */
final class Saxpy {
    static final int LENGTH = 1 << 24;
    static final long BYTES = (long) LENGTH * Float.BYTES;
    static final int BLOCK = 256;
    static final float A = 3;

    final float[] x = Numbers.scattered(LENGTH, 0);
    final float[] y = Numbers.scattered(LENGTH, 7);

    /** The kernel for CUDA's driver, which takes it as a C string. */
    static byte[] ptx() throws IOException {
        try (InputStream text = requireNonNull(Saxpy.class.getResourceAsStream("saxpy.ptx"))) {
            return (new String(text.readAllBytes(), US_ASCII) + '\0').getBytes(US_ASCII);
        }
    }

    void check(float[] out) {
        for (int i = 0; i < LENGTH; i++) {
            Numbers.expect(out, i, A * x[i] + y[i]);
        }
    }
}
