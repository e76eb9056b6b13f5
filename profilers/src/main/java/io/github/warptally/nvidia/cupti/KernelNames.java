package io.github.warptally.nvidia.cupti;

import static java.lang.foreign.ValueLayout.ADDRESS;

import io.github.warptally.bindings.linux.LinuxH;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;

/** Turns C++'s mangled names into those of the source, with the C++ library that CUPTI itself needs. */
public final class KernelNames {
    /** By hand, since its header is C++. */
    private static final MethodHandle DEMANGLE = Linker.nativeLinker()
            .downcallHandle(
                    SymbolLookup.libraryLookup("libstdc++.so.6", Arena.global()).findOrThrow("__cxa_demangle"),
                    FunctionDescriptor.of(LinuxH.C_POINTER, ADDRESS, ADDRESS, ADDRESS, ADDRESS));

    private KernelNames() {}

    public static String readable(String name) {
        // It would read a C name such as "f" as a type.
        if (!name.startsWith("_Z")) {
            return name;
        }
        try (var arena = Arena.ofConfined()) {
            var text = (MemorySegment) DEMANGLE.invokeExact(
                    arena.allocateFrom(name), MemorySegment.NULL, MemorySegment.NULL, MemorySegment.NULL);
            String readable = text.address() == 0 ? name : text.getString(0);
            LinuxH.free(text);
            return readable;
        } catch (Throwable e) {
            throw new AssertionError(e);
        }
    }
}
