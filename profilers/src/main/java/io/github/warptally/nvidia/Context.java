package io.github.warptally.nvidia;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import io.github.warptally.bindings.cuda.CudaH;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Collection;
import java.util.Optional;
import java.util.stream.IntStream;

/** A CUDA context of the benchmark's. Its faults are the benchmark's to meet, so they are not reported here. */
record Context(long address, int device) {
    /** The one that is current on this thread. */
    static Optional<Context> current() {
        try (var arena = Arena.ofConfined()) {
            MemorySegment context = arena.allocate(JAVA_LONG);
            MemorySegment device = arena.allocate(JAVA_INT);
            return CudaH.cuCtxGetCurrent(context) == CudaH.CUDA_SUCCESS()
                            && CudaH.cuCtxGetDevice(device) == CudaH.CUDA_SUCCESS()
                    ? Optional.of(new Context(context.get(JAVA_LONG, 0), device.get(JAVA_INT, 0)))
                    : Optional.empty();
        }
    }

    /** The first primary context that is open already. It stays retained, since this JVM only runs one benchmark. */
    static Optional<Context> openPrimary() {
        return IntStream.range(0, Driver.deviceCount())
                .map(Driver::device)
                .filter(Driver::hasPrimaryContext)
                .mapToObj(Context::retainPrimary)
                .findFirst();
    }

    static Context retainPrimary(int device) {
        MemorySegment context =
                Driver.handle("cuDevicePrimaryCtxRetain", out -> CudaH.cuDevicePrimaryCtxRetain(out, device));
        return new Context(context.address(), device);
    }

    void makeCurrent() {
        Driver.check(CudaH.cuCtxSetCurrent(MemorySegment.ofAddress(address)), "cuCtxSetCurrent");
    }

    /** Whether the device has a primary context, or one of these. */
    static boolean isOpen(int device, Collection<Context> contexts) {
        return Driver.hasPrimaryContext(device) || contexts.stream().anyMatch(context -> context.device == device);
    }

    /** Waits for its queued work, and returns the nanoseconds that this took. */
    long drain() {
        if (CudaH.cuCtxPushCurrent_v2(MemorySegment.ofAddress(address)) != CudaH.CUDA_SUCCESS()) {
            return 0;
        }
        try (var arena = Arena.ofConfined()) {
            long start = System.nanoTime();
            CudaH.cuCtxSynchronize();
            long nanos = System.nanoTime() - start;
            CudaH.cuCtxPopCurrent_v2(arena.allocate(JAVA_LONG));
            return nanos;
        }
    }
}
