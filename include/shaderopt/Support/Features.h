//===- Features.h - The names of device features ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Looks features up in Features.def.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_SUPPORT_FEATURES_H
#define SHADEROPT_SUPPORT_FEATURES_H

#include "shaderopt/Support/Environment.h"
#include "shaderopt/Support/LLVM.h"

namespace shaderopt {

struct FeatureInfo {
  shaderopt::Feature Feature;
  llvm::StringLiteral Name;
  /// The member of Vulkan's feature structures, as Features.def explains.
  llvm::StringLiteral VulkanName;
  /// The SPIR-V capabilities that need it, with spaces between them.
  llvm::StringLiteral Capabilities;
};

inline constexpr FeatureInfo FeatureTable[] = {
#define SHADER_FEATURE(Name, ...) {Feature::Name, __VA_ARGS__},
#include "shaderopt/Support/Features.def"
};
static_assert(std::size(FeatureTable) <= FeatureSet::Capacity);

/// What a device must have to run some output.
struct Requirements {
  FeatureSet Features;
  /// The members of Vulkan's feature structures.
  std::vector<std::string> VulkanFeatures;
  /// The extensions of Vulkan or of OpenGL.
  std::vector<std::string> Extensions;
};

} // namespace shaderopt

#endif // SHADEROPT_SUPPORT_FEATURES_H
