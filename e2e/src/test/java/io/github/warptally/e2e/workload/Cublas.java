package io.github.warptally.e2e.workload;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import io.github.warptally.bindings.cuda.CudaH;
import io.github.warptally.ffi.ToolkitSearch;
import io.github.warptally.nvidia.driver.Driver;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import java.util.Map;
import java.util.stream.Stream;

/** Tuned kernels, in which a diagnosis should find no fault. */
public final class Cublas {
    private static final int SIDE = 4096;
    private static final int REAL_32F = 0;
    private static final int REAL_16F = 2;
    private static final int COMPUTE_32F = 68;
    private static final int DEFAULT_ALGORITHM = -1;

    private final SymbolLookup library = SymbolLookup.libraryLookup(
            ToolkitSearch.onThisMachine().find("cublas").getFirst(), Arena.global());

    private Cublas() {}

    /** By name, on the buffers of an open device. */
    public static Map<String, Runnable> operations(Limits device) {
        var cublas = new Cublas();
        MemorySegment created = Arena.global().allocate(ADDRESS);
        cublas.call("cublasCreate_v2", created).run();
        MemorySegment handle = created.get(ADDRESS, 0);
        MemorySegment one = Arena.global().allocateFrom(JAVA_FLOAT, 1);
        long a = device.in.address();
        long b = a + 4L * SIDE * SIDE;
        long c = device.out.address();
        return Map.of(
                "cublas-sgemm",
                cublas.call("cublasSgemm_v2", handle, 0, 0, SIDE, SIDE, SIDE, one, a, SIDE, b, SIDE, one, c, SIDE),
                "cublas-hgemm",
                cublas.call(
                        "cublasGemmEx",
                        handle,
                        0,
                        0,
                        SIDE,
                        SIDE,
                        SIDE,
                        one,
                        a,
                        REAL_16F,
                        SIDE,
                        b,
                        REAL_16F,
                        SIDE,
                        one,
                        c,
                        REAL_32F,
                        SIDE,
                        COMPUTE_32F,
                        DEFAULT_ALGORITHM),
                "cublas-sgemv",
                cublas.call("cublasSgemv_v2", handle, 0, 2 * SIDE, 2 * SIDE, one, a, 2 * SIDE, b, 1, one, c, 1),
                "cublas-saxpy",
                cublas.call("cublasSaxpy_v2", handle, device.in.length(), one, a, 1, c, 1));
    }

    private Runnable call(String name, Object... arguments) {
        MemoryLayout[] layouts = Stream.of(arguments)
                .map(argument ->
                        argument instanceof Integer ? JAVA_INT : argument instanceof Long ? JAVA_LONG : ADDRESS)
                .toArray(MemoryLayout[]::new);
        MethodHandle function = Linker.nativeLinker()
                .downcallHandle(library.findOrThrow(name), FunctionDescriptor.of(JAVA_INT, layouts));
        return () -> {
            try {
                Driver.check((int) function.invokeWithArguments(arguments), name);
            } catch (Throwable e) {
                throw new IllegalStateException(e);
            }
            Driver.check(CudaH.cuCtxSynchronize(), "cuCtxSynchronize");
        };
    }
}
