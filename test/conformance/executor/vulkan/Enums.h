//===- Enums.h --------------------------------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The job's names as Vulkan enumerations. Each fails on a name it does not
/// know.
///
//===----------------------------------------------------------------------===//

#ifndef CONFORMANCE_VULKAN_ENUMS_H
#define CONFORMANCE_VULKAN_ENUMS_H

#include <vulkan/vulkan.h>

#include <string>

VkSamplerAddressMode toAddressMode(const std::string &Name);
VkBorderColor toBorderColor(const std::string &Name);
VkCompareOp toCompareOp(const std::string &Name);
VkCullModeFlags toCullMode(const std::string &Name);
VkDescriptorType toDescriptorType(const std::string &Name);
VkFormat toFormat(const std::string &Name);
VkShaderStageFlagBits toStage(const std::string &Name);
VkPrimitiveTopology toTopology(const std::string &Name);
VkImageViewType toViewType(const std::string &Name);

#endif // CONFORMANCE_VULKAN_ENUMS_H
