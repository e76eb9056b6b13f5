package io.github.warptally.samples.cuda;

import static java.lang.foreign.ValueLayout.ADDRESS;

import io.github.warptally.amd.Amd;
import io.github.warptally.bindings.hip.HipH;
import io.github.warptally.ffi.ToolkitLibrary;
import io.github.warptally.ffi.ToolkitSearch;
import io.github.warptally.metric.CounterException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.List;
import java.util.function.ToIntFunction;

/** AMD's runtime. */
final class HipApi implements Api {
    static void loadLibraries() {
        ToolkitSearch search = ToolkitSearch.onThisMachine();
        Path runtime = search.find("amdhip64").stream()
                .findFirst()
                .orElseThrow(() -> new CounterException(
                        "No HIP: libamdhip64.so was not found. Install ROCm, or point ROCM_PATH at it."));
        // Before ROCm 5.3, the runtime itself holds the compiler.
        ToolkitLibrary.load(runtime, "libhiprtc.so*");
    }

    private static void check(int status, String call) {
        if (status != HipH.hipSuccess()) {
            throw new CounterException(call + " failed with HIP error " + status + ": "
                    + HipH.hipGetErrorString(status).getString(0) + ".");
        }
    }

    private static MemorySegment make(String name, ToIntFunction<MemorySegment> call) {
        MemorySegment out = Arena.ofAuto().allocate(ADDRESS);
        check(call.applyAsInt(out), name);
        return out.get(ADDRESS, 0);
    }

    @Override
    public Runnable open(int device) {
        loadLibraries();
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
        return make("hipModuleLoadData", out -> HipH.hipModuleLoadData(out, code));
    }

    @Override
    public MemorySegment function(MemorySegment module, String name) {
        return make(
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
        return make("hipMalloc", out -> HipH.hipMalloc(out, bytes)).address();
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
        return make("hipStreamCreate", out -> HipH.hipStreamCreateWithFlags(out, HipH.hipStreamNonBlocking()));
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
