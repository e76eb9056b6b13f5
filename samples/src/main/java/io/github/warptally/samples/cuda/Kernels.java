package io.github.warptally.samples.cuda;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/** The kernels of one source file. */
public record Kernels(MemorySegment module) {
    /** Binds a kernel to its shape and its arguments: {@link Floats}, integers and floats. */
    public Launch bind(String name, Size grid, Size block, Object... arguments) {
        Arena arena = Arena.ofAuto();
        // One segment holds the pointers and then the values, so that keeping it keeps both.
        MemorySegment slots = arena.allocate(JAVA_LONG, 2L * arguments.length);
        for (int i = 0; i < arguments.length; i++) {
            MemorySegment value = slots.asSlice((long) (arguments.length + i) * Long.BYTES);
            slots.setAtIndex(ADDRESS, i, value);
            switch (arguments[i]) {
                case Floats floats -> value.set(JAVA_LONG, 0, floats.address());
                case Integer number -> value.set(JAVA_INT, 0, number);
                case Float number -> value.set(JAVA_FLOAT, 0, number);
                default -> throw new IllegalArgumentException("Not a kernel argument: " + arguments[i]);
            }
        }
        MemorySegment function = Api.OF_THIS_MACHINE.function(module, name);
        return stream -> Api.OF_THIS_MACHINE.launch(function, grid, block, stream, slots);
    }
}
