//===- Capture.c - Runs stream output -------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// capture <vertex shader> <geometry shader> <xfb option>... draws two points,
/// and prints the first words of three buffers: a float, a small integer with
/// `u`, or `-` for a word that was not written.
///
//===----------------------------------------------------------------------===//

#include "Device.h"
#include <shaderopt-c/ShaderOpt.h>
#include <stdio.h>
#include <string.h>

enum { NumBuffers = 3, NumWords = 16, FirstFloatBits = 1000 };

#define GET(D, Name) ((PFN_##Name)vkGetDeviceProcAddr((D)->Handle, #Name))

static VkPipelineShaderStageCreateInfo
createStage(Device *D, VkShaderStageFlagBits Kind, const char *Path,
            const ShaderOptOptions *Options) {
  static char Text[1 << 16];
  FILE *File = fopen(Path, "rb");
  const size_t Size = fread(Text, 1, sizeof Text, File);
  fclose(File);
  ShaderOptResult *Result = ShaderOptTranslate(NULL, Options, Text, Size);
  if (ShaderOptGetError(Result))
    fail(Path, ShaderOptGetError(Result));

  VkShaderModuleCreateInfo Module = {
      VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO};
  Module.pCode = ShaderOptGetOutput(Result, &Module.codeSize);
  VkPipelineShaderStageCreateInfo Stage = {
      VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO, .stage = Kind,
      .pName = "main"};
  CHECK(vkCreateShaderModule(D->Handle, &Module, NULL, &Stage.module));
  ShaderOptDisposeResult(Result);
  return Stage;
}

static void bindPipeline(Device *D,
                         const VkPipelineShaderStageCreateInfo Stages[2]) {
  VkGraphicsPipelineCreateInfo Info = {
      VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
      .stageCount = 2,
      .pStages = Stages,
      .pVertexInputState =
          &(VkPipelineVertexInputStateCreateInfo){
              VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO},
      .pInputAssemblyState =
          &(VkPipelineInputAssemblyStateCreateInfo){
              VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO},
      .pRasterizationState = &(VkPipelineRasterizationStateCreateInfo){
          VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
          .rasterizerDiscardEnable = VK_TRUE, .lineWidth = 1}};
  const VkPipelineLayoutCreateInfo Layout = {
      VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO};
  CHECK(vkCreatePipelineLayout(D->Handle, &Layout, NULL, &Info.layout));
  VkPipeline Pipeline;
  CHECK(vkCreateGraphicsPipelines(D->Handle, VK_NULL_HANDLE, 1, &Info, NULL,
                                  &Pipeline));
  vkCmdBindPipeline(D->Commands, VK_PIPELINE_BIND_POINT_GRAPHICS, Pipeline);
}

static void draw(Device *D, Buffer Buffers[NumBuffers]) {
  const VkDeviceSize Start = 0, Size = NumWords * sizeof(uint32_t);
  for (uint32_t I = 0; I != NumBuffers; ++I) {
    Buffers[I] = createBuffer(
        D, Size, VK_BUFFER_USAGE_TRANSFORM_FEEDBACK_BUFFER_BIT_EXT);
    GET(D, vkCmdBindTransformFeedbackBuffersEXT)(
        D->Commands, I, 1, &Buffers[I].Handle, &Start, &Size);
  }
  const VkRenderingInfo Rendering = {VK_STRUCTURE_TYPE_RENDERING_INFO,
                                     .renderArea = {.extent = {1, 1}},
                                     .layerCount = 1};
  vkCmdBeginRendering(D->Commands, &Rendering);
  GET(D, vkCmdBeginTransformFeedbackEXT)(D->Commands, 0, 0, NULL, NULL);
  vkCmdDraw(D->Commands, 2, 1, 0, 0);
  GET(D, vkCmdEndTransformFeedbackEXT)(D->Commands, 0, 0, NULL, NULL);
  vkCmdEndRendering(D->Commands);
  addBarrier(D);
  submitAndWait(D);
}

int main(int Argc, char **Argv) {
  ShaderOptOptions *Options = ShaderOptCreateOptions();
  for (int I = 3; I < Argc; ++I)
    if (ShaderOptSetOption(Options, "xfb", Argv[I]))
      fail("bad option", Argv[I]);

  const char *const Extension = VK_EXT_TRANSFORM_FEEDBACK_EXTENSION_NAME;
  VkPhysicalDeviceTransformFeedbackFeaturesEXT Features = {
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_TRANSFORM_FEEDBACK_FEATURES_EXT};
  Device D;
  openDevice(&D, &Extension, 1, &Features);
  const VkPipelineShaderStageCreateInfo Stages[] = {
      createStage(&D, VK_SHADER_STAGE_VERTEX_BIT, Argv[1], NULL),
      createStage(&D, VK_SHADER_STAGE_GEOMETRY_BIT, Argv[2], Options)};
  bindPipeline(&D, Stages);
  Buffer Buffers[NumBuffers];
  draw(&D, Buffers);

  for (unsigned I = 0; I != NumBuffers; ++I) {
    printf("%u:", I);
    for (unsigned Word = 0; Word != NumWords; ++Word) {
      const uint32_t Bits = ((const uint32_t *)Buffers[I].Data)[Word];
      float Number;
      memcpy(&Number, &Bits, sizeof Number);
      if (Bits >= FirstFloatBits)
        printf(" %g", Number);
      else
        printf(Bits ? " %uu" : " -", Bits);
    }
    printf("\n");
  }
}
