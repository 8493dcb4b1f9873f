//===- Resources.c - Descriptors from reflections -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Gives each resource made-up content: a matrix is the identity, any other
/// float is 1, and a texture is a checkerboard.
///
//===----------------------------------------------------------------------===//

#include "Pipeline.h"
#include <string.h>

enum { MaxBindings = 64, TextureSize = 8, DefaultBufferSize = 65536 };

static VkDescriptorType getDescriptorType(const cJSON *Resource) {
  const char *Name = getText(Resource, "descriptor");
  if (getNumber(Resource, "count") != 1)
    fail("the example binds no arrays", getText(Resource, "slot"));
  if (!strcmp(Name, "uniform_buffer"))
    return VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
  if (!strcmp(Name, "storage_buffer"))
    return VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
  if (!strcmp(Name, "sampler"))
    return VK_DESCRIPTOR_TYPE_SAMPLER;
  if (strcmp(getText(Resource, "dimension"), "2d") ||
      strcmp(getText(Resource, "type"), "f32") ||
      cJSON_HasObjectItem(Resource, "layered") ||
      cJSON_HasObjectItem(Resource, "multisampled") ||
      !strcmp(Name, "storage_image"))
    fail("the example has only plain 2D textures", getText(Resource, "slot"));
  return strcmp(Name, "sampled_image")
             ? VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER
             : VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE;
}

static uint32_t getBufferSize(const cJSON *Resource) {
  const uint32_t Size = getNumber(Resource, "size");
  return Size ? Size : DefaultBufferSize;
}

static void fillBuffer(const cJSON *Resource, char *Data) {
  const uint32_t Size = getBufferSize(Resource);
  const float One = 1;
  // A stripped shader does not name its members.
  if (!cJSON_HasObjectItem(Resource, "members"))
    for (uint32_t At = 0; At + sizeof One <= Size; At += sizeof One)
      memcpy(Data + At, &One, sizeof One);
  FOR_EACH(Member, Resource, "members") {
    if (strcmp(getText(Member, "type"), "f32"))
      continue;
    // A step along a matrix's diagonal is a stride and a component.
    const uint32_t Step = getNumber(Member, "matrix_stride") + sizeof One;
    const uint32_t Columns = getNumber(Member, "columns");
    uint32_t At = getNumber(Member, "offset");
    for (uint32_t I = 0; I != getNumber(Member, "components") &&
                         (!Columns || I < Columns) && At + sizeof One <= Size;
         ++I, At += Step)
      memcpy(Data + At, &One, sizeof One);
  }
}

static VkImageView createCheckerboard(Device *D) {
  const Buffer Texels = createBuffer(D, TextureSize * TextureSize * 4,
                                     VK_BUFFER_USAGE_TRANSFER_SRC_BIT);
  for (unsigned I = 0; I != TextureSize * TextureSize; ++I)
    ((uint32_t *)Texels.Data)[I] =
        (I + I / TextureSize) % 2 ? 0xff808080 : 0xffffffff;
  const Image Texture =
      createImage(D, TextureSize,
                  VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT);
  const VkBufferImageCopy Whole = {
      .imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
      .imageExtent = {TextureSize, TextureSize, 1}};
  vkCmdCopyBufferToImage(D->Commands, Texels.Handle, Texture.Handle,
                         VK_IMAGE_LAYOUT_GENERAL, 1, &Whole);
  addBarrier(D);
  return Texture.View;
}

static void writeDescriptor(Device *D, const cJSON *Resource,
                            const Pipeline *P) {
  VkDescriptorBufferInfo BufferInfo = {.range = VK_WHOLE_SIZE};
  VkDescriptorImageInfo ImageInfo = {P->Sampler, VK_NULL_HANDLE,
                                     VK_IMAGE_LAYOUT_GENERAL};
  const VkWriteDescriptorSet Write = {
      VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
      .dstSet = P->Sets[getNumber(Resource, "set")],
      .dstBinding = getNumber(Resource, "binding"),
      .descriptorCount = 1,
      .descriptorType = getDescriptorType(Resource),
      .pImageInfo = &ImageInfo,
      .pBufferInfo = &BufferInfo};
  if (cJSON_HasObjectItem(Resource, "dimension")) {
    ImageInfo.imageView = createCheckerboard(D);
  } else if (Write.descriptorType != VK_DESCRIPTOR_TYPE_SAMPLER) {
    const Buffer Content = createBuffer(D, getBufferSize(Resource),
                                        VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT |
                                            VK_BUFFER_USAGE_STORAGE_BUFFER_BIT);
    fillBuffer(Resource, Content.Data);
    BufferInfo.buffer = Content.Handle;
  }
  vkUpdateDescriptorSets(D->Handle, 1, &Write, 0, NULL);
}

static void createSets(Device *D, const Shader Shaders[NumStages],
                       Pipeline *P) {
  VkDescriptorSetLayoutBinding Bindings[MaxSets][MaxBindings];
  uint32_t Counts[MaxSets] = {0};
  VkDescriptorPoolSize Sizes[MaxSets * MaxBindings];
  uint32_t NumSizes = 0;
  for (const Shader *S = Shaders; S != Shaders + NumStages; ++S)
    FOR_EACH(Resource, S->Reflection, "resources") {
      const uint32_t Set = getNumber(Resource, "set");
      if (Set >= MaxSets || Counts[Set] == MaxBindings)
        fail("too many sets or bindings", getText(Resource, "slot"));
      const VkDescriptorType Type = getDescriptorType(Resource);
      Bindings[Set][Counts[Set]++] = (VkDescriptorSetLayoutBinding){
          getNumber(Resource, "binding"), Type, 1, S->Stage};
      Sizes[NumSizes++] = (VkDescriptorPoolSize){Type, 1};
      P->NumSets = Set < P->NumSets ? P->NumSets : Set + 1;
    }
  if (!P->NumSets)
    return;

  for (uint32_t Set = 0; Set != P->NumSets; ++Set) {
    const VkDescriptorSetLayoutCreateInfo Info = {
        VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
        .bindingCount = Counts[Set], .pBindings = Bindings[Set]};
    CHECK(vkCreateDescriptorSetLayout(D->Handle, &Info, NULL,
                                      &P->SetLayouts[Set]));
  }
  const VkDescriptorPoolCreateInfo Pool = {
      VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, .maxSets = P->NumSets,
      .poolSizeCount = NumSizes, .pPoolSizes = Sizes};
  CHECK(vkCreateDescriptorPool(D->Handle, &Pool, NULL, &P->Pool));
  const VkDescriptorSetAllocateInfo Allocate = {
      VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, .descriptorPool = P->Pool,
      .descriptorSetCount = P->NumSets, .pSetLayouts = P->SetLayouts};
  CHECK(vkAllocateDescriptorSets(D->Handle, &Allocate, P->Sets));
}

/// Stages share the push constants, so the example allows only one to have any.
static const cJSON *findPushConstants(const Shader Shaders[NumStages],
                                      VkPushConstantRange *Range) {
  const cJSON *Found = NULL;
  for (const Shader *S = Shaders; S != Shaders + NumStages; ++S)
    FOR_EACH(Block, S->Reflection, "push_constants") {
      if (Found)
        fail("both stages have push constants", getText(Block, "slot"));
      Found = Block;
      *Range = (VkPushConstantRange){S->Stage, 0, getBufferSize(Block)};
    }
  return Found;
}

void bindResources(Device *D, const Shader Shaders[NumStages], Pipeline *P) {
  createSets(D, Shaders, P);
  VkPushConstantRange Range = {0};
  const cJSON *PushConstants = findPushConstants(Shaders, &Range);
  const VkPipelineLayoutCreateInfo Layout = {
      VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
      .setLayoutCount = P->NumSets, .pSetLayouts = P->SetLayouts,
      .pushConstantRangeCount = PushConstants != NULL,
      .pPushConstantRanges = &Range};
  CHECK(vkCreatePipelineLayout(D->Handle, &Layout, NULL, &P->Layout));

  const VkSamplerCreateInfo Sampler = {VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO};
  CHECK(vkCreateSampler(D->Handle, &Sampler, NULL, &P->Sampler));
  for (const Shader *S = Shaders; S != Shaders + NumStages; ++S)
    FOR_EACH(Resource, S->Reflection, "resources") {
      writeDescriptor(D, Resource, P);
    }
  if (P->NumSets)
    vkCmdBindDescriptorSets(D->Commands, VK_PIPELINE_BIND_POINT_GRAPHICS,
                            P->Layout, 0, P->NumSets, P->Sets, 0, NULL);
  if (PushConstants) {
    const Buffer Scratch =
        createBuffer(D, Range.size, VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT);
    fillBuffer(PushConstants, Scratch.Data);
    vkCmdPushConstants(D->Commands, P->Layout, Range.stageFlags, 0, Range.size,
                       Scratch.Data);
  }
}
