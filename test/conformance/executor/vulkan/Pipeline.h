//===- Pipeline.h -----------------------------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Creates a compute, graphics or ray tracing pipeline with its layouts.
///
//===----------------------------------------------------------------------===//

#ifndef CONFORMANCE_VULKAN_PIPELINE_H
#define CONFORMANCE_VULKAN_PIPELINE_H

#include "Device.h"
#include "Job.h"

class CompiledPipeline {
public:
  CompiledPipeline(const VulkanDevice &Device,
                   const job::Pipeline &Description);

  const job::Pipeline &Description;
  std::vector<VkDescriptorSetLayout> SetLayouts;
  VkPipelineLayout Layout = VK_NULL_HANDLE;
  VkPipeline Handle = VK_NULL_HANDLE;
  VkPipelineBindPoint BindPoint = VK_PIPELINE_BIND_POINT_COMPUTE;

private:
  CleanupStack Cleanup;
};

#endif // CONFORMANCE_VULKAN_PIPELINE_H
