package io.github.warptally.e2e.workload;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import io.github.warptally.bindings.cuda.CudaH;
import io.github.warptally.nvidia.driver.Driver;
import io.github.warptally.samples.cuda.Cuda;
import io.github.warptally.samples.cuda.Launch;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** A kernel that uses shared memory and asks for as little of it as can be. It prints the driver's own occupancy. */
@State(Scope.Thread)
public class Carved {
    public static final String DRIVERS_ANSWER = "The driver's occupancy: ";

    private static final String KERNEL = "histogram";
    private static final int PREFERRED_CARVEOUT = 9;
    private static final int THREADS = 32 * Rig.WARPS_PER_BLOCK;

    private Rig rig;
    private Launch launch;

    @Setup
    public void open() throws Throwable {
        rig = new Rig(Cuda.primary(0));
        launch = rig.bind(KERNEL, Rig.HEAVY_BLOCKS, rig.cuda.upload(Rig.LENGTH, i -> i % 256));
        MemorySegment function = Driver.handle(
                "cuModuleGetFunction",
                out -> CudaH.cuModuleGetFunction(
                        out, rig.kernels.module(), Arena.global().allocateFrom(KERNEL)));
        MemorySegment number = Arena.global().allocate(JAVA_INT);

        Driver.check(
                (int) driver("cuFuncSetAttribute", ADDRESS, JAVA_INT, JAVA_INT)
                        .invokeExact(function, PREFERRED_CARVEOUT, 0),
                "cuFuncSetAttribute");
        Driver.check(
                (int) driver("cuOccupancyMaxActiveBlocksPerMultiprocessor", ADDRESS, ADDRESS, JAVA_INT, JAVA_LONG)
                        .invokeExact(number, function, THREADS, 0L),
                "cuOccupancyMaxActiveBlocksPerMultiprocessor");
        int resident = THREADS * number.get(JAVA_INT, 0);
        Driver.check(
                CudaH.cuDeviceGetAttribute(
                        number, CudaH.CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_MULTIPROCESSOR(), Driver.device(0)),
                "cuDeviceGetAttribute");
        System.out.println(DRIVERS_ANSWER + 100.0 * resident / number.get(JAVA_INT, 0) + " %");
    }

    private static MethodHandle driver(String name, MemoryLayout... parameters) {
        return Linker.nativeLinker()
                .downcallHandle(
                        SymbolLookup.libraryLookup("libcuda.so.1", Arena.global())
                                .findOrThrow(name),
                        FunctionDescriptor.of(JAVA_INT, parameters));
    }

    @Benchmark
    public void run() {
        rig.stream.run(launch);
    }
}
