//===- Pipeline.h - A pipeline from reflections -------------------*- C -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Builds and binds all that a vertex and a pixel shader need, knowing nothing
/// of them but their reflections.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_EXAMPLES_TRIANGLE_PIPELINE_H
#define SHADEROPT_EXAMPLES_TRIANGLE_PIPELINE_H

#include "Device.h"
#include <cjson/cJSON.h>

enum { NumStages = 2, MaxSets = 8, PictureSize = 64 };

typedef struct {
  VkShaderStageFlagBits Stage;
  const void *Code;
  size_t Size;
  cJSON *Reflection;
} Shader;

typedef struct {
  VkDescriptorSetLayout SetLayouts[MaxSets];
  VkDescriptorSet Sets[MaxSets];
  uint32_t NumSets;
  VkDescriptorPool Pool;
  VkSampler Sampler;
  VkPipelineLayout Layout;
  VkPipeline Handle;
} Pipeline;

/// Records the commands that bind the pipeline, its resources and one
/// triangle's vertices. The vertex shader comes first.
void bindPipeline(Device *D, const Shader Shaders[NumStages], Pipeline *P);
void destroyPipeline(Device *D, Pipeline *P);

/// The part of bindPipeline that concerns descriptors and push constants.
void bindResources(Device *D, const Shader Shaders[NumStages], Pipeline *P);

/// Members of a JSON object; 0 or "" if they are absent.
uint32_t getNumber(const cJSON *Object, const char *Key);
const char *getText(const cJSON *Object, const char *Key);
#define FOR_EACH(Item, Object, Key)                                            \
  for (const cJSON *Item =                                                     \
           cJSON_GetArrayItem(cJSON_GetObjectItem(Object, Key), 0);            \
       Item; Item = Item->next)

#endif // SHADEROPT_EXAMPLES_TRIANGLE_PIPELINE_H
