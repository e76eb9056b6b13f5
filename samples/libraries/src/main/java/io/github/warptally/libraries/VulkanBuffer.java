package io.github.warptally.libraries;

import static io.github.warptally.libraries.VulkanDevice.check;
import static org.lwjgl.system.MemoryStack.stackPush;
import static org.lwjgl.vulkan.VK10.*;

import java.nio.FloatBuffer;
import java.util.stream.IntStream;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.*;

/** A buffer of floats with memory of its own. */
record VulkanBuffer(VulkanDevice device, long handle, long memory, long bytes) {
    static VulkanBuffer onDevice(VulkanDevice device, long bytes) {
        return of(device, bytes, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
    }

    /** One that can be mapped, through which the others are filled and read. */
    static VulkanBuffer onHost(VulkanDevice device, long bytes) {
        return of(device, bytes, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
    }

    private static VulkanBuffer of(VulkanDevice device, long bytes, int properties) {
        try (MemoryStack stack = stackPush()) {
            var info = VkBufferCreateInfo.calloc(stack)
                    .sType$Default()
                    .size(bytes)
                    .usage(VK_BUFFER_USAGE_STORAGE_BUFFER_BIT
                            | VK_BUFFER_USAGE_TRANSFER_SRC_BIT
                            | VK_BUFFER_USAGE_TRANSFER_DST_BIT);
            long buffer =
                    device.make("buffer", out -> vkCreateBuffer(device.handle, info, null, out), VK10::vkDestroyBuffer);

            var needs = VkMemoryRequirements.malloc(stack);
            vkGetBufferMemoryRequirements(device.handle, buffer, needs);
            var offers = VkPhysicalDeviceMemoryProperties.malloc(stack);
            vkGetPhysicalDeviceMemoryProperties(device.handle.getPhysicalDevice(), offers);
            // Vulkan promises a type of each of the two kinds for every buffer.
            int type = IntStream.range(0, offers.memoryTypeCount())
                    .filter(i -> (needs.memoryTypeBits() & (1 << i)) != 0
                            && (offers.memoryTypes(i).propertyFlags() & properties) == properties)
                    .findFirst()
                    .orElseThrow();
            var allocation = VkMemoryAllocateInfo.calloc(stack)
                    .sType$Default()
                    .allocationSize(needs.size())
                    .memoryTypeIndex(type);
            long memory = device.make(
                    "buffer's memory",
                    out -> vkAllocateMemory(device.handle, allocation, null, out),
                    VK10::vkFreeMemory);
            check(vkBindBufferMemory(device.handle, buffer, memory, 0), "vkBindBufferMemory");
            return new VulkanBuffer(device, buffer, memory, bytes);
        }
    }

    /** May be called once. The mapping ends with the device. */
    FloatBuffer map() {
        try (MemoryStack stack = stackPush()) {
            PointerBuffer address = stack.mallocPointer(1);
            check(vkMapMemory(device.handle, memory, 0, bytes, 0, address), "vkMapMemory");
            return address.getFloatBuffer(0, Math.toIntExact(bytes / Float.BYTES));
        }
    }

    void copyTo(VulkanBuffer target) {
        try (MemoryStack stack = stackPush()) {
            var whole = VkBufferCopy.calloc(1, stack).size(bytes);
            device.run(device.record(commands -> vkCmdCopyBuffer(commands, handle, target.handle, whole)));
        }
    }
}
