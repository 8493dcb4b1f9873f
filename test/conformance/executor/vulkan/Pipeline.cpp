//===- Pipeline.cpp -------------------------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Implements Pipeline.h.
///
//===----------------------------------------------------------------------===//

#include "Pipeline.h"

#include "Enums.h"
#include "Rays.h"

#include <cstring>

namespace {

using StageList = std::vector<VkPipelineShaderStageCreateInfo>;

std::vector<VkDescriptorSetLayout>
createSetLayouts(const VulkanDevice &Device, CleanupStack &Owner,
                 const std::vector<job::Binding> &Bindings) {
  std::vector<std::vector<VkDescriptorSetLayoutBinding>> Sets;
  for (const job::Binding &Binding : Bindings) {
    if (Binding.Set >= Device.Properties.limits.maxBoundDescriptorSets)
      fail("descriptor set " + std::to_string(Binding.Set) +
           " is beyond the device's limit");
    Sets.resize(std::max<size_t>(Sets.size(), Binding.Set + 1));
    Sets[Binding.Set].push_back({Binding.Binding,
                                 toDescriptorType(Binding.Descriptor),
                                 Binding.Count, VK_SHADER_STAGE_ALL});
  }
  std::vector<VkDescriptorSetLayout> Layouts;
  for (const auto &Set : Sets) {
    VkDescriptorSetLayoutCreateInfo Info{
        VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, nullptr, 0,
        uint32_t(Set.size()), Set.data()};
    Layouts.push_back(Device.create(Owner, Info, vkCreateDescriptorSetLayout,
                                    vkDestroyDescriptorSetLayout));
  }
  return Layouts;
}

VkPipelineShaderStageCreateInfo createStage(const VulkanDevice &Device,
                                            CleanupStack &Owner,
                                            const job::Shader &Shader) {
  std::string Bytes = readFile(Shader.File);
  std::vector<uint32_t> Words(Bytes.size() / 4);
  std::memcpy(Words.data(), Bytes.data(), Words.size() * 4);
  VkShaderModuleCreateInfo Info{VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                nullptr, 0, Words.size() * 4, Words.data()};
  VkPipelineShaderStageCreateInfo Stage{
      VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO};
  Stage.stage = toStage(Shader.Stage);
  Stage.module =
      Device.create(Owner, Info, vkCreateShaderModule, vkDestroyShaderModule);
  Stage.pName = Shader.Entry.c_str();
  return Stage;
}

VkPipeline createCompute(const VulkanDevice &Device, VkPipelineLayout Layout,
                         const StageList &Stages) {
  VkComputePipelineCreateInfo Info{
      VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO, nullptr, 0, Stages.at(0),
      Layout};
  VkPipeline Pipeline;
  check(vkCreateComputePipelines(Device.Handle, VK_NULL_HANDLE, 1, &Info,
                                 nullptr, &Pipeline),
        "creating the pipeline");
  return Pipeline;
}

/// Attribute n reads vertex buffer n.
struct VertexInputState {
  explicit VertexInputState(const std::vector<job::Attribute> &Descriptions) {
    for (const job::Attribute &Attribute : Descriptions) {
      uint32_t Index = Bindings.size();
      auto Rate = Attribute.PerInstance ? VK_VERTEX_INPUT_RATE_INSTANCE
                                        : VK_VERTEX_INPUT_RATE_VERTEX;
      Bindings.push_back({Index, Attribute.Stride, Rate});
      Attributes.push_back(
          {Attribute.Location, Index, toFormat(Attribute.Format), 0});
    }
    State.vertexBindingDescriptionCount =
        State.vertexAttributeDescriptionCount = Bindings.size();
    State.pVertexBindingDescriptions = Bindings.data();
    State.pVertexAttributeDescriptions = Attributes.data();
  }

  std::vector<VkVertexInputBindingDescription> Bindings;
  std::vector<VkVertexInputAttributeDescription> Attributes;
  VkPipelineVertexInputStateCreateInfo State{
      VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO};
};

struct AttachmentState {
  explicit AttachmentState(const job::Raster &Raster) {
    VkPipelineColorBlendAttachmentState Target{};
    Target.colorWriteMask = 0xf;
    if (Raster.DualSource) {
      Target.blendEnable = VK_TRUE;
      Target.srcColorBlendFactor = VK_BLEND_FACTOR_ONE;
      Target.srcAlphaBlendFactor = VK_BLEND_FACTOR_ONE;
      Target.dstColorBlendFactor = VK_BLEND_FACTOR_SRC1_COLOR;
      Target.dstAlphaBlendFactor = VK_BLEND_FACTOR_SRC1_ALPHA;
    }
    for (const std::string &Format : Raster.TargetFormats) {
      Formats.push_back(Format.empty() ? VK_FORMAT_UNDEFINED
                                       : toFormat(Format));
      Blends.push_back(Target);
    }
    Rendering.colorAttachmentCount = Blend.attachmentCount = Formats.size();
    Rendering.pColorAttachmentFormats = Formats.data();
    Blend.pAttachments = Blends.data();
    if (!Raster.DepthCompare.empty()) {
      Rendering.depthAttachmentFormat = VK_FORMAT_D32_SFLOAT;
      Depth.depthTestEnable = Depth.depthWriteEnable = VK_TRUE;
      Depth.depthCompareOp = toCompareOp(Raster.DepthCompare);
    }
  }

  std::vector<VkFormat> Formats;
  std::vector<VkPipelineColorBlendAttachmentState> Blends;
  VkPipelineRenderingCreateInfo Rendering{
      VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO};
  VkPipelineColorBlendStateCreateInfo Blend{
      VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO};
  VkPipelineDepthStencilStateCreateInfo Depth{
      VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO};
};

VkPipeline createGraphics(const VulkanDevice &Device, VkPipelineLayout Layout,
                          const StageList &Stages, const job::Raster &Raster) {
  VertexInputState VertexInput(Raster.Attributes);
  AttachmentState Attachments(Raster);

  VkPipelineInputAssemblyStateCreateInfo Assembly{
      VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO};
  Assembly.topology = toTopology(Raster.Topology);
  VkPipelineTessellationStateCreateInfo Tessellation{
      VK_STRUCTURE_TYPE_PIPELINE_TESSELLATION_STATE_CREATE_INFO};
  Tessellation.patchControlPoints = Raster.ControlPoints;
  VkPipelineViewportStateCreateInfo Viewport{
      VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO};
  Viewport.viewportCount = Viewport.scissorCount = 1;
  VkPipelineRasterizationStateCreateInfo Rasterization{
      VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO};
  Rasterization.cullMode = toCullMode(Raster.Cull);
  Rasterization.frontFace = VK_FRONT_FACE_CLOCKWISE;
  Rasterization.lineWidth = 1;
  VkPipelineMultisampleStateCreateInfo Multisample{
      VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO};
  Multisample.rasterizationSamples = VkSampleCountFlagBits(Raster.Samples);
  const VkDynamicState DynamicStates[] = {VK_DYNAMIC_STATE_VIEWPORT,
                                          VK_DYNAMIC_STATE_SCISSOR};
  VkPipelineDynamicStateCreateInfo Dynamic{
      VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO, nullptr, 0, 2,
      DynamicStates};

  VkGraphicsPipelineCreateInfo Info{
      VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO, &Attachments.Rendering};
  Info.stageCount = Stages.size();
  Info.pStages = Stages.data();
  Info.pVertexInputState = &VertexInput.State;
  Info.pInputAssemblyState = &Assembly;
  Info.pTessellationState = &Tessellation;
  Info.pViewportState = &Viewport;
  Info.pRasterizationState = &Rasterization;
  Info.pMultisampleState = &Multisample;
  Info.pDepthStencilState = &Attachments.Depth;
  Info.pColorBlendState = &Attachments.Blend;
  Info.pDynamicState = &Dynamic;
  Info.layout = Layout;
  VkPipeline Pipeline;
  check(vkCreateGraphicsPipelines(Device.Handle, VK_NULL_HANDLE, 1, &Info,
                                  nullptr, &Pipeline),
        "creating the pipeline");
  return Pipeline;
}

} // namespace

CompiledPipeline::CompiledPipeline(const VulkanDevice &Device,
                                   const job::Pipeline &Description)
    : Description(Description) {
  SetLayouts = createSetLayouts(Device, Cleanup, Description.Bindings);
  VkPipelineLayoutCreateInfo Info{VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                  nullptr, 0, uint32_t(SetLayouts.size()),
                                  SetLayouts.data()};
  const VkPushConstantRange Range{VK_SHADER_STAGE_ALL, 0,
                                  Description.PushConstantSize};
  Info.pushConstantRangeCount = Range.size ? 1 : 0;
  Info.pPushConstantRanges = &Range;
  Layout = Device.create(Cleanup, Info, vkCreatePipelineLayout,
                         vkDestroyPipelineLayout);

  StageList Stages;
  for (const job::Shader &Shader : Description.Shaders)
    Stages.push_back(createStage(Device, Cleanup, Shader));
  if (Description.Raster) {
    BindPoint = VK_PIPELINE_BIND_POINT_GRAPHICS;
    Handle = createGraphics(Device, Layout, Stages, *Description.Raster);
  } else if (!Description.RayGroups.empty()) {
    BindPoint = VK_PIPELINE_BIND_POINT_RAY_TRACING_KHR;
    Handle = createRayPipeline(Device, Layout, Stages, Description.RayGroups);
  } else {
    Handle = createCompute(Device, Layout, Stages);
  }
  Cleanup.defer(
      [this, &Device] { vkDestroyPipeline(Device.Handle, Handle, nullptr); });
}
