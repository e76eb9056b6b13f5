package io.github.warptally.amd;

import static java.lang.foreign.ValueLayout.ADDRESS;

import io.github.warptally.bindings.hip.HipH;
import io.github.warptally.ffi.ToolkitLibrary;
import io.github.warptally.ffi.ToolkitSearch;
import io.github.warptally.metric.CounterException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.ToIntFunction;

/** Loads HIP, and holds the conventions that its calls share. */
public final class Hip {
    private Hip() {}

    static Optional<Path> library() {
        return ToolkitSearch.onThisMachine().find("amdhip64").stream().findFirst();
    }

    /** With its compiler, which before ROCm 5.3 is a part of the runtime. */
    public static void load() {
        ToolkitLibrary.load(
                library()
                        .orElseThrow(() -> new CounterException(
                                "No HIP: libamdhip64.so was not found. Install ROCm, or point ROCM_PATH at it.")),
                "libhiprtc.so*");
    }

    public static void check(int status, String call) {
        if (status != HipH.hipSuccess()) {
            throw new CounterException(call + " failed with HIP error " + status + ": "
                    + HipH.hipGetErrorString(status).getString(0) + ".");
        }
    }

    /** Runs a call that hands back one handle. */
    public static MemorySegment handle(String name, ToIntFunction<MemorySegment> call) {
        MemorySegment out = Arena.ofAuto().allocate(ADDRESS);
        check(call.applyAsInt(out), name);
        return out.get(ADDRESS, 0);
    }
}
