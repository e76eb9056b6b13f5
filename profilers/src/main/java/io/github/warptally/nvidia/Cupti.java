package io.github.warptally.nvidia;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import io.github.warptally.bindings.cupti.CuptiH;
import io.github.warptally.ffi.ToolkitLibrary;
import io.github.warptally.metric.CounterException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.LongStream;

/** Loads CUPTI, and holds the conventions that all of its calls share. */
final class Cupti {

    private Cupti() {}

    static void load(Path file) {
        // No CUPTI asks for libnvperf_target.so, which would take 100 MB.
        ToolkitLibrary.load(file, "libnvperf_host.so");
    }

    static void initialize() {
        try (var arena = Arena.ofConfined()) {
            check(
                    CuptiH.cuptiProfilerInitialize(
                            params(arena, CuptiH.CUpti_Profiler_Initialize_Params_STRUCT_SIZE())),
                    "cuptiProfilerInitialize");
        }
    }

    /** A zeroed parameter block. Every one starts with its own size. */
    static MemorySegment params(Arena arena, long structSize) {
        MemorySegment params = arena.allocate(structSize, Long.BYTES);
        params.set(JAVA_LONG, 0, structSize);
        return params;
    }

    static MemorySegment strings(Arena arena, List<String> strings) {
        MemorySegment array = arena.allocate(ADDRESS, strings.size());
        for (int i = 0; i < strings.size(); i++) {
            array.setAtIndex(ADDRESS, i, arena.allocateFrom(strings.get(i)));
        }
        return array;
    }

    static List<String> strings(MemorySegment array, long count) {
        return LongStream.range(0, count)
                .mapToObj(i -> array.getAtIndex(CuptiH.C_POINTER, i).getString(0))
                .toList();
    }

    /** Empty for a null pointer. */
    static String text(MemorySegment pointer) {
        return pointer.address() == 0 ? "" : pointer.getString(0);
    }

    static void check(int status, String call) {
        if (status != CuptiH.CUPTI_SUCCESS()) {
            throw new CounterException(explain(status) + " (" + call + ": " + name(status) + ")");
        }
    }

    static String noPermission() {
        return Survey.NO_PERMISSION + " " + Platform.current().permissionFix();
    }

    private static String explain(int status) {
        if (status == CuptiH.CUPTI_ERROR_INSUFFICIENT_PRIVILEGES()) {
            return noPermission();
        }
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
