package io.github.warptally.libraries;

import java.nio.FloatBuffer;
import java.util.List;
import org.lwjgl.vulkan.VkCommandBuffer;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** {@link Saxpy} as a Vulkan compute shader, through LWJGL. Without a GPU it runs on a driver such as lavapipe. */
public class VulkanSaxpy extends Settings {
    /** Vulkan promises only 65,535 workgroups in one dimension, which is one too few. */
    private static final int ROWS = 2;

    private static final String SOURCE = """
            #version 450
            layout(local_size_x = %s) in;
            layout(binding = 0) readonly buffer X { float x[]; };
            layout(binding = 1) readonly buffer Y { float y[]; };
            layout(binding = 2) writeonly buffer Result { float result[]; };

            void main() {
                uint i = gl_GlobalInvocationID.y * %s + gl_GlobalInvocationID.x;
                result[i] = fma(%s, x[i], y[i]);
            }
            """.formatted(Saxpy.BLOCK, Saxpy.LENGTH / ROWS, Saxpy.A);

    private final Saxpy problem = new Saxpy();
    private VulkanDevice device;
    private VulkanBuffer staging;
    private FloatBuffer staged;
    private VulkanBuffer out;
    private VkCommandBuffer dispatch;

    @Setup
    public void setUp() {
        device = new VulkanDevice();
        staging = VulkanBuffer.onHost(device, Saxpy.BYTES);
        staged = staging.map();
        out = upload(new float[Saxpy.LENGTH]);
        dispatch = new VulkanShader(device, SOURCE, List.of(upload(problem.x), upload(problem.y), out))
                .recordDispatch(Saxpy.LENGTH / Saxpy.BLOCK / ROWS, ROWS);
    }

    private VulkanBuffer upload(float[] values) {
        var buffer = VulkanBuffer.onDevice(device, Saxpy.BYTES);
        staged.put(0, values);
        staging.copyTo(buffer);
        return buffer;
    }

    @Benchmark
    public void saxpy() {
        device.run(dispatch);
    }

    @TearDown
    public void tearDown() {
        var result = new float[Saxpy.LENGTH];
        out.copyTo(staging);
        staged.get(0, result);
        device.close();
        problem.check(result);
    }
}
