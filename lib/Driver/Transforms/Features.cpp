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

#include "shaderopt/Support/Features.h"
#include "Component.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace shaderopt;

static void setFeature(TranslateOptions &O, Feature F, bool IsPresent) {
  O.PresentFeatures.set(F, IsPresent);
  O.MissingFeatures.set(F, !IsPresent);
}

static Error setFeatures(TranslateOptions &O, const OptionValue &V) {
  for (const StringRef Item : split(V.Text, ',')) {
    if (Item == "+all" || Item == "-all") {
      for (const FeatureInfo &Info : FeatureTable)
        setFeature(O, Info.Feature, Item.front() == '+');
      continue;
    }
    Expected<std::pair<Feature, bool>> Switch = parseFeature(Item);
    if (!Switch)
      return Switch.takeError();
    setFeature(O, Switch->first, Switch->second);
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
     "What the device has and lacks, such as -all,+float16", setFeatures},
    {"workaround", "+name,-name,...",
     "Turn workarounds for the faults of drivers on and off", setWorkarounds},
};

OptionGroup shaderopt::getFeaturesOptions() { return {"Device options", Rows}; }
