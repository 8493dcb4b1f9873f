//===- BindingMap.cpp - A reflection as a binding map ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Parses the JSON of --binding-map. It reads only the keys that say where a
/// resource is bound, so the file may be a whole reflection or just those keys.
///
//===----------------------------------------------------------------------===//

#include "BindingMap.h"
#include "JSONFile.h"
#include "shaderopt/Support/Error.h"
#include "llvm/Support/JSON.h"

using namespace llvm;
using namespace shaderopt;

namespace {
/// The keys of one entry.
struct Entry {
  std::string Slot;
  std::optional<std::string> Descriptor, Sampler;
  std::optional<int64_t> Space, SamplerSpace, Set, Binding;
};

bool fromJSON(const json::Value &Value, Entry &E, json::Path Path) {
  json::ObjectMapper Keys(Value, Path);
  return Keys && Keys.mapOptional("slot", E.Slot) &&
         Keys.map("space", E.Space) && Keys.map("descriptor", E.Descriptor) &&
         Keys.map("sampler", E.Sampler) &&
         Keys.map("sampler_space", E.SamplerSpace) && Keys.map("set", E.Set) &&
         Keys.map("binding", E.Binding);
}

struct Map {
  std::optional<int64_t> Version;
  std::optional<std::string> Stage;
  std::optional<std::vector<Entry>> Resources, PushConstants;
};

bool fromJSON(const json::Value &Value, Map &M, json::Path Path) {
  json::ObjectMapper Keys(Value, Path);
  return Keys && Keys.map("version", M.Version) && Keys.map("stage", M.Stage) &&
         Keys.map("resources", M.Resources) &&
         Keys.map("push_constants", M.PushConstants);
}
} // namespace

static Expected<BindingRule> makeRule(const Entry &E) {
  if (E.Slot.empty())
    return makeError("a resource has no slot; each needs the key 'slot', as in "
                     "the reflection");
  const int64_t Space = E.Space.value_or(0);
  const int64_t SamplerSpace = E.SamplerSpace.value_or(Space);
  if (!isUInt<32>(Space) || !isUInt<32>(SamplerSpace) ||
      !isUInt<31>(E.Set.value_or(0)) || !isUInt<31>(E.Binding.value_or(0)))
    return makeError("{0} has a space, set or binding out of range", E.Slot);
  if (E.Set && !E.Binding)
    return makeError("{0} has a set but no binding", E.Slot);

  BindingRule Rule;
  Rule.Name = {E.Slot, static_cast<unsigned>(Space)};
  if (E.Binding)
    Rule.Choice.Point = BindingPoint{static_cast<unsigned>(E.Set.value_or(0)),
                                     static_cast<unsigned>(*E.Binding)};
  if (E.Descriptor &&
      !(Rule.Choice.Descriptor = parseEnum<Descriptor>(*E.Descriptor)))
    return makeError("{0} has the unknown descriptor '{1}'", E.Slot,
                     *E.Descriptor);
  if (E.Sampler || Rule.Choice.Descriptor == Descriptor::CombinedImageSampler)
    Rule.Sampler =
        SlotName{E.Sampler.value_or(""), static_cast<unsigned>(SamplerSpace)};
  return Rule;
}

static Error addRules(const Map &M, std::vector<BindingRule> &Rules) {
  if (M.Version.value_or(1) != 1)
    return makeError(
        unsupported("version {0} is not supported; expected version 1"),
        *M.Version);
  if (!M.Resources && !M.PushConstants)
    return makeError("it has neither 'resources' nor 'push_constants'");
  std::optional<Stage> OnlyStage;
  if (M.Stage && !(OnlyStage = parseEnum<Stage>(*M.Stage)))
    return makeError("unknown stage '{0}'", *M.Stage);

  for (const auto *Entries : {&M.Resources, &M.PushConstants})
    for (const Entry &E : Entries->value_or(std::vector<Entry>())) {
      // The input's own push constants have no slot, and need no rule.
      if (E.Slot.empty() && Entries == &M.PushConstants)
        continue;
      Expected<BindingRule> Rule = makeRule(E);
      if (!Rule)
        return Rule.takeError();
      Rule->Stage = OnlyStage;
      if (Entries == &M.PushConstants)
        Rule->Choice = {std::nullopt, Descriptor::PushConstants};
      Rules.push_back(std::move(*Rule));
    }
  return Error::success();
}

Error shaderopt::readBindingMap(ArrayRef<uint8_t> Bytes,
                                std::vector<BindingRule> &Rules) {
  Expected<json::Value> File = parseJSONFile(Bytes);
  if (!File)
    return File.takeError();
  Map Parsed;
  if (json::Path::Root Root("map"); !fromJSON(*File, Parsed, Root))
    return Root.getError();
  return addRules(Parsed, Rules);
}
