package io.github.warptally.nvidia.cupti;

import io.github.warptally.bindings.cupti.CUpti_Device_GetChipName_Params;
import io.github.warptally.bindings.cupti.CuptiH;
import io.github.warptally.ffi.ToolkitSearch;
import io.github.warptally.nvidia.driver.Driver;
import io.github.warptally.nvidia.driver.Nvml;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.function.IntPredicate;

/**
 * CUPTI's samplers take a "device index", and its headers do not say whose. It is CUDA's, or else the board's place on the
 * bus, which NVML gives for a device's bus address. Where the two differ, the self-check must prove the choice.
 */
public final class SamplerIndex {
    private SamplerIndex() {}

    /** For the device with CUDA's {@code index}. CUPTI's profiler is initialised. */
    public static int of(int index) {
        return isInDoubt(index)
                ? choose(index, new Nvml(index).index(), Driver.deviceCount(), SamplerIndex::isKnownToCupti)
                : index;
    }

    /** A CUPTI that knows more devices than CUDA does cannot be using CUDA's numbers. */
    static int choose(int index, int board, int visible, IntPredicate knownToCupti) {
        return knownToCupti.test(visible) ? board : index;
    }

    public static boolean isInDoubt(int index) {
        if (ToolkitSearch.glob(Path.of("/dev"), "nvidia[0-9]*").count() < 2) {
            return false;
        }
        Driver.start();
        return new Nvml(index).index() != index;
    }

    private static boolean isKnownToCupti(int index) {
        try (var arena = Arena.ofConfined()) {
            MemorySegment chip = Cupti.params(arena, CuptiH.CUpti_Device_GetChipName_Params_STRUCT_SIZE());
            CUpti_Device_GetChipName_Params.deviceIndex(chip, index);
            return CuptiH.cuptiDeviceGetChipName(chip) == CuptiH.CUPTI_SUCCESS();
        }
    }
}
