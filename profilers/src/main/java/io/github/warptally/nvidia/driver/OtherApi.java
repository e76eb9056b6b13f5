package io.github.warptally.nvidia.driver;

import io.github.warptally.ffi.ToolkitLibrary;
import io.github.warptally.metric.Obstacle;
import io.github.warptally.metric.Reason;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.stream.Stream;

/**
 * The ways to an NVIDIA GPU beside CUDA. Their kernels are in the samples, which are of the whole device, and in
 * nothing else that CUPTI gives.
 */
public enum OtherApi {
    OPENCL("OpenCL", Obstacle.OPENCL, "libnvidia-opencl.so"),
    // One driver serves both. It has a build for GLX and one for EGL.
    GRAPHICS("Vulkan or OpenGL", Obstacle.GRAPHICS_API, "libnvidia-glcore.so libnvidia-eglcore.so");

    /** A benchmark's teardown can unload a driver before the results are made. */
    private static final Set<OtherApi> SEEN = new ConcurrentSkipListSet<>();

    private final String title;
    private final Obstacle obstacle;
    private final String drivers;

    OtherApi(String title, Obstacle obstacle, String drivers) {
        this.title = title;
        this.obstacle = obstacle;
        this.drivers = drivers;
    }

    /** Why it means nothing that CUPTI saw no work. Empty if this process has only CUDA, and then there was none. */
    public static Optional<Reason> whyUnseen() {
        return loaded().findFirst().map(api -> api.obstacle);
    }

    /** Why a benchmark without a CUDA context gets nothing. */
    public static Reason whyNoContext() {
        return whyUnseen().orElse(Obstacle.NO_CONTEXT);
    }

    /** For counts that were taken beside them. */
    public static List<String> notes() {
        return loaded().map(api -> "The benchmark has also loaded " + api.title
                        + ". What the untimed JVM found is CUDA's work alone.")
                .toList();
    }

    /** Notes which drivers this process has now. */
    public static void look() {
        Stream.of(values())
                .filter(api -> Stream.of(api.drivers.split(" "))
                        .anyMatch(driver -> ToolkitLibrary.loaded(driver).isPresent()))
                .forEach(SEEN::add);
    }

    private static Stream<OtherApi> loaded() {
        look();
        return SEEN.stream();
    }
}
