package io.github.warptally.nvidia.driver;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import io.github.warptally.bindings.cuda.CudaH;
import io.github.warptally.metric.CounterException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/** Empties L2 by reading other memory. Writing would leave lines whose eviction the next kernel pays for. */
public final class CacheFlush implements Runnable {
    private static final int BLOCK = 256;
    private static final int BYTES_PER_THREAD = 32;
    /** The cache does not evict strictly the oldest line. */
    private static final int TIMES_THE_CACHE = 4;

    private static final String KERNEL = """
            .version 7.0
            .target sm_50
            .address_size 64
            .visible .entry warptally_flush(.param .u64 start) {
              .reg .b32 %r<4>;
              .reg .b64 %a<2>;
              ld.param.u64 %a0, [start];
              mov.u32 %r0, %ctaid.x;
              mov.u32 %r1, %tid.x;
              mad.lo.u32 %r2, %r0, 256, %r1;
              mad.wide.u32 %a1, %r2, 32, %a0;
              ld.volatile.global.u32 %r3, [%a1];
              ret;
            }
            """;

    private final Arena arena = Arena.ofAuto();
    private final MemorySegment function;

    private final MemorySegment arguments;
    private final int blocks;
    private final boolean canPersist;

    /** For the calling thread's context. */
    public CacheFlush() {
        Driver.start();
        Context context = Context.current()
                .or(Context::openPrimary)
                .orElseThrow(() ->
                        new CounterException("ColdCache needs the benchmark to open a CUDA context in its set-up."));
        context.makeCurrent();
        blocks = TIMES_THE_CACHE
                * (Driver.attribute(context.device(), CudaH.CU_DEVICE_ATTRIBUTE_L2_CACHE_SIZE())
                        / (BLOCK * BYTES_PER_THREAD));
        function = Driver.function(KERNEL, "warptally_flush");
        canPersist = Driver.attribute(context.device(), CudaH.CU_DEVICE_ATTRIBUTE_MAX_PERSISTING_L2_CACHE_SIZE()) > 0;
        MemorySegment buffer = arena.allocate(JAVA_LONG);
        Driver.check(CudaH.cuMemAlloc_v2(buffer, (long) blocks * BLOCK * BYTES_PER_THREAD), "cuMemAlloc");
        arguments = arena.allocateFrom(ADDRESS, buffer);
    }

    /** Returns when the cache is cold. */
    @Override
    public void run() {
        Driver.check(CudaH.cuCtxSynchronize(), "cuCtxSynchronize");
        // Ordinary reads do not evict lines that were marked as persisting.
        if (canPersist) {
            Driver.check(CudaH.cuCtxResetPersistingL2Cache(), "cuCtxResetPersistingL2Cache");
        }
        Driver.check(
                CudaH.cuLaunchKernel(
                        function, blocks, 1, 1, BLOCK, 1, 1, 0, MemorySegment.NULL, arguments, MemorySegment.NULL),
                "cuLaunchKernel");
        Driver.check(CudaH.cuCtxSynchronize(), "cuCtxSynchronize");
    }
}
