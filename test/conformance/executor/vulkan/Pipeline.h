//===- Pipeline.h -----------------------------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A compute or graphics pipeline with its layouts.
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

private:
  CleanupStack Cleanup;
};

#endif // CONFORMANCE_VULKAN_PIPELINE_H
