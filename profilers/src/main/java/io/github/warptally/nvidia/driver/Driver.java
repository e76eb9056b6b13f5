package io.github.warptally.nvidia.driver;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import io.github.warptally.bindings.cuda.CudaH;
import io.github.warptally.metric.CounterException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.function.Function;
import java.util.function.ToIntFunction;

/** The CUDA driver. Nothing here makes a context. */
public final class Driver {
    private static final int TEXT_BYTES = 256;

    private Driver() {}

    /** Loads and starts the driver, or says why it cannot. */
    public static void start() {
        Platform.requireDriverLibrary("libcuda.so.1");
        int status = CudaH.cuInit(0);
        if (status == CudaH.CUDA_ERROR_NO_DEVICE()) {
            String visible = System.getenv("CUDA_VISIBLE_DEVICES");
            throw new CounterException("No NVIDIA GPU is visible. "
                    + (visible == null
                            ? Platform.current().driverFix()
                            : "Check CUDA_VISIBLE_DEVICES, which is '" + visible + "'."));
        }
        if (status == CudaH.CUDA_ERROR_STUB_LIBRARY()) {
            throw new CounterException(
                    "No NVIDIA driver: libcuda.so.1 is the toolkit's stub. Take its stubs folder off LD_LIBRARY_PATH.");
        }
        if (status == CudaH.CUDA_ERROR_SYSTEM_DRIVER_MISMATCH()) {
            throw new CounterException(
                    "The NVIDIA driver's library and kernel module differ in version. Reboot to finish its update.");
        }
        check(status, "cuInit");
    }

    public static void check(int status, String call) {
        if (status == CudaH.CUDA_SUCCESS()) {
            return;
        }
        try (var arena = Arena.ofConfined()) {
            MemorySegment text = arena.allocate(CudaH.C_POINTER);
            boolean known = CudaH.cuGetErrorString(status, text) == CudaH.CUDA_SUCCESS();
            throw new CounterException(call + " failed with CUDA error " + status
                    + (known ? ": " + text.get(CudaH.C_POINTER, 0).getString(0) : "") + ".");
        }
    }

    /** The newest CUDA that the driver supports. */
    public static Version version() {
        return Version.ofDriver(readInt("cuDriverGetVersion", CudaH::cuDriverGetVersion));
    }

    public static int deviceCount() {
        return readInt("cuDeviceGetCount", CudaH::cuDeviceGetCount);
    }

    /** The driver's handle of the device with this index. */
    public static int device(int index) {
        return readInt("cuDeviceGet", out -> CudaH.cuDeviceGet(out, index));
    }

    /** Ten times the major version plus the minor one, as in {@code sm_90}. */
    public static int computeCapability(int device) {
        return 10 * attribute(device, CudaH.CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR())
                + attribute(device, CudaH.CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR());
    }

    public static String name(int device) {
        return readText("cuDeviceGetName", out -> CudaH.cuDeviceGetName(out, TEXT_BYTES, device));
    }

    static String busId(int device) {
        return readText("cuDeviceGetPCIBusId", out -> CudaH.cuDeviceGetPCIBusId(out, TEXT_BYTES, device));
    }

    static boolean hasPrimaryContext(int device) {
        return readInt(
                        "cuDevicePrimaryCtxGetState",
                        out -> CudaH.cuDevicePrimaryCtxGetState(device, out.asSlice(Integer.BYTES), out))
                != 0;
    }

    public static int attribute(int device, int attribute) {
        return readInt("cuDeviceGetAttribute", out -> CudaH.cuDeviceGetAttribute(out, attribute, device));
    }

    private static int readInt(String name, ToIntFunction<MemorySegment> call) {
        return read(name, call, out -> out.get(JAVA_INT, 0));
    }

    private static String readText(String name, ToIntFunction<MemorySegment> call) {
        return read(name, call, out -> out.getString(0));
    }

    /** Has the driver compile PTX for the calling thread's context. */
    public static MemorySegment function(String ptx, String name) {
        try (var arena = Arena.ofConfined()) {
            MemorySegment module =
                    handle("cuModuleLoadData", out -> CudaH.cuModuleLoadData(out, arena.allocateFrom(ptx)));
            return handle(
                    "cuModuleGetFunction", out -> CudaH.cuModuleGetFunction(out, module, arena.allocateFrom(name)));
        }
    }

    /** Runs a call that hands back one handle. */
    public static MemorySegment handle(String name, ToIntFunction<MemorySegment> call) {
        return read(name, call, out -> out.get(ADDRESS, 0));
    }

    /** Runs a call that hands its result back through a pointer. */
    public static <T> T read(String name, ToIntFunction<MemorySegment> call, Function<MemorySegment, T> result) {
        try (var arena = Arena.ofConfined()) {
            MemorySegment out = arena.allocate(TEXT_BYTES, Long.BYTES);
            check(call.applyAsInt(out), name);
            return result.apply(out);
        }
    }
}
