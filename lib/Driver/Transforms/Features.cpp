//===- Features.cpp - The options about the device ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Reads the options that describe the device.
///
//===----------------------------------------------------------------------===//

#include "Component.h"
#include "DeviceProfile.h"
#include "shaderopt/Support/Error.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace shaderopt;

static Error setDevice(TranslateOptions &O, const OptionValue &V) {
  if ((O.Device = Device::findBuiltIn(V.Text)))
    return Error::success();
  // A file may hold several profiles.
  const auto [Path, Profile] = V.Text.contains(".json#")
                                   ? V.Text.rsplit('#')
                                   : std::pair(V.Text, StringRef());
  static constexpr StringLiteral Names[] = {
#define SHADER_DEVICE(Name, ...) Name,
#include "shaderopt/Support/Devices.def"
  };
  Expected<std::vector<uint8_t>> File = V.Read(Path);
  if (!File)
    return makeError("{0}; give a Vulkan Profiles file, or one of {1}",
                     toString(File.takeError()), join(ArrayRef(Names), ", "));
  return inContext(Path, readDeviceProfile(*File, Profile).moveInto(O.Device));
}

static Error setFeatures(TranslateOptions &O, const OptionValue &V) {
  for (const StringRef Item : split(V.Text, ',')) {
    Expected<std::pair<FeatureSet, bool>> Switch = parseFeature(Item);
    if (!Switch)
      return Switch.takeError();
    O.PresentFeatures.set(Switch->first, Switch->second);
    O.MissingFeatures.set(Switch->first, !Switch->second);
  }
  return Error::success();
}

static Error setWorkarounds(TranslateOptions &O, const OptionValue &V) {
  for (const StringRef Item : split(V.Text, ',')) {
    Expected<std::pair<Workaround, bool>> Switch = parseWorkaround(Item);
    if (!Switch)
      return Switch.takeError();
    O.Workarounds.push_back(*Switch);
  }
  return Error::success();
}

static constexpr OptionInfo Rows[] = {
    {"device", "name|file",
     "Take features and limits from a Vulkan Profiles file, from radv, or\n"
     "from the least that an API promises, such as vulkan1.1",
     setDevice},
    {"feature", "+name,-name,...",
     "What the device has and lacks, such as -all,+float16", setFeatures},
    {"workaround", "+name,-name,...",
     "Turn workarounds for the faults of drivers and games on and off",
     setWorkarounds},
};

OptionGroup shaderopt::getFeaturesOptions() { return {"Device options", Rows}; }
