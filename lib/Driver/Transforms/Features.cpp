//===- Features.cpp - The options about the device ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Reads --feature.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Support/Features.h"
#include "Component.h"
#include "shaderopt/Support/Error.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace shaderopt;

static Error setFeature(StringRef Item, TranslateOptions &Options) {
  const bool Missing = Item.consume_front("-");
  if (!Missing && !Item.consume_front("+"))
    return makeError("'{0}' starts with neither + nor -", Item);
  for (const FeatureInfo &Info : FeatureTable)
    if (Item == Info.Name ||
        (!Item.empty() && !Item.contains('*') && Item == Info.VulkanName)) {
      Options.MissingFeatures.set(Info.Feature, Missing);
      Options.PresentFeatures.set(Info.Feature, !Missing);
      return Error::success();
    }
  auto Names =
      map_range(FeatureTable,
                [](const FeatureInfo &Info) -> StringRef { return Info.Name; });
  return makeError("'{0}' is not one of {1}", Item, join(Names, ", "));
}

static constexpr OptionInfo Rows[] = {
    {"feature", "+name,-name,...",
     "What the device has and lacks, such as -demote,+float16",
     [](TranslateOptions &O, const OptionValue &V) -> Error {
       for (const StringRef Item : split(V.Text, ','))
         if (Error E = setFeature(Item, O))
           return E;
       return Error::success();
     }},
};

namespace {
class FeaturesTransforms final : public TransformGroup {
  OptionGroup getOptions() const override { return {"Device options", Rows}; }
};
} // namespace

const TransformGroup &shaderopt::getFeaturesTransforms() {
  static const FeaturesTransforms Instance;
  return Instance;
}
