//===- DeviceCheck.cpp - Checks against the device ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Compares a shader's requirements with the description of the target.
///
//===----------------------------------------------------------------------===//

#include "DeviceCheck.h"
#include "shaderopt/Analysis/Requirements.h"
#include "shaderopt/Support/Error.h"
#include "shaderopt/Support/Features.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace shaderopt;

static Error checkFeatures(const FeatureSet &Needs, const Job &J) {
  if (!Needs.overlaps(J.Env.Missing))
    return Error::success();
  FeatureSet Lacking;
  SmallVector<StringRef> Members;
  for (const FeatureInfo &Info : FeatureTable) {
    // Every Vulkan device that can be asked for these has them.
    const bool IsPromised =
        J.Env.isVulkan() &&
        is_contained({Feature::WaveBasic, Feature::WorkgroupSizeIds},
                     Info.Feature);
    // The writer knows the versions and extensions that have these.
    const bool IsPastVersion = !J.Env.has(Native::OpenFeatures) &&
                               !Device::getLeast(J.Env.API).has(Info.Feature);
    if (!Needs.has(Info.Feature) || J.Env.has(Info.Feature) || IsPromised ||
        IsPastVersion)
      continue;
    Lacking.set(Info.Feature);
    Members.push_back(Info.hasMember(J.Env.API) ? Info.VulkanName
                                                : Info.VulkanExtension);
  }
  if (Lacking.empty())
    return Error::success();
  const std::string Names = join(getFeatureNames(Lacking), ", ");
  if (!J.Options.Device)
    return makeError(
        unsupported("the shader needs what --feature turns off: {0}"), Names);
  return makeError(
      unsupported("the shader needs what the device lacks: {0}{1}"), Names,
      J.Env.isVulkan() ? " (" + join(Members, ", ") + ")" : "");
}

Error shaderopt::checkDevice(const Module &M, const Interface &IF,
                             const FeatureSet &Needs, const Job &J) {
  const auto Check = [&](const FeatureSet &Set) {
    return checkFeatures(Set, J);
  };
  if (Error E = checkNeeds(M, IF, J.Env, Needs, Check))
    return E;
  if (!J.Env.hasLimits())
    return Error::success();
  const LimitValues Taken = findRequiredLimits(M, IF);
  for (const LimitInfo &Info : LimitTable)
    if (Taken[Info.Limit] > J.Env.Limits[Info.Limit])
      return makeError(
          pastLimit(
              "the shader needs {0} {1}, but the device's limit is {2} ({3})"),
          Taken[Info.Limit], Info.Unit, J.Env.Limits[Info.Limit],
          Info.VulkanName);
  return Error::success();
}
