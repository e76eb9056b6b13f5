package io.github.warptally.nvidia.driver;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import io.github.warptally.bindings.cuda.CudaH;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** A CUDA context of the benchmark's. Its faults are the benchmark's to meet, so they are not reported here. */
public record Context(long address, int device) {
    /** The one that is current on this thread. */
    public static Optional<Context> current() {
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
    public static Optional<Context> openPrimary() {
        return IntStream.range(0, Driver.deviceCount())
                .map(Driver::device)
                .filter(Driver::hasPrimaryContext)
                .mapToObj(Context::retainPrimary)
                .findFirst();
    }

    public static Context retainPrimary(int device) {
        MemorySegment context =
                Driver.handle("cuDevicePrimaryCtxRetain", out -> CudaH.cuDevicePrimaryCtxRetain(out, device));
        return new Context(context.address(), device);
    }

    public void makeCurrent() {
        Driver.check(CudaH.cuCtxSetCurrent(MemorySegment.ofAddress(address)), "cuCtxSetCurrent");
    }

    /** Waits for its queued work. */
    public void drain() {
        var _ = within(address, () -> Optional.of(CudaH.cuCtxSynchronize()));
    }

    static Optional<Context> at(long address) {
        return within(address, Context::current);
    }

    private static <T> Optional<T> within(long address, Supplier<Optional<T>> call) {
        if (CudaH.cuCtxPushCurrent_v2(MemorySegment.ofAddress(address)) != CudaH.CUDA_SUCCESS()) {
            return Optional.empty();
        }
        try (var arena = Arena.ofConfined()) {
            Optional<T> answer = call.get();
            CudaH.cuCtxPopCurrent_v2(arena.allocate(JAVA_LONG));
            return answer;
        }
    }
}
