package io.github.warptally.libraries;

/** Inputs whose results are exact in any order of addition, and the check of a result. */
final class Numbers {
    private Numbers() {}

    /** Scattered whole numbers from 1 to 16. None is 0, so memory that was never written cannot pass as a result. */
    static float[] scattered(int length, int seed) {
        var values = new float[length];
        for (int i = 0; i < length; i++) {
            values[i] = 1 + (((i + seed) * 0x9E3779B1) >>> 28);
        }
        return values;
    }

    static void expect(float[] result, int index, float expected) {
        if (result[index] != expected) {
            throw new IllegalStateException("Element " + index + " is " + result[index] + ", not " + expected);
        }
    }
}
