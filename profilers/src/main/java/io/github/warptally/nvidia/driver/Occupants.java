package io.github.warptally.nvidia.driver;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The processes that NVML lists on a device, and the memory in use that none of them accounts for. */
record Occupants(Set<Long> compute, Set<Long> graphics, long unlistedBytes) {
    /** Vulkan's and OpenGL's processes are listed under graphics, even if they only compute. Those come last. */
    List<Long> all() {
        return Stream.concat(compute.stream(), graphics.stream()).distinct().toList();
    }
}
