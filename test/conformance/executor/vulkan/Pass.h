//===- Pass.h ---------------------------------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Executes one dispatch, draw or launch of rays.
///
//===----------------------------------------------------------------------===//

#ifndef CONFORMANCE_VULKAN_PASS_H
#define CONFORMANCE_VULKAN_PASS_H

#include "Pipeline.h"
#include "Resources.h"

void executePass(const VulkanDevice &Device, const CompiledPipeline &Pipeline,
                 ResourceSet &Resources, const job::Pass &Pass);

#endif // CONFORMANCE_VULKAN_PASS_H
