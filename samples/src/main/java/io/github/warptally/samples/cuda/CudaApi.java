package io.github.warptally.samples.cuda;

import io.github.warptally.bindings.cuda.CudaH;
import io.github.warptally.nvidia.driver.Driver;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/** NVIDIA's driver. */
final class CudaApi implements Api {

    @Override
    public Runnable open(int index) {
        Driver.start();
        int device = Driver.device(index);
        MemorySegment context =
                Driver.handle("cuDevicePrimaryCtxRetain", out -> CudaH.cuDevicePrimaryCtxRetain(out, device));
        Driver.check(CudaH.cuCtxSetCurrent(context), "cuCtxSetCurrent");
        return () -> Driver.check(CudaH.cuDevicePrimaryCtxRelease_v2(device), "cuDevicePrimaryCtxRelease");
    }

    @Override
    public MemorySegment compile(Class<?> owner, String file, int device, Build build, Arena arena) {
        return Rtc.NVRTC.compile(owner, file, "sm_" + Driver.computeCapability(Driver.device(device)), build, arena);
    }

    @Override
    public MemorySegment load(MemorySegment code) {
        return Driver.handle("cuModuleLoadData", out -> CudaH.cuModuleLoadData(out, code));
    }

    @Override
    public MemorySegment function(MemorySegment module, String name) {
        return Driver.handle(
                "cuModuleGetFunction of " + name,
                out -> CudaH.cuModuleGetFunction(out, module, Arena.ofAuto().allocateFrom(name)));
    }

    @Override
    public void launch(MemorySegment function, Size grid, Size block, MemorySegment stream, MemorySegment arguments) {
        Driver.check(
                CudaH.cuLaunchKernel(
                        function,
                        grid.x(),
                        grid.y(),
                        1,
                        block.x(),
                        block.y(),
                        1,
                        0,
                        stream,
                        arguments,
                        MemorySegment.NULL),
                "cuLaunchKernel");
    }

    @Override
    public long allocate(long bytes) {
        return Driver.handle("cuMemAlloc", out -> CudaH.cuMemAlloc_v2(out, bytes))
                .address();
    }

    @Override
    public void upload(long address, MemorySegment host) {
        Driver.check(CudaH.cuMemcpyHtoD_v2(address, host, host.byteSize()), "cuMemcpyHtoD");
    }

    @Override
    public void download(MemorySegment host, long address) {
        Driver.check(CudaH.cuMemcpyDtoH_v2(host, address, host.byteSize()), "cuMemcpyDtoH");
    }

    @Override
    public MemorySegment stream() {
        return Driver.handle("cuStreamCreate", out -> CudaH.cuStreamCreate(out, CudaH.CU_STREAM_NON_BLOCKING()));
    }

    @Override
    public void await(MemorySegment stream) {
        Driver.check(CudaH.cuStreamSynchronize(stream), "cuStreamSynchronize");
    }

    @Override
    public void awaitDevice() {
        Driver.check(CudaH.cuCtxSynchronize(), "cuCtxSynchronize");
    }
}
