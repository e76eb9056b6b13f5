package io.github.warptally.libraries;

import static io.github.warptally.libraries.VulkanDevice.check;
import static java.util.Objects.requireNonNull;
import static org.lwjgl.system.MemoryStack.stackPush;
import static org.lwjgl.util.shaderc.Shaderc.*;
import static org.lwjgl.vulkan.VK10.*;

import java.nio.LongBuffer;
import java.util.List;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.*;

/** A compute shader in GLSL, with its buffers bound in their order from binding 0. */
final class VulkanShader {
    private final VulkanDevice device;
    private final long layout;
    private final long pipeline;
    private final long bindings;

    VulkanShader(VulkanDevice device, String glsl, List<VulkanBuffer> buffers) {
        this.device = device;
        try (MemoryStack stack = stackPush()) {
            var slots = VkDescriptorSetLayoutBinding.calloc(buffers.size(), stack);
            for (int i = 0; i < buffers.size(); i++) {
                slots.get(i)
                        .binding(i)
                        .descriptorType(VK_DESCRIPTOR_TYPE_STORAGE_BUFFER)
                        .descriptorCount(1)
                        .stageFlags(VK_SHADER_STAGE_COMPUTE_BIT);
            }
            var setInfo = VkDescriptorSetLayoutCreateInfo.calloc(stack)
                    .sType$Default()
                    .pBindings(slots);
            LongBuffer setLayout = stack.longs(device.make(
                    "descriptor set layout",
                    out -> vkCreateDescriptorSetLayout(device.handle, setInfo, null, out),
                    VK10::vkDestroyDescriptorSetLayout));
            var layoutInfo =
                    VkPipelineLayoutCreateInfo.calloc(stack).sType$Default().pSetLayouts(setLayout);
            layout = device.make(
                    "pipeline layout",
                    out -> vkCreatePipelineLayout(device.handle, layoutInfo, null, out),
                    VK10::vkDestroyPipelineLayout);

            var info =
                    VkComputePipelineCreateInfo.calloc(1, stack).sType$Default().layout(layout);
            info.stage()
                    .sType$Default()
                    .stage(VK_SHADER_STAGE_COMPUTE_BIT)
                    .module(compile(glsl, stack))
                    .pName(stack.UTF8("main"));
            pipeline = device.make(
                    "pipeline",
                    out -> vkCreateComputePipelines(device.handle, VK_NULL_HANDLE, info, null, out),
                    VK10::vkDestroyPipeline);
            bindings = bind(buffers, setLayout, stack);
        }
    }

    private long compile(String glsl, MemoryStack stack) {
        long compiler = shaderc_compiler_initialize();
        long result = shaderc_compile_into_spv(compiler, glsl, shaderc_compute_shader, "shader", "main", 0);
        try {
            if (shaderc_result_get_compilation_status(result) != shaderc_compilation_status_success) {
                throw new IllegalStateException(shaderc_result_get_error_message(result));
            }
            var info = VkShaderModuleCreateInfo.calloc(stack)
                    .sType$Default()
                    .pCode(requireNonNull(shaderc_result_get_bytes(result)));
            return device.make(
                    "shader module",
                    out -> vkCreateShaderModule(device.handle, info, null, out),
                    VK10::vkDestroyShaderModule);
        } finally {
            shaderc_result_release(result);
            shaderc_compiler_release(compiler);
        }
    }

    private long bind(List<VulkanBuffer> buffers, LongBuffer setLayout, MemoryStack stack) {
        var poolInfo = VkDescriptorPoolCreateInfo.calloc(stack)
                .sType$Default()
                .maxSets(1)
                .pPoolSizes(VkDescriptorPoolSize.calloc(1, stack)
                        .type(VK_DESCRIPTOR_TYPE_STORAGE_BUFFER)
                        .descriptorCount(buffers.size()));
        long pool = device.make(
                "descriptor pool",
                out -> vkCreateDescriptorPool(device.handle, poolInfo, null, out),
                VK10::vkDestroyDescriptorPool);
        LongBuffer set = stack.mallocLong(1);
        var info = VkDescriptorSetAllocateInfo.calloc(stack)
                .sType$Default()
                .descriptorPool(pool)
                .pSetLayouts(setLayout);
        check(vkAllocateDescriptorSets(device.handle, info, set), "vkAllocateDescriptorSets");

        var ranges = VkDescriptorBufferInfo.calloc(buffers.size(), stack);
        for (int i = 0; i < buffers.size(); i++) {
            ranges.get(i).buffer(buffers.get(i).handle()).range(VK_WHOLE_SIZE);
        }
        // A write of several descriptors runs on into the bindings that follow.
        var write = VkWriteDescriptorSet.calloc(1, stack)
                .sType$Default()
                .dstSet(set.get(0))
                .descriptorType(VK_DESCRIPTOR_TYPE_STORAGE_BUFFER)
                .descriptorCount(buffers.size())
                .pBufferInfo(ranges);
        vkUpdateDescriptorSets(device.handle, write, null);
        return set.get(0);
    }

    VkCommandBuffer recordDispatch(int columns, int rows) {
        return device.record(commands -> {
            vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
            vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, layout, 0, new long[] {bindings}, null);
            vkCmdDispatch(commands, columns, rows, 1);
        });
    }
}
