package io.github.warptally.samples.cuda;

import io.github.warptally.amd.Amd;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/** The calls that CUDA and HIP have in common. Saxpy and the transpose need no others. */
interface Api {
    /** Constant, so that the JIT leaves no trace of the choice in a launch. */
    Api OF_THIS_MACHINE = Amd.isTheVendor() ? new HipApi() : new CudaApi();

    /** Makes the device's shared context current on this thread. Returns what lets go of it. */
    Runnable open(int device);

    MemorySegment compile(Class<?> owner, String file, int device, Build build, Arena arena);

    MemorySegment load(MemorySegment code);

    MemorySegment function(MemorySegment module, String name);

    void launch(MemorySegment function, Size grid, Size block, MemorySegment stream, MemorySegment arguments);

    long allocate(long bytes);

    void upload(long address, MemorySegment host);

    void download(MemorySegment host, long address);

    /** One that does not wait for the default stream. */
    MemorySegment stream();

    void await(MemorySegment stream);

    void awaitDevice();
}
