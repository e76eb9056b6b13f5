package io.github.warptally.samples.cuda;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.function.IntToDoubleFunction;

/** An array in the device's memory. */
public record Floats(long address, int length) {
    /** A piece stays in the processor's cache. A whole array on the host would cost each fork a second of page faults. */
    private static final int PIECE = 1 << 18;

    public void copyFrom(MemorySegment host) {
        Api.OF_THIS_MACHINE.upload(address, host);
    }

    public void copyTo(MemorySegment host) {
        Api.OF_THIS_MACHINE.download(host, address);
    }

    void fill(IntToDoubleFunction values) {
        inPieces((start, piece, host) -> {
            for (int i = 0; i < piece.length; i++) {
                piece[i] = (float) values.applyAsDouble(start + i);
            }
            host.copyFrom(MemorySegment.ofArray(piece));
            from(start).copyFrom(host);
        });
    }

    /** Throws unless every {@code step}th element is exactly as expected. */
    public void expect(int step, IntToDoubleFunction expected) {
        inPieces((start, piece, host) -> {
            from(start).copyTo(host);
            MemorySegment.ofArray(piece).copyFrom(host);
            for (int i = Math.floorMod(-start, step); i < piece.length; i += step) {
                if (piece[i] != expected.applyAsDouble(start + i)) {
                    throw new IllegalStateException("The kernel is wrong: element " + (start + i) + " is " + piece[i]
                            + ", not " + expected.applyAsDouble(start + i));
                }
            }
        });
    }

    private Floats from(int start) {
        return new Floats(address + (long) start * Float.BYTES, length - start);
    }

    private interface PieceVisitor {
        /** The array and the native memory both have the piece's length. */
        void visit(int start, float[] piece, MemorySegment host);
    }

    private void inPieces(PieceVisitor visitor) {
        try (var arena = Arena.ofConfined()) {
            float[] whole = new float[PIECE];
            MemorySegment host = arena.allocate(JAVA_FLOAT, PIECE);
            for (int start = 0; start < length; start += PIECE) {
                float[] piece = length - start < PIECE ? new float[length - start] : whole;
                visitor.visit(start, piece, host.asSlice(0, (long) piece.length * Float.BYTES));
            }
        }
    }
}
