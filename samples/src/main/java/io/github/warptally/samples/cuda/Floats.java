package io.github.warptally.samples.cuda;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.function.IntToDoubleFunction;

/** An array in the device's memory. */
public record Floats(long address, int length) {
    public void copyFrom(MemorySegment host) {
        Api.OF_THIS_MACHINE.upload(address, host);
    }

    public void copyTo(MemorySegment host) {
        Api.OF_THIS_MACHINE.download(host, address);
    }

    /** Throws unless every {@code step}th element is exactly as expected. */
    public void expect(int step, IntToDoubleFunction expected) {
        try (var arena = Arena.ofConfined()) {
            MemorySegment host = arena.allocate(JAVA_FLOAT, length);
            copyTo(host);
            for (int i = 0; i < length; i += step) {
                if (host.getAtIndex(JAVA_FLOAT, i) != expected.applyAsDouble(i)) {
                    throw new IllegalStateException("The kernel is wrong: element " + i + " is "
                            + host.getAtIndex(JAVA_FLOAT, i) + ", not " + expected.applyAsDouble(i));
                }
            }
        }
    }
}
