package io.github.warptally.libraries;

import static io.github.warptally.libraries.JavaCppDevice.check;
import static org.bytedeco.cuda.global.cudart.*;

import java.io.IOException;
import org.bytedeco.cuda.cudart.CUfunc_st;
import org.bytedeco.cuda.cudart.CUmod_st;
import org.bytedeco.javacpp.*;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** {@link Saxpy} through JavaCPP's CUDA preset. */
public class JavaCppSaxpy extends Settings {
    private final Saxpy problem = new Saxpy();
    private final CUfunc_st kernel = new CUfunc_st();
    private JavaCppDevice device;
    private FloatPointer out;
    private PointerPointer<Pointer> arguments;

    @Setup
    public void setUp() throws IOException {
        device = new JavaCppDevice();
        out = device.upload(new float[Saxpy.LENGTH]);
        arguments = new PointerPointer<>(
                new FloatPointer(new float[] {Saxpy.A}),
                argument(device.upload(problem.x)),
                argument(device.upload(problem.y)),
                argument(out));

        var module = new CUmod_st();
        try (var ptx = new BytePointer(Saxpy.ptx())) {
            check("cuModuleLoadData", cuModuleLoadData(module, ptx));
        }
        check("cuModuleGetFunction", cuModuleGetFunction(kernel, module, "saxpy"));
    }

    private static Pointer argument(Pointer memory) {
        return new LongPointer(new long[] {memory.address()});
    }

    @Benchmark
    public void saxpy() {
        int blocks = Saxpy.LENGTH / Saxpy.BLOCK;
        check("cuLaunchKernel", cuLaunchKernel(kernel, blocks, 1, 1, Saxpy.BLOCK, 1, 1, 0, null, arguments, null));
        device.synchronize();
    }

    @TearDown
    public void tearDown() {
        float[] result = device.download(out, Saxpy.LENGTH);
        device.close();
        problem.check(result);
    }
}
