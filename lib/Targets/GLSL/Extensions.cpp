//===- Extensions.cpp - The extensions of GLSL ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Reads the rows of Extensions.def.
///
//===----------------------------------------------------------------------===//

#include "Extensions.h"
#include "shaderopt/Support/Error.h"
#include "shaderopt/Targets/GLSL.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::glsl;

namespace {

/// Lets the rows name features without their enumeration.
namespace features {
#define SHADER_FEATURE(Name, ...)                                              \
  [[maybe_unused]] constexpr Feature Name = Feature::Name;
#include "shaderopt/Support/Features.def"
} // namespace features

struct ExtensionInfo {
  Extension Which;
  const char *What, *Vulkan, *OpenGL;
};

} // namespace

ExtensionSet glsl::findExtensions(const FeatureSet &Needs) {
  using namespace features;
  const auto NeedsAny = [&](std::initializer_list<Feature> Features) {
    return any_of(Features, [&](Feature F) { return Needs.has(F); });
  };
  ExtensionSet Used;
#define FOR(...) NeedsAny({__VA_ARGS__})
#define GLSL_EXTENSION(Name, What, Vulkan, OpenGL, IsNeeded)                   \
  Used.set(Extension::Name, IsNeeded);
#include "Extensions.def"
#undef FOR
  // Wave operations have an extension for each type.
  if (Needs.has(WaveTypes)) {
    Used.set(Extension::WaveFloat16, Needs.has(Float16));
    Used.set(Extension::WaveInt8, Needs.has(Int8));
    Used.set(Extension::WaveInt16, Needs.has(Int16));
    Used.set(Extension::WaveInt64, Needs.has(Int64));
  }
  return Used;
}

Expected<SmallVector<StringRef>>
glsl::getExtensionNames(const ExtensionSet &Used, const Environment &Env) {
  static constexpr ExtensionInfo Rows[] = {
#define GLSL_EXTENSION(Name, What, Vulkan, OpenGL, ...)                        \
  {Extension::Name, What, Vulkan, OpenGL},
#include "Extensions.def"
  };
  SmallVector<StringRef> Names;
  for (const ExtensionInfo &Row : Rows) {
    if (!Used.has(Row.Which) || (Row.Which == Extension::DrawParameters &&
                                 Env.Version >= DrawParametersVersion))
      continue;
    const char *Name = Env.isVulkan() ? Row.Vulkan : Row.OpenGL;
    if (!Name)
      return makeError(unsupported("OpenGL lacks {0}"), Row.What);
    if (*Name && !is_contained(Names, Name))
      Names.push_back(Name);
  }
  return Names;
}

Expected<SmallVector<StringRef>> glsl::getExtensions(const FeatureSet &Needs,
                                                     const Environment &Env) {
  return getExtensionNames(findExtensions(Needs), Env);
}
