//===- Features.h - The names of features and limits ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Exposes the rows of Features.def and Limits.def as constant tables.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_SUPPORT_FEATURES_H
#define SHADEROPT_SUPPORT_FEATURES_H

#include "shaderopt/Support/Environment.h"
#include "shaderopt/Support/LLVM.h"

namespace shaderopt {

enum class FeatureKind : uint8_t {
  /// A member of a feature structure, which the host enables.
  Feature,
  /// Like `Feature`, but only the core version has the member. With the
  /// extension, enabling that is enough.
  CoreFeature,
  /// A member of a property structure, which the host can only check.
  Property,
  /// Every device of Vulkan and of OpenGL 4.5 has it. Only OpenGL ES and older
  /// OpenGL may lack it.
  Basic,
};

struct FeatureInfo {
  shaderopt::Feature Feature;
  llvm::StringLiteral Name;
  FeatureKind Kind;
  /// Each is empty if Vulkan has none.
  llvm::StringLiteral VulkanName, VulkanExtension;
  std::optional<API> Core;

  bool needsExtension(API Vulkan) const {
    return !VulkanExtension.empty() && (!Core || Vulkan < *Core);
  }
  bool hasMember(API Vulkan) const {
    return !VulkanName.empty() &&
           (Kind != FeatureKind::CoreFeature || !needsExtension(Vulkan));
  }
};

/// What the last column of Features.def names.
namespace core_since {
inline constexpr std::optional<API> Never,
    Vulkan11 = API::Vulkan11, Vulkan12 = API::Vulkan12,
    Vulkan13 = API::Vulkan13, Vulkan14 = API::Vulkan14;
} // namespace core_since

inline constexpr FeatureInfo FeatureTable[] = {
#define SHADER_FEATURE(Case, Name, Kind, Member, Extension, Core)              \
  {Feature::Case, Name, FeatureKind::Kind, Member, Extension, core_since::Core},
#include "shaderopt/Support/Features.def"
};
static_assert(std::size(FeatureTable) <= FeatureSet::Capacity);

struct LimitInfo {
  shaderopt::Limit Limit;
  llvm::StringLiteral VulkanName;
  /// What it counts, in the plural.
  llvm::StringLiteral Unit;
  uint32_t LeastInVulkan, LeastInOpenGL;
};

inline constexpr LimitInfo LimitTable[] = {
#define SHADER_LIMIT(Name, ...) {Limit::Name, __VA_ARGS__},
#include "shaderopt/Support/Limits.def"
};

/// The names of \p Features in the table's order, each once.
SmallVector<StringRef> getFeatureNames(const FeatureSet &Features);

} // namespace shaderopt

#endif // SHADEROPT_SUPPORT_FEATURES_H
