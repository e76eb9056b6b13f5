package io.github.warptally.samples.cuda;

import static io.github.warptally.amd.Hip.check;
import static io.github.warptally.amd.Hip.handle;

import io.github.warptally.amd.Amd;
import io.github.warptally.amd.Hip;
import io.github.warptally.bindings.hip.HipH;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.List;

/** AMD's runtime. */
final class HipApi implements Api {

    @Override
    public Runnable open(int device) {
        Hip.load();
        check(HipH.hipInit(0), "hipInit");
        check(HipH.hipSetDevice(device), "hipSetDevice");
        // A fork runs one lesson, and its memory goes with it.
        return () -> {};
    }

    @Override
    public MemorySegment compile(Class<?> owner, String file, int device, Build build, Arena arena) {
        return Rtc.HIPRTC.compile(
                owner, file, Amd.of(List.of()).nodes().getFirst().gpu().chip(), build, arena);
    }

    @Override
    public MemorySegment load(MemorySegment code) {
        return handle("hipModuleLoadData", out -> HipH.hipModuleLoadData(out, code));
    }

    @Override
    public MemorySegment function(MemorySegment module, String name) {
        return handle(
                "hipModuleGetFunction of " + name,
                out -> HipH.hipModuleGetFunction(out, module, Arena.ofAuto().allocateFrom(name)));
    }

    @Override
    public void launch(MemorySegment function, Size grid, Size block, MemorySegment stream, MemorySegment arguments) {
        check(
                HipH.hipModuleLaunchKernel(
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
                "hipModuleLaunchKernel");
    }

    @Override
    public long allocate(long bytes) {
        return handle("hipMalloc", out -> HipH.hipMalloc(out, bytes)).address();
    }

    @Override
    public void upload(long address, MemorySegment host) {
        check(HipH.hipMemcpyHtoD(MemorySegment.ofAddress(address), host, host.byteSize()), "hipMemcpyHtoD");
    }

    @Override
    public void download(MemorySegment host, long address) {
        check(HipH.hipMemcpyDtoH(host, MemorySegment.ofAddress(address), host.byteSize()), "hipMemcpyDtoH");
    }

    @Override
    public MemorySegment stream() {
        return handle("hipStreamCreate", out -> HipH.hipStreamCreateWithFlags(out, HipH.hipStreamNonBlocking()));
    }

    @Override
    public void await(MemorySegment stream) {
        check(HipH.hipStreamSynchronize(stream), "hipStreamSynchronize");
    }

    @Override
    public void awaitDevice() {
        check(HipH.hipDeviceSynchronize(), "hipDeviceSynchronize");
    }
}
