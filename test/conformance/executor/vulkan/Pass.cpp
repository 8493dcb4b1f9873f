//===- Pass.cpp -----------------------------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Implements Pass.h.
///
//===----------------------------------------------------------------------===//

#include "Pass.h"

#include "Enums.h"
#include "Rays.h"

#include <cstring>

namespace {

std::vector<VkDescriptorSet> allocateSets(const VulkanDevice &Device,
                                          CleanupStack &Owner,
                                          const CompiledPipeline &Pipeline) {
  std::vector<VkDescriptorSet> Sets(Pipeline.SetLayouts.size());
  if (Sets.empty())
    return Sets;
  std::vector<VkDescriptorPoolSize> Sizes;
  for (const job::Binding &Binding : Pipeline.Description.Bindings)
    Sizes.push_back({toDescriptorType(Binding.Descriptor), Binding.Count});
  VkDescriptorPoolCreateInfo Pool{
      VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO};
  Pool.maxSets = Sets.size();
  Pool.poolSizeCount = Sizes.size();
  Pool.pPoolSizes = Sizes.data();

  VkDescriptorSetAllocateInfo Allocation{
      VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO};
  Allocation.descriptorPool = Device.create(Owner, Pool, vkCreateDescriptorPool,
                                            vkDestroyDescriptorPool);
  Allocation.descriptorSetCount = Sets.size();
  Allocation.pSetLayouts = Pipeline.SetLayouts.data();
  check(vkAllocateDescriptorSets(Device.Handle, &Allocation, Sets.data()),
        "allocating descriptor sets");
  return Sets;
}

void writeDescriptor(const VulkanDevice &Device, ResourceSet &Resources,
                     VkDescriptorSet Set, const job::Binding &Binding,
                     uint32_t Element, const job::Descriptor &Descriptor) {
  const VkDescriptorType Type = toDescriptorType(Binding.Descriptor);
  if (Descriptor.Resource.empty() && Type != VK_DESCRIPTOR_TYPE_SAMPLER &&
      !Device.has("null_descriptor"))
    fail("the case leaves a resource unbound, and the device has no null "
         "descriptors");

  VkDescriptorImageInfo Image{VK_NULL_HANDLE, VK_NULL_HANDLE,
                              VK_IMAGE_LAYOUT_GENERAL};
  VkDescriptorBufferInfo Buffer{VK_NULL_HANDLE, 0, VK_WHOLE_SIZE};
  VkBufferView View = VK_NULL_HANDLE;
  VkAccelerationStructureKHR Scene = VK_NULL_HANDLE;
  const VkWriteDescriptorSetAccelerationStructureKHR SceneWrite{
      VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET_ACCELERATION_STRUCTURE_KHR,
      nullptr, 1, &Scene};
  const void *Extension = nullptr;
  switch (Type) {
  case VK_DESCRIPTOR_TYPE_ACCELERATION_STRUCTURE_KHR:
    Scene = Resources.scene(Descriptor.Resource);
    Extension = &SceneWrite;
    break;
  case VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER:
  case VK_DESCRIPTOR_TYPE_STORAGE_BUFFER:
    Buffer.buffer = Resources.buffer(Descriptor.Resource);
    break;
  case VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER:
  case VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER:
    View = Resources.bufferView(Descriptor.Resource, Descriptor.Format);
    break;
  default:
    Image.imageView = Resources.imageView(
        Descriptor.Resource, Type != VK_DESCRIPTOR_TYPE_STORAGE_IMAGE);
    if (Descriptor.Sampler)
      Image.sampler = Resources.sampler(*Descriptor.Sampler);
  }
  VkWriteDescriptorSet Write{VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                             Extension,
                             Set,
                             Binding.Binding,
                             Element,
                             1,
                             Type,
                             &Image,
                             &Buffer,
                             &View};
  vkUpdateDescriptorSets(Device.Handle, 1, &Write, 0, nullptr);
}

VkRenderingAttachmentInfo attachment(ResourceSet &Resources,
                                     const std::string &Image,
                                     const void *Clear, size_t Size) {
  VkRenderingAttachmentInfo Info{VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO};
  Info.imageView = Resources.imageView(Image, false);
  Info.imageLayout = VK_IMAGE_LAYOUT_GENERAL;
  Info.loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR;
  Info.storeOp = VK_ATTACHMENT_STORE_OP_STORE;
  std::memcpy(&Info.clearValue, Clear, Size);
  return Info;
}

void beginRendering(VkCommandBuffer Commands, ResourceSet &Resources,
                    const job::Draw &Draw) {
  std::vector<VkRenderingAttachmentInfo> Colors;
  for (const job::Target &Target : Draw.Targets)
    Colors.push_back(attachment(Resources, Target.Image, Target.Clear.data(),
                                sizeof Target.Clear));
  auto Depth = attachment(Resources, Draw.DepthImage, &Draw.DepthClear,
                          sizeof Draw.DepthClear);

  VkRenderingInfo Rendering{VK_STRUCTURE_TYPE_RENDERING_INFO};
  Rendering.renderArea = {{0, 0}, {Draw.Size[0], Draw.Size[1]}};
  Rendering.layerCount = Draw.Layers;
  Rendering.colorAttachmentCount = Colors.size();
  Rendering.pColorAttachments = Colors.data();
  Rendering.pDepthAttachment = &Depth;
  vkCmdBeginRendering(Commands, &Rendering);

  auto [X, Y, Width, Height, MinDepth, MaxDepth] = Draw.Viewport;
  VkViewport Flipped{X, Y + Height, Width, -Height, MinDepth, MaxDepth};
  vkCmdSetViewport(Commands, 0, 1, &Flipped);
  vkCmdSetScissor(Commands, 0, 1, &Rendering.renderArea);
}

void drawVertices(VkCommandBuffer Commands, const ResourceSet &Resources,
                  const job::Draw &Draw) {
  for (uint32_t Index = 0; Index < Draw.VertexBuffers.size(); ++Index) {
    VkBuffer Buffer = Resources.buffer(Draw.VertexBuffers[Index]);
    VkDeviceSize Offset = 0;
    vkCmdBindVertexBuffers(Commands, Index, 1, &Buffer, &Offset);
  }
  if (Draw.IndexBuffer.empty()) {
    vkCmdDraw(Commands, Draw.Vertices, Draw.Instances, Draw.FirstVertex,
              Draw.FirstInstance);
  } else {
    vkCmdBindIndexBuffer(Commands, Resources.buffer(Draw.IndexBuffer), 0,
                         VK_INDEX_TYPE_UINT32);
    vkCmdDrawIndexed(Commands, Draw.Vertices, Draw.Instances, 0,
                     Draw.FirstVertex, Draw.FirstInstance);
  }
}

void drawMeshes(const VulkanDevice &Device, VkCommandBuffer Commands,
                const Extent &Groups) {
  auto Draw = DEVICE_FUNCTION(Device, vkCmdDrawMeshTasksEXT);
  Draw(Commands, Groups[0], Groups[1], Groups[2]);
}

} // namespace

void executePass(const VulkanDevice &Device, const CompiledPipeline &Pipeline,
                 ResourceSet &Resources, const job::Pass &Pass) {
  CleanupStack Cleanup;
  std::vector<VkDescriptorSet> Sets = allocateSets(Device, Cleanup, Pipeline);
  const std::vector<job::Binding> &Bindings = Pipeline.Description.Bindings;
  for (size_t Index = 0; Index < Bindings.size(); ++Index)
    for (uint32_t Element = 0; Element < Bindings[Index].Count; ++Element)
      writeDescriptor(Device, Resources, Sets[Bindings[Index].Set],
                      Bindings[Index], Element,
                      Pass.Descriptors.at(Index).at(Element));

  Device.submit([&](VkCommandBuffer Commands) {
    const VkPipelineBindPoint BindPoint = Pipeline.BindPoint;
    vkCmdBindPipeline(Commands, BindPoint, Pipeline.Handle);
    if (!Sets.empty())
      vkCmdBindDescriptorSets(Commands, BindPoint, Pipeline.Layout, 0,
                              Sets.size(), Sets.data(), 0, nullptr);
    if (const uint32_t Size = Pipeline.Description.PushConstantSize) {
      ByteVector Constants = Resources.encode(Pass.PushConstants);
      Constants.resize(Size);
      vkCmdPushConstants(Commands, Pipeline.Layout, VK_SHADER_STAGE_ALL, 0,
                         Size, Constants.data());
    }
    if (BindPoint == VK_PIPELINE_BIND_POINT_RAY_TRACING_KHR) {
      traceRays(Device, Commands, Pipeline, Resources, Pass);
      return;
    }
    if (!Pass.Draw) {
      auto [X, Y, Z] = Pass.Groups.value();
      vkCmdDispatch(Commands, X, Y, Z);
      return;
    }
    beginRendering(Commands, Resources, *Pass.Draw);
    if (Pass.Groups)
      drawMeshes(Device, Commands, *Pass.Groups);
    else
      drawVertices(Commands, Resources, *Pass.Draw);
    vkCmdEndRendering(Commands);
  });
}
