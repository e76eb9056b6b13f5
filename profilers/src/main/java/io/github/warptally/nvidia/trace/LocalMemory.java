package io.github.warptally.nvidia.trace;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import io.github.warptally.bindings.cuda.CudaH;
import io.github.warptally.nvidia.cupti.Cubins;
import io.github.warptally.nvidia.driver.Context;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;

/** A kernel's local memory, as its code declares it. CUPTI's records say 0 for all that fits the default stack. */
final class LocalMemory {
    private final List<MemorySegment> modules = new ArrayList<>();

    /** Loads the code again, since the benchmark may have closed its context by now. */
    LocalMemory(Cubins cubins, int device) {
        Context.retainPrimary(device).makeCurrent();
        MemorySegment out = Arena.ofAuto().allocate(ADDRESS);
        for (MemorySegment code : cubins.all()) {
            if (CudaH.cuModuleLoadData(out, code) == CudaH.CUDA_SUCCESS()) {
                modules.add(out.get(ADDRESS, 0));
            }
        }
    }

    /** For each thread. Empty if the kernel's code was not seen, or if kernels of that name differ. */
    OptionalInt bytes(String kernel) {
        try (var arena = Arena.ofConfined()) {
            MemorySegment function = arena.allocate(ADDRESS);
            MemorySegment bytes = arena.allocate(JAVA_INT);
            Set<Integer> sizes = new HashSet<>();
            for (MemorySegment module : modules) {
                if (CudaH.cuModuleGetFunction(function, module, arena.allocateFrom(kernel)) == CudaH.CUDA_SUCCESS()
                        && CudaH.cuFuncGetAttribute(
                                        bytes, CudaH.CU_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES(), function.get(ADDRESS, 0))
                                == CudaH.CUDA_SUCCESS()) {
                    sizes.add(bytes.get(JAVA_INT, 0));
                }
            }
            return sizes.size() == 1 ? OptionalInt.of(sizes.iterator().next()) : OptionalInt.empty();
        }
    }
}
