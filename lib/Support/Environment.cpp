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

/// \p Oldest and the later versions of its API.
static constexpr uint64_t since(API Oldest) {
  uint64_t Set = 0;
  for (size_t Index = 0; Index != std::size(APINames); ++Index)
    if (const auto A = static_cast<API>(Index); includes(A, Oldest))
      Set |= of(A);
  return Set;
}

static constexpr uint64_t SPIRV = of(Language::SPIRV);
static constexpr uint64_t GLSL = of(Language::GLSL);
static constexpr uint64_t OpenCL = of(Language::OpenCL);
static constexpr uint64_t Vulkan = since(API::Vulkan10);
static constexpr uint64_t ES = since(API::WebGL2);
static constexpr uint64_t OpenGL = since(API::OpenGL33) | ES;
/// All but OpenGL ES, and OpenGL before 4.5.
static constexpr uint64_t Full = Vulkan | OpenCL | since(API::OpenGL45);
} // namespace sets

static constexpr StringLiteral LanguageNames[] = {"spirv", "glsl", "opencl"};

static constexpr StringLiteral WorkaroundNames[] = {
#define SHADER_WORKAROUND(Name, Text, ...) Text,
#include "shaderopt/Support/Workarounds.def"
};

static constexpr StringLiteral TraitNames[] = {
#define SHADER_TRAIT(Name, Text) Text,
#include "shaderopt/Support/Traits.def"
};

static FeatureSet findBasicFeatures() {
  FeatureSet Found;
  for (const FeatureInfo &Info : FeatureTable)
    Found.set(Info.Feature, Info.Kind == FeatureKind::Basic);
  return Found;
}

Environment::Environment(shaderopt::Language Language, shaderopt::API API)
    : Device{API}, Language(Language) {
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
  // Vulkan 1.3 made demotion mandatory. Before that, many devices lacked it.
  Missing.set(Feature::Demote, !includes(API, API::Vulkan13));
  static const FeatureSet AllBasics = findBasicFeatures();
  Basics = AllBasics;
  if (has(Native::OpenFeatures))
    return;
  Missing = getLeast(API).Missing;
  Basics.set(Missing, false);
  // A web page cannot choose its device, so assume the minimum.
  if (API == API::WebGL2)
    Limits[Limit::UniformBufferSize] = getSafeLimit(Limit::UniformBufferSize);
}

static uint32_t getLeastLimit(API A, const LimitInfo &Info) {
  if (A == API::OpenCL)
    return NoLimit;
  return isVulkan(A) ? Info.LeastInVulkan : Info.LeastInOpenGL;
}

uint32_t Environment::getSafeLimit(Limit L) const {
  if (Limits[L] != NoLimit)
    return Limits[L];
  return has(Native::OpenFeatures)
             ? getLeastLimit(API, LimitTable[to_underlying(L)])
             : getLeast(API).Limits[L];
}

bool Environment::isVulkan() const { return shaderopt::isVulkan(API); }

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

/// Takes the sign off \p Item, and returns whether it is a plus.
static Expected<bool> takeSign(StringRef &Item) {
  if (Item.consume_front("+"))
    return true;
  if (Item.consume_front("-"))
    return false;
  return makeError(
      "'{0}' must start with + to turn it on, or with - to turn it off", Item);
}

SmallVector<StringRef> shaderopt::getFeatureNames(const FeatureSet &Features) {
  SmallVector<StringRef> Names;
  for (const FeatureInfo &Info : FeatureTable)
    if (Features.has(Info.Feature) && !is_contained(Names, Info.Name))
      Names.push_back(Info.Name);
  return Names;
}

static FeatureSet findFeatures(StringRef Name) {
  FeatureSet Found;
  for (const FeatureInfo &Info : FeatureTable)
    if (Name == "all" || Name == Info.Name ||
        (!Name.empty() && Name == Info.VulkanName))
      Found.set(Info.Feature);
  return Found;
}

Expected<std::pair<FeatureSet, bool>> shaderopt::parseFeature(StringRef Item) {
  Expected<bool> On = takeSign(Item);
  if (!On)
    return On.takeError();
  const FeatureSet Found = findFeatures(Item);
  if (Found.empty())
    return makeError("'{0}' is not one of {1}", Item,
                     join(getFeatureNames(findFeatures("all")), ", "));
  return std::pair(Found, *On);
}

Expected<std::pair<Workaround, bool>>
shaderopt::parseWorkaround(StringRef Item) {
  Expected<bool> On = takeSign(Item);
  if (!On)
    return On.takeError();
  Expected<Workaround> Which = parseName<Workaround>(Item, WorkaroundNames);
  if (!Which)
    return Which.takeError();
  return std::pair(*Which, *On);
}

/// Takes `NAME=NUMBER`, or `least` for all that the API promises.
static Error setLimit(Device &D, StringRef Setting) {
  if (Setting == "least") {
    for (const LimitInfo &Info : LimitTable)
      D.Limits[Info.Limit] = getLeastLimit(D.API, Info);
    return Error::success();
  }
  const auto [Name, Number] = Setting.split('=');
  for (const LimitInfo &Info : LimitTable)
    if (Name == Info.VulkanName && to_integer(Number, D.Limits[Info.Limit], 10))
      return Error::success();
  return makeError("'{0}' is not a limit with its value, such as "
                   "maxPushConstantsSize=128",
                   Setting);
}

static Error setParameter(Environment &Env, StringRef Name, StringRef Value) {
  if (Name == "limit")
    return setLimit(Env, Value);
  if (Name == "feature") {
    Expected<std::pair<FeatureSet, bool>> Switch = parseFeature(Value);
    if (!Switch)
      return Switch.takeError();
    Env.set(Switch->first, Switch->second);
  } else if (Name == "workaround") {
    Expected<std::pair<Workaround, bool>> Switch = parseWorkaround(Value);
    if (!Switch)
      return Switch.takeError();
    Env.Workarounds.set(Switch->first, Switch->second);
  } else if (Name == "trait") {
    Expected<Trait> Which = parseName<Trait>(Value, TraitNames);
    if (!Which)
      return Which.takeError();
    Env.Traits.set(*Which);
  } else {
    return makeError("unknown parameter '{0}'", Name);
  }
  return Error::success();
}

std::optional<Device> Device::findBuiltIn(StringRef Name) {
  static constexpr struct {
    StringLiteral Name;
    shaderopt::API API;
    StringLiteral Base, Settings;
  } Rows[] = {
#define SHADER_DEVICE(Name, Newest, Base, Settings)                            \
  {Name, API::Newest, Base, Settings},
#include "shaderopt/Support/Devices.def"
  };
  for (const auto &Row : Rows) {
    if (Row.Name != Name)
      continue;
    Environment Described;
    static_cast<Device &>(Described) = findBuiltIn(Row.Base).value_or(Device());
    Described.API = Row.API;
    Described.Basics = {};
    for (const StringRef Setting : split(Row.Settings, ';'))
      if (const auto [Key, Value] = Setting.split('='); !Key.empty())
        cantFail(setParameter(Described, Key, Value));
    return static_cast<const Device &>(Described);
  }
  return std::nullopt;
}

const Device &Device::getLeast(shaderopt::API API) {
  static const auto Table = [] {
    std::array<Device, std::size(APINames) + 1> Devices;
    for (auto [Name, Least] : zip_first(APINames, Devices))
      Least = *findBuiltIn(Name);
    Devices.back().API = API::OpenCL;
    return Devices;
  }();
  return Table[to_underlying(API)];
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
  const auto GetSign = [&](const FeatureInfo &Info) {
    if (Present.has(Info.Feature))
      return '+';
    return has(Info.Feature) == Plain.has(Info.Feature) ? ' ' : '-';
  };
  // The rows that share a name are printed as one if they agree.
  for (const StringRef Name : getFeatureNames(findFeatures("all"))) {
    const auto Rows =
        make_filter_range(FeatureTable, [&](const FeatureInfo &Info) {
          return Info.Name == Name;
        });
    const char First = GetSign(*Rows.begin());
    const bool Agree = all_of(
        Rows, [&](const FeatureInfo &Info) { return GetSign(Info) == First; });
    if (Agree && First != ' ')
      OS << ";feature=" << First << Name;
    for (const FeatureInfo &Info : Rows)
      if (!Agree && GetSign(Info) != ' ')
        OS << ";feature=" << GetSign(Info) << Info.VulkanName;
  }
  for (const LimitInfo &Info : LimitTable)
    if (Limits[Info.Limit] != Plain.Limits[Info.Limit])
      OS << ";limit=" << Info.VulkanName << '=' << Limits[Info.Limit];
  for (const auto [Index, Name] : enumerate(TraitNames))
    if (has(static_cast<Trait>(Index)))
      OS << ";trait=" << Name;
  for (const auto [Index, Name] : enumerate(WorkaroundNames))
    if (const auto W = static_cast<Workaround>(Index); uses(W) != Plain.uses(W))
      OS << ";workaround=" << (uses(W) ? '+' : '-') << Name;
}
