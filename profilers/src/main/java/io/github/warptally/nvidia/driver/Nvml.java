package io.github.warptally.nvidia.driver;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import io.github.warptally.bindings.nvml.NvmlH;
import io.github.warptally.bindings.nvml.nvmlMemory_v2_st;
import io.github.warptally.bindings.nvml.nvmlProcessInfo_v2_st;
import io.github.warptally.metric.CounterException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.HashMap;
import java.util.Map;
import java.util.OptionalLong;

/** One device as the driver's management library sees it. */
public final class Nvml {
    /** Far more processes than fit a device's memory. */
    private static final int MOST_PROCESSES = 1024;

    private final Arena arena = Arena.ofAuto();
    private final MemorySegment device;
    private final MemorySegment number = arena.allocate(JAVA_LONG, 2);
    private final MemorySegment processes = nvmlProcessInfo_v2_st.allocateArray(MOST_PROCESSES, arena);
    private final MemorySegment memory = nvmlMemory_v2_st.allocate(arena);

    /** NVML ignores {@code CUDA_VISIBLE_DEVICES}, so the device with CUDA's {@code index} is found by its bus. */
    public Nvml(int index) {
        Platform.requireDriverLibrary("libnvidia-ml.so.1");
        check(NvmlH.nvmlInit_v2(), "nvmlInit");
        check(
                NvmlH.nvmlDeviceGetHandleByPciBusId_v2(arena.allocateFrom(Driver.busId(Driver.device(index))), number),
                "nvmlDeviceGetHandleByPciBusId");
        device = number.get(ADDRESS, 0);
    }

    /** Its place among all boards, in the order of the bus. */
    public synchronized int index() {
        check(NvmlH.nvmlDeviceGetIndex(device, number), "nvmlDeviceGetIndex");
        return number.get(JAVA_INT, 0);
    }

    public String driverVersion() {
        MemorySegment text = arena.allocate(NvmlH.NVML_SYSTEM_DRIVER_VERSION_BUFFER_SIZE());
        check(NvmlH.nvmlSystemGetDriverVersion(text, (int) text.byteSize()), "nvmlSystemGetDriverVersion");
        return text.getString(0);
    }

    public synchronized boolean isPartitioned() {
        return succeeded(NvmlH.nvmlDeviceGetMigMode(device, number, number.asSlice(Long.BYTES)))
                && number.get(JAVA_INT, 0) == NvmlH.NVML_DEVICE_MIG_ENABLE();
    }

    /** The energy used since the driver was loaded. Empty on a board without a meter. */
    public synchronized OptionalLong millijoules() {
        return succeeded(NvmlH.nvmlDeviceGetTotalEnergyConsumption(device, number))
                ? OptionalLong.of(number.get(JAVA_LONG, 0))
                : OptionalLong.empty();
    }

    /** What NVML cannot tell is left empty, as it is for what a PID namespace hides. */
    public synchronized Occupants occupants() {
        number.set(JAVA_INT, 0, MOST_PROCESSES);
        Map<Long, Long> compute = listed(NvmlH.nvmlDeviceGetComputeRunningProcesses_v3(device, number, processes));
        number.set(JAVA_INT, 0, MOST_PROCESSES);
        Map<Long, Long> graphics = listed(NvmlH.nvmlDeviceGetGraphicsRunningProcesses_v3(device, number, processes));
        nvmlMemory_v2_st.version(memory, NvmlH.nvmlMemory_v2());
        long unlisted = succeeded(NvmlH.nvmlDeviceGetMemoryInfo_v2(device, memory)) ? nvmlMemory_v2_st.used(memory) : 0;
        Map<Long, Long> all = new HashMap<>(graphics);
        all.putAll(compute);
        for (long bytes : all.values()) {
            unlisted -= bytes;
        }
        return new Occupants(compute.keySet(), graphics.keySet(), unlisted);
    }

    /** Some platforms list no processes, and then the memory in use has to tell. */
    private Map<Long, Long> listed(int status) {
        if (status == NvmlH.NVML_ERROR_GPU_IS_LOST()) {
            check(status, "Listing the GPU's processes");
        }
        Map<Long, Long> bytesByPid = new HashMap<>();
        for (int i = 0; succeeded(status) && i < number.get(JAVA_INT, 0); i++) {
            MemorySegment process = nvmlProcessInfo_v2_st.asSlice(processes, i);
            // "Not available" is -1.
            bytesByPid.put(
                    (long) nvmlProcessInfo_v2_st.pid(process),
                    Math.max(0, nvmlProcessInfo_v2_st.usedGpuMemory(process)));
        }
        return bytesByPid;
    }

    private static boolean succeeded(int status) {
        return status == NvmlH.NVML_SUCCESS();
    }

    private static void check(int status, String call) {
        if (!succeeded(status)) {
            throw new CounterException(call + " failed with NVML error " + status + ": "
                    + NvmlH.nvmlErrorString(status).getString(0) + ". "
                    + Platform.current().driverFix());
        }
    }
}
