//===- Environment.cpp - Where the output runs ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Builds an environment from the rows of the tables, and reads and prints it.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Support/Environment.h"
#include "shaderopt/Support/Error.h"
#include "shaderopt/Support/Features.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace shaderopt;

/// The sets of environments that the tables name. Each has a bit for every pair
/// of a language and an API.
namespace sets {
static constexpr unsigned MaxAPIs = 16;

static constexpr uint64_t of(Language L, API A) {
  return uint64_t(1) << (to_underlying(L) * MaxAPIs + to_underlying(A));
}
static constexpr uint64_t of(API A) {
  return of(Language::SPIRV, A) | of(Language::GLSL, A);
}
static constexpr uint64_t of(Language L) {
  return maskTrailingOnes<uint64_t>(MaxAPIs) << (to_underlying(L) * MaxAPIs);
}

static constexpr uint64_t SPIRV = of(Language::SPIRV);
static constexpr uint64_t GLSL = of(Language::GLSL);
static constexpr uint64_t OpenCL = of(Language::OpenCL);
static constexpr uint64_t Vulkan =
    of(API::Vulkan11) | of(API::Vulkan12) | of(API::Vulkan13);
static constexpr uint64_t OpenGL = of(API::OpenGL45) | of(API::OpenGL46);
} // namespace sets

static constexpr StringLiteral LanguageNames[] = {"spirv", "glsl", "opencl"};

static constexpr StringLiteral WorkaroundNames[] = {
#define SHADER_WORKAROUND(Name, Text, ...) Text,
#include "shaderopt/Support/Workarounds.def"
};

Environment::Environment(shaderopt::Language Language, shaderopt::API API)
    : Language(Language), API(API) {
  using namespace sets;
  const auto IsIn = [&](uint64_t Set) {
    return (of(Language, API) & Set) != 0;
  };
#define SHADER_ENVIRONMENT(L, A, Number)                                       \
  if (IsIn(of(Language::L, API::A)))                                           \
    Version = Number;
#include "shaderopt/Support/Environments.def"
#define SHADER_NATIVE(Name, Where) Natives.set(Native::Name, IsIn(Where));
#include "shaderopt/Support/Natives.def"
#define SHADER_WORKAROUND(Name, Text, Where)                                   \
  Workarounds.set(Workaround::Name, IsIn(Where));
#include "shaderopt/Support/Workarounds.def"
  // Before Vulkan 1.3 made it a must, many devices lacked it.
  Missing.set(Feature::Demote, API != API::Vulkan13);
}

bool Environment::isVulkan() const {
  return sets::of(Language, API) & sets::Vulkan;
}

bool Environment::isOpenGL() const {
  return sets::of(Language, API) & sets::OpenGL;
}

template <typename EnumT>
static Expected<EnumT> parseName(StringRef Name,
                                 ArrayRef<StringLiteral> Names) {
  const auto *Found = find(Names, Name);
  if (Found == Names.end())
    return makeError("'{0}' is not one of {1}", Name, join(Names, ", "));
  return static_cast<EnumT>(Found - Names.begin());
}

template <typename EnumT>
static Expected<std::pair<EnumT, bool>>
parseSwitch(StringRef Item, ArrayRef<StringLiteral> Names) {
  const bool On = Item.consume_front("+");
  if (!On && !Item.consume_front("-"))
    return makeError("'{0}' starts with neither + nor -", Item);
  Expected<EnumT> Case = parseName<EnumT>(Item, Names);
  if (!Case)
    return Case.takeError();
  return std::pair(*Case, On);
}

Expected<std::pair<Feature, bool>> shaderopt::parseFeature(StringRef Item) {
  SmallVector<StringLiteral, FeatureSet::Capacity> Names;
  const StringRef Name = Item.substr(1);
  for (const FeatureInfo &Info : FeatureTable) {
    const bool IsVulkanName =
        !Name.empty() && !Name.contains('*') && Name == Info.VulkanName;
    Names.push_back(IsVulkanName ? Info.VulkanName : Info.Name);
  }
  return parseSwitch<Feature>(Item, Names);
}

Expected<std::pair<Workaround, bool>>
shaderopt::parseWorkaround(StringRef Item) {
  return parseSwitch<Workaround>(Item, WorkaroundNames);
}

static Error setParameter(Environment &Env, StringRef Name, StringRef Value) {
  if (Name == "feature") {
    Expected<std::pair<Feature, bool>> Switch = parseFeature(Value);
    if (!Switch)
      return Switch.takeError();
    Env.Present.set(Switch->first, Switch->second);
    Env.Missing.set(Switch->first, !Switch->second);
  } else if (Name == "workaround") {
    Expected<std::pair<Workaround, bool>> Switch = parseWorkaround(Value);
    if (!Switch)
      return Switch.takeError();
    Env.Workarounds.set(Switch->first, Switch->second);
  } else {
    return makeError("unknown parameter '{0}'", Name);
  }
  return Error::success();
}

Expected<Environment> Environment::parse(StringRef Parameters) {
  SmallVector<StringRef> Items;
  Parameters.split(Items, ';', -1, /*KeepEmpty=*/false);
  shaderopt::Language Language = Language::SPIRV;
  std::optional<shaderopt::API> API;
  SmallVector<std::pair<StringRef, StringRef>> Changes;
  for (const StringRef Item : Items) {
    const auto [Name, Value] = Item.split('=');
    if (Name == "target") {
      if (Error E = parseName<shaderopt::Language>(Value, LanguageNames)
                        .moveInto(Language))
        return E;
    } else if (Name == "env") {
      if (Error E = parseName<shaderopt::API>(Value, APINames).moveInto(API))
        return E;
    } else {
      Changes.emplace_back(Name, Value);
    }
  }
  Environment Env(Language, API.value_or(getDefaultAPI(Language)));
  for (const auto &[Name, Value] : Changes)
    if (Error E = setParameter(Env, Name, Value))
      return E;
  return Env;
}

void Environment::print(raw_ostream &OS) const {
  OS << "target=" << LanguageNames[to_underlying(Language)];
  if (API != getDefaultAPI(Language))
    OS << ";env=" << APINames[to_underlying(API)];
  const Environment Plain(Language, API);
  for (const FeatureInfo &Info : FeatureTable)
    if (Present.has(Info.Feature) ||
        has(Info.Feature) != Plain.has(Info.Feature))
      OS << ";feature=" << (has(Info.Feature) ? '+' : '-') << Info.Name;
  for (const auto [Index, Name] : enumerate(WorkaroundNames))
    if (const auto W = static_cast<Workaround>(Index); uses(W) != Plain.uses(W))
      OS << ";workaround=" << (uses(W) ? '+' : '-') << Name;
}
