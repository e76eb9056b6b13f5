package io.github.warptally.samples.cuda;

import io.github.warptally.bindings.cuda.CudaH;
import io.github.warptally.nvidia.driver.Driver;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.function.IntToDoubleFunction;

/** A context that is current on the thread that opened it. On an AMD GPU, HIP stands in for CUDA. */
public final class Cuda implements AutoCloseable {
    private static final Api API = Api.OF_THIS_MACHINE;

    private final Arena arena = Arena.ofAuto();
    private final int device;
    private final Runnable release;

    private Cuda(int device, Runnable release) {
        this.device = device;
        this.release = release;
    }

    /** The context that the vendor's runtime and most libraries share. */
    public static Cuda primary(int index) {
        return new Cuda(index, API.open(index));
    }

    /** NVIDIA only. */
    public static Cuda separate(int index) {
        Driver.start();
        MemorySegment context = Driver.handle("cuCtxCreate", out -> CudaH.cuCtxCreate_v2(out, 0, Driver.device(index)));
        return new Cuda(index, () -> Driver.check(CudaH.cuCtxDestroy_v2(context), "cuCtxDestroy"));
    }

    /** Compiles a source file that lies beside {@code owner}. */
    public Kernels compile(Class<?> owner, String file, Build build) {
        return new Kernels(API.load(API.compile(owner, file, device, build, arena)));
    }

    public Floats allocate(int length) {
        return new Floats(API.allocate((long) length * Float.BYTES), length);
    }

    public Floats upload(int length, IntToDoubleFunction values) {
        Floats floats = allocate(length);
        floats.fill(values);
        // A copy from pageable memory may return before it lands, and the lessons' streams do not wait for it.
        API.awaitDevice();
        return floats;
    }

    public WorkQueue stream() {
        return new WorkQueue(API.stream());
    }

    @Override
    public void close() {
        release.run();
    }
}
