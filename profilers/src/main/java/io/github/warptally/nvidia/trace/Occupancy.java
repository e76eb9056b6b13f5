package io.github.warptally.nvidia.trace;

import io.github.warptally.bindings.cuda.CudaH;
import io.github.warptally.nvidia.driver.Driver;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/** How many of a multiprocessor's warp slots a kernel could fill, and what keeps it from more. */
record Occupancy(double percent, String limiter) {
    private static final int WARP = 32;
    private static final int REGISTER_GRANULE = 256;
    private static final int SCHEDULERS = 4;
    private static final int AMPERE = 80;

    /** What one multiprocessor has. */
    record Room(int threads, int blocks, int registers, int sharedBytes, int sharedBytesKeptPerBlock, int capability) {
        static Room of(int device) {
            return new Room(
                    Driver.attribute(device, CudaH.CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_MULTIPROCESSOR()),
                    Driver.attribute(device, CudaH.CU_DEVICE_ATTRIBUTE_MAX_BLOCKS_PER_MULTIPROCESSOR()),
                    Driver.attribute(device, CudaH.CU_DEVICE_ATTRIBUTE_MAX_REGISTERS_PER_MULTIPROCESSOR()),
                    Driver.attribute(device, CudaH.CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_MULTIPROCESSOR()),
                    Driver.attribute(device, CudaH.CU_DEVICE_ATTRIBUTE_RESERVED_SHARED_MEMORY_PER_BLOCK()),
                    Driver.computeCapability(device));
        }

        /** With only so much of its L1 cache as shared memory. 0 leaves it all that can be. */
        Room carvedOut(int bytes) {
            return bytes == 0 ? this : new Room(threads, blocks, registers, bytes, sharedBytesKeptPerBlock, capability);
        }

        private int sharedGranule() {
            return capability < AMPERE ? 256 : 128;
        }
    }

    static Occupancy of(Room room, int threadsPerBlock, int registersPerThread, int sharedBytes) {
        int warps = Math.ceilDiv(threadsPerBlock, WARP);
        int registersPerWarp = roundUp(Math.max(1, registersPerThread) * WARP, REGISTER_GRANULE);
        Map<String, Integer> blocksAllowed = new LinkedHashMap<>();
        blocksAllowed.put("block size", room.threads / WARP / warps);
        blocksAllowed.put("blocks", room.blocks);
        // Each scheduler has its own quarter of the registers.
        blocksAllowed.put("registers", room.registers / SCHEDULERS / registersPerWarp * SCHEDULERS / warps);
        blocksAllowed.put(
                "shared memory",
                room.sharedBytes
                        / roundUp(Math.max(1, sharedBytes + room.sharedBytesKeptPerBlock), room.sharedGranule()));
        Map.Entry<String, Integer> least = Collections.min(blocksAllowed.entrySet(), Map.Entry.comparingByValue());
        double percent = 100.0 * least.getValue() * warps * WARP / room.threads;
        return new Occupancy(percent, percent == 100 ? "none" : least.getKey());
    }

    private static int roundUp(int value, int step) {
        return Math.ceilDiv(value, step) * step;
    }
}
