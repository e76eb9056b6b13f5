package io.github.warptally.libraries;

import static jcuda.driver.JCudaDriver.*;

import java.io.IOException;
import jcuda.Pointer;
import jcuda.driver.*;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** {@link Saxpy} through JCuda's driver API, in a context of its own. */
public class JCudaSaxpy extends Settings {
    private final Saxpy problem = new Saxpy();
    private final CUcontext context = new CUcontext();
    private final CUfunction kernel = new CUfunction();
    private CUdeviceptr out;
    private Pointer arguments;

    @Setup
    public void setUp() throws IOException {
        setExceptionsEnabled(true);
        cuInit(0);
        var device = new CUdevice();
        cuDeviceGet(device, 0);
        cuCtxCreate(context, 0, device);

        var module = new CUmodule();
        cuModuleLoadData(module, Saxpy.ptx());
        cuModuleGetFunction(kernel, module, "saxpy");

        out = upload(new float[Saxpy.LENGTH]);
        arguments = Pointer.to(
                Pointer.to(new float[] {Saxpy.A}),
                Pointer.to(upload(problem.x)),
                Pointer.to(upload(problem.y)),
                Pointer.to(out));
    }

    private static CUdeviceptr upload(float[] values) {
        var memory = new CUdeviceptr();
        cuMemAlloc(memory, Saxpy.BYTES);
        cuMemcpyHtoD(memory, Pointer.to(values), Saxpy.BYTES);
        return memory;
    }

    @Benchmark
    public void saxpy() {
        cuLaunchKernel(kernel, Saxpy.LENGTH / Saxpy.BLOCK, 1, 1, Saxpy.BLOCK, 1, 1, 0, null, arguments, null);
        cuCtxSynchronize();
    }

    @TearDown
    public void tearDown() {
        var result = new float[Saxpy.LENGTH];
        cuMemcpyDtoH(Pointer.to(result), out, Saxpy.BYTES);
        cuCtxDestroy(context);
        problem.check(result);
    }
}
