//===- Extensions.cpp - The extensions of GLSL ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Chooses the extensions that a shader enables, from the rows of
/// Extensions.def. If a version lacks a feature, the error names the options
/// that would provide it.
///
//===----------------------------------------------------------------------===//

#include "Extensions.h"
#include "shaderopt/Support/Error.h"
#include "shaderopt/Support/Features.h"
#include "shaderopt/Support/VersionExtensions.h"
#include "shaderopt/Targets/GLSL.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::glsl;

namespace {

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

/// The options that give a shader with \p Needs what it lacks, or nothing if
/// \p A cannot.
static std::string describeOptions(const FeatureSet &Needs, API A,
                                   const Environment &Env) {
  FeatureSet Lacking;
  SmallVector<StringRef> Names;
  for (const FeatureInfo &Info : FeatureTable) {
    if (!Needs.has(Info.Feature) || Device::getLeast(A).has(Info.Feature))
      continue;
    if (!addVersionExtensions(Info.Feature, A, Names))
      return "";
    Lacking.set(Info.Feature);
  }
  SmallVector<std::string, 3> Parts;
  if (A != Env.API)
    Parts.push_back(("--env=" + APINames[to_underlying(A)]).str());
  if (!Lacking.empty())
    Parts.push_back("--feature=+" + join(getFeatureNames(Lacking), ",+"));
  if (!Names.empty())
    Parts.push_back("if the device has " + join(Names, " and "));
  else if (!Lacking.empty())
    Parts.emplace_back("if the device has that");
  return join(Parts, " ");
}

static Error refuseFeatures(const FeatureSet &Lacking, const FeatureSet &Needs,
                            const Environment &Env) {
  SmallVector<std::string, 2> Ways;
  // The first version that can have all of it, and the first that always has.
  for (API A = Env.API;
       includes(A, Env.API) &&
       !Environment(Language::GLSL, A).has(Native::OpenFeatures);
       A = static_cast<API>(to_underlying(A) + 1)) {
    const bool IsCore = !Needs.overlaps(Device::getLeast(A).Missing);
    if (std::string Way = describeOptions(Needs, A, Env);
        !Way.empty() && (IsCore || Ways.empty()))
      Ways.push_back(std::move(Way));
    if (IsCore)
      break;
  }
  if (Ways.empty())
    Ways.emplace_back("--env=opengl4.5");
  return makeError(
      unsupported("{0} lacks {1}, which the shader needs; use {2}"),
      Env.getName(), join(getFeatureNames(Lacking), ", "), join(Ways, ", or "));
}

static Expected<SmallVector<StringRef>>
getVersionExtensions(const FeatureSet &Needs, const Environment &Env) {
  SmallVector<StringRef> Names;
  FeatureSet Lacking;
  for (const FeatureInfo &Info : FeatureTable)
    if (const Feature F = Info.Feature;
        Needs.has(F) && !Device::getLeast(Env.API).has(F))
      Lacking.set(F, !Env.has(F) || !addVersionExtensions(F, Env.API, Names));
  if (!Lacking.empty())
    return refuseFeatures(Lacking, Needs, Env);
  return Names;
}

Expected<SmallVector<StringRef>>
glsl::getExtensionNames(const ExtensionSet &Used, const FeatureSet &Needs,
                        const Environment &Env) {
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
      return makeError(
          unsupported(
              "OpenGL lacks {0}; for Vulkan's GLSL, give --env=vulkan1.3"),
          Row.What);
    if (*Name && !is_contained(Names, Name))
      Names.push_back(Name);
  }
  if (Env.has(Native::OpenFeatures))
    return Names;
  return getVersionExtensions(Needs, Env);
}

Expected<SmallVector<StringRef>> glsl::getExtensions(const FeatureSet &Needs,
                                                     const Environment &Env) {
  return getExtensionNames(findExtensions(Needs), Needs, Env);
}
