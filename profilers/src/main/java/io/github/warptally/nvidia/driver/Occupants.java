package io.github.warptally.nvidia.driver;

import java.util.Set;

/** The processes that NVML lists on a device, and the memory in use that none of them accounts for. */
record Occupants(Set<Long> compute, Set<Long> graphics, long unlistedBytes) {}
