package io.github.warptally.nvidia.cupti;

import io.github.warptally.bindings.cupti.CUpti_Device_GetChipName_Params;
import io.github.warptally.bindings.cupti.CUpti_Profiler_DeviceSupported_Params;
import io.github.warptally.bindings.cupti.CuptiH;
import io.github.warptally.metric.CounterException;
import io.github.warptally.nvidia.driver.Driver;
import io.github.warptally.nvidia.driver.Nvml;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/** Whether a device, as it is set up, allows PM sampling. */
public final class DeviceSupport {
    static final String VIRTUAL_GPU_DISABLED =
            "Profiling is switched off for this vGPU. Ask the host's administrator to set enable_profiling=1 for it.";

    private static final int TURING = 75;
    private static final String USE_ANOTHER = " Use another GPU.";

    private DeviceSupport() {}

    /** Throws those reasons against a device that can be told without CUPTI. */
    public static void requireModern(int index, Nvml nvml) {
        int device = Driver.device(index);
        int capability = Driver.computeCapability(device);
        if (capability < TURING) {
            throw new CounterException(
                    "Unsupported GPU: " + Driver.name(device) + " has compute capability " + capability / 10 + "."
                            + capability % 10 + ", and counting needs 7.5 (Turing) or later." + USE_ANOTHER);
        }
        if (nvml.isPartitioned()) {
            throw new CounterException(
                    "The GPU is split by MIG, and its sampled counters cover only a whole GPU. Use a GPU on which MIG is off.");
        }
    }

    /** Returns the chip's name, or throws the reason why the device cannot be sampled. */
    public static String requireSupported(int index, Nvml nvml) {
        requireModern(index, nvml);
        int device = Driver.device(index);
        Cupti.initialize();
        try (var arena = Arena.ofConfined()) {
            MemorySegment support = Cupti.params(arena, CuptiH.CUpti_Profiler_DeviceSupported_Params_STRUCT_SIZE());
            CUpti_Profiler_DeviceSupported_Params.cuDevice(support, device);
            CUpti_Profiler_DeviceSupported_Params.api(support, CuptiH.CUPTI_PROFILER_PM_SAMPLING());
            Cupti.check(CuptiH.cuptiProfilerDeviceSupported(support), "cuptiProfilerDeviceSupported");
            if (CUpti_Profiler_DeviceSupported_Params.isSupported(support)
                    != CuptiH.CUPTI_PROFILER_CONFIGURATION_SUPPORTED()) {
                throw new CounterException(obstacle(support, Driver.name(device)));
            }
            MemorySegment chip = Cupti.params(arena, CuptiH.CUpti_Device_GetChipName_Params_STRUCT_SIZE());
            CUpti_Device_GetChipName_Params.deviceIndex(chip, SamplerIndex.of(index));
            Cupti.check(CuptiH.cuptiDeviceGetChipName(chip), "cuptiDeviceGetChipName");
            return CUpti_Device_GetChipName_Params.pChipName(chip).getString(0);
        }
    }

    private static String obstacle(MemorySegment support, String name) {
        int virtual = CUpti_Profiler_DeviceSupported_Params.vGpu(support);
        if (virtual == CuptiH.CUPTI_PROFILER_CONFIGURATION_DISABLED()) {
            return VIRTUAL_GPU_DISABLED;
        }
        if (blocks(virtual)) {
            return "A vGPU cannot sample the GPU's counters. Use a GPU that is passed through whole.";
        }
        if (blocks(CUpti_Profiler_DeviceSupported_Params.wsl(support))) {
            return "WSL cannot sample this GPU's counters, whatever the permissions. Update Windows and its NVIDIA driver, or run on Linux itself.";
        }
        if (blocks(CUpti_Profiler_DeviceSupported_Params.confidentialCompute(support))) {
            return "Confidential computing hides the GPU's counters. Use a GPU on which it is off.";
        }
        if (blocks(CUpti_Profiler_DeviceSupported_Params.sli(support))) {
            return "SLI hides the GPU's counters. Switch it off.";
        }
        if (blocks(CUpti_Profiler_DeviceSupported_Params.cmp(support))) {
            return "Unsupported GPU: " + name + " is a mining processor, which has no counters." + USE_ANOTHER;
        }
        return unknownToCupti(name);
    }

    public static String unknownToCupti(String name) {
        return "Unsupported GPU: this CUPTI cannot sample " + name + ". Name a newer one with cupti=PATH.";
    }

    private static boolean blocks(int level) {
        return level == CuptiH.CUPTI_PROFILER_CONFIGURATION_UNSUPPORTED()
                || level == CuptiH.CUPTI_PROFILER_CONFIGURATION_DISABLED();
    }
}
