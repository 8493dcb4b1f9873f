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
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace shaderopt;

static Error setFeatures(TranslateOptions &O, const OptionValue &V) {
  for (const StringRef Item : split(V.Text, ',')) {
    Expected<std::pair<Feature, bool>> Switch = parseFeature(Item);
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
    {"feature", "+name,-name,...",
     "What the device has and lacks, such as -demote,+float16", setFeatures},
    {"workaround", "+name,-name,...",
     "Turn workarounds for the faults of drivers on and off", setWorkarounds},
};

OptionGroup shaderopt::getFeaturesOptions() { return {"Device options", Rows}; }
