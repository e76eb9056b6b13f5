package io.github.warptally.libraries;

import static org.lwjgl.system.MemoryStack.stackPush;
import static org.lwjgl.vulkan.VK10.*;

import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.function.Consumer;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.*;

/** One compute queue of a Vulkan device. What is made through it is destroyed with it. */
final class VulkanDevice implements AutoCloseable {
    /** The shape of Vulkan's functions that destroy an object of a device. */
    interface Destructor {
        void destroy(VkDevice device, long object, @Nullable VkAllocationCallbacks allocator);
    }

    /** A discrete GPU comes before an integrated one, and both before software such as lavapipe. */
    private static final Comparator<VkPhysicalDevice> BEST_FIRST = Comparator.comparing(candidate -> {
        try (MemoryStack stack = stackPush()) {
            var properties = VkPhysicalDeviceProperties.malloc(stack);
            vkGetPhysicalDeviceProperties(candidate, properties);
            return switch (properties.deviceType()) {
                case VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU -> 0;
                case VK_PHYSICAL_DEVICE_TYPE_CPU -> 2;
                default -> 1;
            };
        }
    });

    final VkDevice handle;
    private final Deque<Runnable> destructors = new ArrayDeque<>();
    private final VkQueue queue;
    private final long pool;
    private final long fence;

    VulkanDevice() {
        try (MemoryStack stack = stackPush()) {
            PointerBuffer made = stack.mallocPointer(1);
            var instanceInfo = VkInstanceCreateInfo.calloc(stack).sType$Default();
            check(vkCreateInstance(instanceInfo, null, made), "vkCreateInstance");
            var instance = new VkInstance(made.get(0), instanceInfo);
            destructors.push(() -> vkDestroyInstance(instance, null));

            VkPhysicalDevice physical = best(instance, stack);
            int family = computeFamily(physical, stack);
            var deviceInfo = VkDeviceCreateInfo.calloc(stack)
                    .sType$Default()
                    .pQueueCreateInfos(VkDeviceQueueCreateInfo.calloc(1, stack)
                            .sType$Default()
                            .queueFamilyIndex(family)
                            .pQueuePriorities(stack.floats(1)));
            check(vkCreateDevice(physical, deviceInfo, null, made), "vkCreateDevice");
            handle = new VkDevice(made.get(0), physical, deviceInfo);
            destructors.push(() -> vkDestroyDevice(handle, null));
            vkGetDeviceQueue(handle, family, 0, made);
            queue = new VkQueue(made.get(0), handle);

            var poolInfo = VkCommandPoolCreateInfo.calloc(stack).sType$Default().queueFamilyIndex(family);
            pool = make(
                    "command pool",
                    out -> vkCreateCommandPool(handle, poolInfo, null, out),
                    VK10::vkDestroyCommandPool);
            var fenceInfo = VkFenceCreateInfo.calloc(stack).sType$Default();
            fence = make("fence", out -> vkCreateFence(handle, fenceInfo, null, out), VK10::vkDestroyFence);
        }
    }

    private static VkPhysicalDevice best(VkInstance instance, MemoryStack stack) {
        IntBuffer count = stack.ints(0);
        check(vkEnumeratePhysicalDevices(instance, count, null), "vkEnumeratePhysicalDevices");
        PointerBuffer all = stack.mallocPointer(count.get(0));
        check(vkEnumeratePhysicalDevices(instance, count, all), "vkEnumeratePhysicalDevices");
        return IntStream.range(0, count.get(0))
                .mapToObj(i -> new VkPhysicalDevice(all.get(i), instance))
                .min(BEST_FIRST)
                .orElseThrow(() -> new IllegalStateException("Vulkan has no device. Is its driver installed?"));
    }

    private static int computeFamily(VkPhysicalDevice physical, MemoryStack stack) {
        IntBuffer count = stack.ints(0);
        vkGetPhysicalDeviceQueueFamilyProperties(physical, count, null);
        var families = VkQueueFamilyProperties.malloc(count.get(0), stack);
        vkGetPhysicalDeviceQueueFamilyProperties(physical, count, families);
        return IntStream.range(0, count.get(0))
                .filter(i -> (families.get(i).queueFlags() & VK_QUEUE_COMPUTE_BIT) != 0)
                .findFirst()
                .orElseThrow();
    }

    long make(String what, ToIntFunction<LongBuffer> constructor, Destructor destructor) {
        try (MemoryStack stack = stackPush()) {
            LongBuffer made = stack.mallocLong(1);
            check(constructor.applyAsInt(made), "Making a " + what);
            long object = made.get(0);
            destructors.push(() -> destructor.destroy(handle, object, null));
            return object;
        }
    }

    /** The commands can be run again and again. What they write is visible to later ones, and to the host. */
    VkCommandBuffer record(Consumer<VkCommandBuffer> commands) {
        try (MemoryStack stack = stackPush()) {
            PointerBuffer made = stack.mallocPointer(1);
            var info = VkCommandBufferAllocateInfo.calloc(stack)
                    .sType$Default()
                    .commandPool(pool)
                    .commandBufferCount(1);
            check(vkAllocateCommandBuffers(handle, info, made), "vkAllocateCommandBuffers");
            var recording = new VkCommandBuffer(made.get(0), handle);
            check(
                    vkBeginCommandBuffer(
                            recording, VkCommandBufferBeginInfo.calloc(stack).sType$Default()),
                    "vkBeginCommandBuffer");
            commands.accept(recording);
            var barrier = VkMemoryBarrier.calloc(1, stack)
                    .sType$Default()
                    .srcAccessMask(VK_ACCESS_MEMORY_WRITE_BIT)
                    .dstAccessMask(VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT);
            int stages = VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT | VK_PIPELINE_STAGE_TRANSFER_BIT;
            vkCmdPipelineBarrier(recording, stages, stages | VK_PIPELINE_STAGE_HOST_BIT, 0, barrier, null, null);
            check(vkEndCommandBuffer(recording), "vkEndCommandBuffer");
            return recording;
        }
    }

    /** Submits the commands, and waits for them. */
    void run(VkCommandBuffer recording) {
        try (MemoryStack stack = stackPush()) {
            var submission = VkSubmitInfo.calloc(stack).sType$Default().pCommandBuffers(stack.pointers(recording));
            check(vkQueueSubmit(queue, submission, fence), "vkQueueSubmit");
        }
        check(vkWaitForFences(handle, fence, true, Long.MAX_VALUE), "vkWaitForFences");
        check(vkResetFences(handle, fence), "vkResetFences");
    }

    static void check(int result, String what) {
        if (result != VK_SUCCESS) {
            throw new IllegalStateException(what + " failed with VkResult " + result);
        }
    }

    @Override
    public void close() {
        destructors.forEach(Runnable::run);
    }
}
