package io.github.warptally.nvidia.cupti;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import io.github.warptally.bindings.cupti.CuptiH;
import io.github.warptally.ffi.ToolkitLibrary;
import io.github.warptally.metric.CounterException;
import io.github.warptally.metric.Reason;
import io.github.warptally.nvidia.driver.Platform;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.LongStream;

/** Loads CUPTI, and holds the conventions that all of its calls share. */
public final class Cupti {

    private Cupti() {}

    public static void load(Path file) {
        // No CUPTI asks for libnvperf_target.so, which would take 100 MB.
        ToolkitLibrary.load(file, "libnvperf_host.so");
    }

    public static void initialize() {
        try (var arena = Arena.ofConfined()) {
            check(
                    CuptiH.cuptiProfilerInitialize(
                            params(arena, CuptiH.CUpti_Profiler_Initialize_Params_STRUCT_SIZE())),
                    "cuptiProfilerInitialize");
        }
    }

    /** A zeroed parameter block. Every one starts with its own size. */
    public static MemorySegment params(Arena arena, long structSize) {
        MemorySegment params = arena.allocate(structSize, Long.BYTES);
        params.set(JAVA_LONG, 0, structSize);
        return params;
    }

    public static MemorySegment strings(Arena arena, List<String> strings) {
        MemorySegment array = arena.allocate(ADDRESS, strings.size());
        for (int i = 0; i < strings.size(); i++) {
            array.setAtIndex(ADDRESS, i, arena.allocateFrom(strings.get(i)));
        }
        return array;
    }

    public static List<String> strings(MemorySegment array, long count) {
        return LongStream.range(0, count)
                .mapToObj(i -> array.getAtIndex(CuptiH.C_POINTER, i).getString(0))
                .toList();
    }

    /** Empty for a null pointer. */
    public static String text(MemorySegment pointer) {
        return pointer.address() == 0 ? "" : pointer.getString(0);
    }

    public static void check(int status, String call) {
        if (status != CuptiH.CUPTI_SUCCESS()) {
            String origin = " (" + call + ": " + name(status) + ")";
            throw status == CuptiH.CUPTI_ERROR_INSUFFICIENT_PRIVILEGES()
                    ? new CounterException(
                            new Reason.NoPermission(Platform.current().permissionFix() + origin))
                    : new CounterException(explain(status) + origin);
        }
    }

    private static String explain(int status) {

        if (status == CuptiH.CUPTI_ERROR_VIRTUALIZED_DEVICE_INSUFFICIENT_PRIVILEGES()) {
            return DeviceSupport.VIRTUAL_GPU_DISABLED;
        }
        if (status == CuptiH.CUPTI_ERROR_HARDWARE_BUSY()
                || status == CuptiH.CUPTI_ERROR_MULTIPLE_SUBSCRIBERS_NOT_SUPPORTED()
                || status == CuptiH.CUPTI_ERROR_OLD_PROFILER_API_INITIALIZED()) {
            return "Another tool holds the GPU's counters. Stop Nsight or the other profiled run, or pause DCGM with 'dcgmi profile --pause'.";
        }
        return "CUPTI failed. Check that libnvperf_host.so lies beside it (conda has that in cuda-cupti-dev) and that its version is the CUDA version that nvidia-smi shows, or name another with cupti=PATH.";
    }

    private static String name(int status) {
        try (var arena = Arena.ofConfined()) {
            MemorySegment text = arena.allocate(CuptiH.C_POINTER);
            return (CuptiH.cuptiGetResultString(status, text) == CuptiH.CUPTI_SUCCESS()
                            ? text.get(CuptiH.C_POINTER, 0).getString(0) + ", "
                            : "")
                    + "error " + status;
        }
    }
}
