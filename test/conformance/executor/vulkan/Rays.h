//===- Rays.h ---------------------------------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Creates ray tracing pipelines, and launches their rays.
///
//===----------------------------------------------------------------------===//

#ifndef CONFORMANCE_VULKAN_RAYS_H
#define CONFORMANCE_VULKAN_RAYS_H

#include "Pipeline.h"
#include "Resources.h"

VkPipeline
createRayPipeline(const VulkanDevice &Device, VkPipelineLayout Layout,
                  const std::vector<VkPipelineShaderStageCreateInfo> &Stages,
                  const std::vector<job::RayGroup> &Groups);

/// Fills the shader binding tables, and records the launch.
void traceRays(const VulkanDevice &Device, VkCommandBuffer Commands,
               const CompiledPipeline &Pipeline, ResourceSet &Resources,
               const job::Pass &Pass);

#endif // CONFORMANCE_VULKAN_RAYS_H
