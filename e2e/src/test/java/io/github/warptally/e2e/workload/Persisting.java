package io.github.warptally.e2e.workload;

import io.github.warptally.bindings.cuda.CudaH;
import io.github.warptally.jmh.ColdCache;
import io.github.warptally.nvidia.driver.Driver;
import io.github.warptally.samples.cuda.Build;
import io.github.warptally.samples.cuda.Cuda;
import io.github.warptally.samples.cuda.Floats;
import io.github.warptally.samples.cuda.Kernels;
import io.github.warptally.samples.cuda.Launch;
import io.github.warptally.samples.cuda.Size;
import io.github.warptally.samples.cuda.WorkQueue;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** A kernel whose lines persist in L2. It needs Ampere or later. */
@State(Scope.Thread)
public class Persisting {
    public static final int BYTES = 4 << 20;

    private static final int BLOCK = 256;

    private WorkQueue stream;
    private Launch persist;

    @Setup
    public void open() {
        Cuda cuda = Cuda.primary(0);
        int most = Driver.attribute(Driver.device(0), CudaH.CU_DEVICE_ATTRIBUTE_MAX_PERSISTING_L2_CACHE_SIZE());
        Driver.check(CudaH.cuCtxSetLimit(CudaH.CU_LIMIT_PERSISTING_L2_CACHE_SIZE(), most), "cuCtxSetLimit");
        stream = cuda.stream();
        Kernels kernels = cuda.compile(Persisting.class, "persisting.cu", Build.OPTIMISED);
        Floats kept = cuda.upload(BYTES / Float.BYTES, i -> i);

        persist = kernels.bind("persist", Size.of(kept.length() / BLOCK), Size.of(BLOCK), kept, cuda.allocate(1));
    }

    @Benchmark
    public void cold(ColdCache cache) {
        stream.run(persist);
    }
}
