package io.github.warptally.samples.cuda;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT;

import io.github.warptally.bindings.cuda.CudaH;
import io.github.warptally.nvidia.Driver;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToIntFunction;

/** A context that is current on the thread that opened it. Closing it frees all that was made in it. */
public final class Cuda implements AutoCloseable {
    private final Arena arena = Arena.ofAuto();
    private final int device;
    private final Runnable release;

    private Cuda(int index, boolean primary) {
        Driver.start();
        int handle = Driver.device(index);
        device = handle;
        if (primary) {
            MemorySegment context =
                    make("cuDevicePrimaryCtxRetain", out -> CudaH.cuDevicePrimaryCtxRetain(out, handle));
            Driver.check(CudaH.cuCtxSetCurrent(context), "cuCtxSetCurrent");
            release = () -> Driver.check(CudaH.cuDevicePrimaryCtxRelease_v2(handle), "cuDevicePrimaryCtxRelease");
        } else {
            MemorySegment context = make("cuCtxCreate", out -> CudaH.cuCtxCreate_v2(out, 0, handle));
            release = () -> Driver.check(CudaH.cuCtxDestroy_v2(context), "cuCtxDestroy");
        }
    }

    /** The context that CUDA's runtime and most libraries share. */
    public static Cuda primary(int index) {
        return new Cuda(index, true);
    }

    public static Cuda separate(int index) {
        return new Cuda(index, false);
    }

    /** Compiles a source file that lies beside {@code owner}. */
    public Kernels compile(Class<?> owner, String file, Build build) {
        MemorySegment code = Nvrtc.compile(owner, file, Driver.computeCapability(device), build, arena);
        return new Kernels(make("cuModuleLoadData", out -> CudaH.cuModuleLoadData(out, code)));
    }

    public Floats allocate(int length) {
        return new Floats(
                make("cuMemAlloc", out -> CudaH.cuMemAlloc_v2(out, (long) length * Float.BYTES))
                        .address(),
                length);
    }

    public Floats upload(int length, IntToDoubleFunction values) {
        Floats floats = allocate(length);
        try (var scratch = Arena.ofConfined()) {
            MemorySegment host = scratch.allocate(JAVA_FLOAT, length);
            for (int i = 0; i < length; i++) {
                host.setAtIndex(JAVA_FLOAT, i, (float) values.applyAsDouble(i));
            }
            floats.copyFrom(host);
        }
        // A copy from pageable memory may return before it lands, and the lessons' streams do not wait for it.
        Driver.check(CudaH.cuCtxSynchronize(), "cuCtxSynchronize");
        return floats;
    }

    public WorkQueue stream() {
        return new WorkQueue(make("cuStreamCreate", out -> CudaH.cuStreamCreate(out, CudaH.CU_STREAM_NON_BLOCKING())));
    }

    /** Runs a call that hands back one handle. */
    static MemorySegment make(String name, ToIntFunction<MemorySegment> call) {
        return Driver.read(name, call, out -> out.get(ADDRESS, 0));
    }

    @Override
    public void close() {
        release.run();
    }
}
