package io.github.warptally.nvidia;

import io.github.warptally.ffi.ToolkitLibrary;
import java.util.List;

/** OpenCL's kernels are in the samples, which are of the whole device, and in nothing else that CUPTI gives. */
final class OpenCl {
    static final String UNSEEN =
            "The benchmark uses OpenCL, whose work CUPTI can only sample. Use gpu-counters with its default metrics.";
    private static final String PARTLY_SEEN =
            "The benchmark has also loaded OpenCL. What the untimed JVM found leaves OpenCL's work out.";

    private OpenCl() {}

    static boolean isLoaded() {
        return ToolkitLibrary.loaded("libnvidia-opencl.so").isPresent();
    }

    /** For counts that were taken beside it. */
    static List<String> notes() {
        return isLoaded() ? List.of(PARTLY_SEEN) : List.of();
    }

    /** Why a benchmark without a CUDA context gets nothing. */
    static String whyNoContext() {
        return isLoaded()
                ? UNSEEN
                : "The benchmark's threads have no CUDA context, and these counters see only theirs.";
    }
}
