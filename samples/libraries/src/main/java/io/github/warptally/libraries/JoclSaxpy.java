package io.github.warptally.libraries;

import static org.jocl.CL.*;

import java.util.ArrayList;
import java.util.List;
import org.jocl.*;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** {@link Saxpy} in OpenCL, through JOCL. */
public class JoclSaxpy extends Settings {
    private static final String SOURCE = """
            kernel void saxpy(float a, global const float *x, global const float *y, global float *out) {
                size_t i = get_global_id(0);
                out[i] = fma(a, x[i], y[i]);
            }
            """;
    private static final long[] ITEMS = {Saxpy.LENGTH};
    private static final long[] GROUP = {Saxpy.BLOCK};

    public enum DeviceType {
        GPU,
        CPU
    }

    /** {@code -p type=CPU} needs no GPU, only a runtime such as PoCL. */
    @Param("GPU")
    public DeviceType type;

    private final Saxpy problem = new Saxpy();
    private final List<cl_mem> buffers = new ArrayList<>();
    private cl_context context;
    private cl_command_queue queue;
    private cl_program program;
    private cl_kernel kernel;
    private cl_mem out;

    @Setup
    public void setUp() {
        cl_device_id device = firstDevice();
        setExceptionsEnabled(true);
        context = clCreateContext(null, 1, new cl_device_id[] {device}, null, null, null);
        queue = clCreateCommandQueueWithProperties(context, device, new cl_queue_properties(), null);
        program = clCreateProgramWithSource(context, 1, new String[] {SOURCE}, null, null);
        clBuildProgram(program, 0, null, null, null, null);
        kernel = clCreateKernel(program, "saxpy", null);

        clSetKernelArg(kernel, 0, Sizeof.cl_float, Pointer.to(new float[] {Saxpy.A}));
        bind(1, problem.x);
        bind(2, problem.y);
        out = bind(3, new float[Saxpy.LENGTH]);
    }

    private cl_device_id firstDevice() {
        // A platform without such a device answers with an error.
        setExceptionsEnabled(false);
        var count = new int[1];
        clGetPlatformIDs(0, null, count);
        var platforms = new cl_platform_id[count[0]];
        clGetPlatformIDs(platforms.length, platforms, null);
        long mask = type == DeviceType.GPU ? CL_DEVICE_TYPE_GPU : CL_DEVICE_TYPE_CPU;
        for (cl_platform_id platform : platforms) {
            var devices = new cl_device_id[1];
            if (clGetDeviceIDs(platform, mask, 1, devices, null) == CL_SUCCESS) {
                return devices[0];
            }
        }
        throw new IllegalStateException("None of " + platforms.length + " OpenCL platforms has a " + type
                + ". Is its driver listed in /etc/OpenCL/vendors?");
    }

    private cl_mem bind(int argument, float[] values) {
        cl_mem buffer = clCreateBuffer(context, CL_MEM_READ_WRITE, Saxpy.BYTES, null, null);
        buffers.add(buffer);
        clEnqueueWriteBuffer(queue, buffer, CL_BLOCKING, 0, Saxpy.BYTES, Pointer.to(values), 0, null, null);
        clSetKernelArg(kernel, argument, Sizeof.cl_mem, Pointer.to(buffer));
        return buffer;
    }

    @Benchmark
    public void saxpy() {
        clEnqueueNDRangeKernel(queue, kernel, 1, null, ITEMS, GROUP, 0, null, null);
        clFinish(queue);
    }

    @TearDown
    public void tearDown() {
        var result = new float[Saxpy.LENGTH];
        clEnqueueReadBuffer(queue, out, CL_BLOCKING, 0, Saxpy.BYTES, Pointer.to(result), 0, null, null);
        buffers.forEach(CL::clReleaseMemObject);
        clReleaseKernel(kernel);
        clReleaseProgram(program);
        clReleaseCommandQueue(queue);
        clReleaseContext(context);
        problem.check(result);
    }
}
