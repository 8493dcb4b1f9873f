//===- Pipeline.c - A pipeline from reflections ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Feeds the vertex shader's inputs by their semantics, and makes the pipeline.
///
//===----------------------------------------------------------------------===//

#include "Pipeline.h"
#include <stddef.h>
#include <string.h>

enum { MaxAttributes = 32 };

typedef struct {
  float Position[4], Color[4], Coordinates[4];
} Vertex;

static const Vertex Triangle[] = {
    {{0, 0.75f, 0, 1}, {1, 0, 0, 1}, {0.5f, 0, 0, 1}},
    {{0.75f, -0.75f, 0, 1}, {0, 1, 0, 1}, {1, 1, 0, 1}},
    {{-0.75f, -0.75f, 0, 1}, {0, 0, 1, 1}, {0, 1, 0, 1}},
};

uint32_t getNumber(const cJSON *Object, const char *Key) {
  const cJSON *Item = cJSON_GetObjectItem(Object, Key);
  return cJSON_IsNumber(Item) ? (uint32_t)Item->valuedouble : 0;
}

const char *getText(const cJSON *Object, const char *Key) {
  const cJSON *Item = cJSON_GetObjectItem(Object, Key);
  return cJSON_IsString(Item) ? Item->valuestring : "";
}

static uint32_t getAttributeOffset(const char *Semantic) {
  if (strstr(Semantic, "POSITION"))
    return offsetof(Vertex, Position);
  return strcmp(Semantic, "COLOR") ? offsetof(Vertex, Coordinates)
                                   : offsetof(Vertex, Color);
}

static uint32_t
bindVertices(Device *D, const cJSON *Reflection,
             VkVertexInputAttributeDescription Attributes[MaxAttributes]) {
  uint32_t Count = 0;
  FOR_EACH(Input, Reflection, "inputs") {
    if (cJSON_HasObjectItem(Input, "builtin"))
      continue;
    const char *Semantic = getText(Input, "semantic");
    if (Count == MaxAttributes || strcmp(getText(Input, "type"), "f32") ||
        cJSON_HasObjectItem(Input, "rows"))
      fail("the example has only float vectors for attributes", Semantic);
    Attributes[Count++] = (VkVertexInputAttributeDescription){
        getNumber(Input, "location"), 0, VK_FORMAT_R32G32B32A32_SFLOAT,
        getAttributeOffset(Semantic)};
  }
  const Buffer Vertices =
      createBuffer(D, sizeof Triangle, VK_BUFFER_USAGE_VERTEX_BUFFER_BIT);
  memcpy(Vertices.Data, Triangle, sizeof Triangle);
  const VkDeviceSize Start = 0;
  vkCmdBindVertexBuffers(D->Commands, 0, 1, &Vertices.Handle, &Start);
  return Count;
}

static VkPipelineShaderStageCreateInfo createStage(Device *D, const Shader *S) {
  VkPipelineShaderStageCreateInfo Stage = {
      VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO, .stage = S->Stage,
      .pName = getText(S->Reflection, "entry")};
  const VkShaderModuleCreateInfo Module = {
      VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, .codeSize = S->Size,
      .pCode = S->Code};
  CHECK(vkCreateShaderModule(D->Handle, &Module, NULL, &Stage.module));
  return Stage;
}

static void createPipeline(Device *D,
                           const VkPipelineShaderStageCreateInfo *Stages,
                           const VkPipelineVertexInputStateCreateInfo *Input,
                           Pipeline *P) {
  // Direct3D's y points up, so the viewport is upside down.
  const VkViewport Viewport = {0, PictureSize, PictureSize, -PictureSize, 0, 1};
  const VkRect2D Scissor = {.extent = {PictureSize, PictureSize}};
  const VkFormat Format = VK_FORMAT_R8G8B8A8_UNORM;
  const VkPipelineColorBlendAttachmentState Opaque = {.colorWriteMask = 0xf};
  const VkGraphicsPipelineCreateInfo Info = {
      VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
      &(VkPipelineRenderingCreateInfo){
          VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
          .colorAttachmentCount = 1, .pColorAttachmentFormats = &Format},
      .stageCount = NumStages,
      .pStages = Stages,
      .pVertexInputState = Input,
      .pInputAssemblyState =
          &(VkPipelineInputAssemblyStateCreateInfo){
              VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
              .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST},
      .pViewportState =
          &(VkPipelineViewportStateCreateInfo){
              VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
              .viewportCount = 1, .pViewports = &Viewport, .scissorCount = 1,
              .pScissors = &Scissor},
      .pRasterizationState =
          &(VkPipelineRasterizationStateCreateInfo){
              VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
              .frontFace = VK_FRONT_FACE_CLOCKWISE, .lineWidth = 1},
      .pMultisampleState =
          &(VkPipelineMultisampleStateCreateInfo){
              VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
              .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT},
      .pColorBlendState =
          &(VkPipelineColorBlendStateCreateInfo){
              VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
              .attachmentCount = 1, .pAttachments = &Opaque},
      .layout = P->Layout};
  CHECK(vkCreateGraphicsPipelines(D->Handle, VK_NULL_HANDLE, 1, &Info, NULL,
                                  &P->Handle));
}

void bindPipeline(Device *D, const Shader Shaders[NumStages], Pipeline *P) {
  memset(P, 0, sizeof *P);
  bindResources(D, Shaders, P);

  VkVertexInputAttributeDescription Attributes[MaxAttributes];
  const VkVertexInputBindingDescription Stream = {.stride = sizeof(Vertex)};
  const VkPipelineVertexInputStateCreateInfo Input = {
      VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
      .vertexBindingDescriptionCount = 1, .pVertexBindingDescriptions = &Stream,
      .vertexAttributeDescriptionCount =
          bindVertices(D, Shaders[0].Reflection, Attributes),
      .pVertexAttributeDescriptions = Attributes};

  VkPipelineShaderStageCreateInfo Stages[NumStages];
  for (unsigned I = 0; I != NumStages; ++I)
    Stages[I] = createStage(D, &Shaders[I]);
  createPipeline(D, Stages, &Input, P);
  for (unsigned I = 0; I != NumStages; ++I)
    vkDestroyShaderModule(D->Handle, Stages[I].module, NULL);
  vkCmdBindPipeline(D->Commands, VK_PIPELINE_BIND_POINT_GRAPHICS, P->Handle);
}

void destroyPipeline(Device *D, Pipeline *P) {
  vkDestroyPipeline(D->Handle, P->Handle, NULL);
  vkDestroyPipelineLayout(D->Handle, P->Layout, NULL);
  vkDestroySampler(D->Handle, P->Sampler, NULL);
  vkDestroyDescriptorPool(D->Handle, P->Pool, NULL);
  for (uint32_t Set = 0; Set != P->NumSets; ++Set)
    vkDestroyDescriptorSetLayout(D->Handle, P->SetLayouts[Set], NULL);
}
