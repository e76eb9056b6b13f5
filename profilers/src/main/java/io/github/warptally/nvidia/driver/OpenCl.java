package io.github.warptally.nvidia.driver;

import io.github.warptally.ffi.ToolkitLibrary;
import io.github.warptally.metric.Obstacle;
import io.github.warptally.metric.Reason;
import java.util.List;

/** OpenCL's kernels are in the samples, which are of the whole device, and in nothing else that CUPTI gives. */
public final class OpenCl {

    private static final String PARTLY_SEEN =
            "The benchmark has also loaded OpenCL. What the untimed JVM found leaves OpenCL's work out.";

    private OpenCl() {}

    public static boolean isLoaded() {
        return ToolkitLibrary.loaded("libnvidia-opencl.so").isPresent();
    }

    /** For counts that were taken beside it. */
    public static List<String> notes() {
        return isLoaded() ? List.of(PARTLY_SEEN) : List.of();
    }

    /** Why a benchmark without a CUDA context gets nothing. */
    public static Reason whyNoContext() {
        return isLoaded() ? Obstacle.OPENCL : Obstacle.NO_CONTEXT;
    }
}
