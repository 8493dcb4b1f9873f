//===- PlaceResources.cpp - Apply the caller's bindings -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Gives resources the bindings and descriptor types that the caller chose. It
/// merges the options into one placement for each resource, applies that, and
/// checks that no two bindings collide.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/Bindings/PlaceResources.h"
#include "TexelBuffers.h"
#include "shaderopt/Analysis/ResourceUsage.h"
#include "shaderopt/IR/Diagnostics.h"
#include "shaderopt/IR/InterfaceAnalysis.h"
#include "shaderopt/Support/Error.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/IR/Module.h"
#include <set>

using namespace llvm;
using namespace shaderopt;

/// Direct3D starts a raw view at a multiple of this many bytes, and a
/// structured one at a multiple of its stride.
static constexpr unsigned RawViewAlignment = 16;

namespace {
class Placer {
public:
  Placer(Module &M, Interface &IF, const BindingOptions &Options);
  Error run();

private:
  Expected<Placement> choose(const Resource &R) const;
  Error applyShifts(const Resource &R, Placement &Choice) const;
  bool matches(const BindingRule &Rule, const Resource &R) const;
  Error changeDescriptor(unsigned Index, Descriptor Wanted);
  Error checkCollisions(const BitVector &Used) const;

  Module &M;
  Interface &IF;
  const BindingOptions &Options;
  StringMap<SmallVector<const BindingRule *, 1>> RulesBySlot;
  /// The slot, space and descriptor that each resource came with.
  std::set<std::tuple<std::string, unsigned, Descriptor>> Slots;
  BitVector Placed;
  BitVector BecomesTexels;
};
} // namespace

static std::string describe(const Resource &R) {
  return R.getSlot() + (R.Space ? "/space" + utostr(R.Space) : "");
}

Placer::Placer(Module &M, Interface &IF, const BindingOptions &Options)
    : M(M), IF(IF), Options(Options), Placed(IF.Resources.size()),
      BecomesTexels(IF.Resources.size()) {
  for (const BindingRule &Rule : Options.Rules)
    RulesBySlot[Rule.Name.Slot].push_back(&Rule);
  if (!Options.Rules.empty())
    for (const Resource &R : IF.Resources)
      Slots.emplace(R.getSlot(), R.Space, R.Descriptor);
}

Error Placer::applyShifts(const Resource &R, Placement &Choice) const {
  // What already has a binding got it from a root signature.
  if (Options.Shifts.empty() || R.Class == RegisterClass::None ||
      R.Binding != Unassigned)
    return Error::success();
  const BindingShift *Best = nullptr;
  for (const BindingShift &Shift : Options.Shifts)
    if (Shift.Class == R.Class && Shift.Counters == R.IsCounter &&
        (Shift.Space ? Shift.Space == R.Space : !Best || !Best->Space))
      Best = &Shift;
  // A counter would collide with its owner.
  if (!Best && R.IsCounter)
    return Error::success();
  const uint64_t Binding = uint64_t(R.Register) + (Best ? Best->Amount : 0);
  if (!isUInt<31>(Binding) || !isUInt<31>(R.Space))
    return makeError(
        wrongUsage("{0} would be shifted past the last binding, 2147483647; "
                   "use a smaller --shift, or give it a binding with --bind"),
        describe(R));
  Choice.Point = BindingPoint{R.Space, static_cast<unsigned>(Binding)};
  return Error::success();
}

bool Placer::matches(const BindingRule &Rule, const Resource &R) const {
  if (Rule.Name.Space != R.Space || (Rule.Stage && Rule.Stage != IF.Stage))
    return false;
  // SPIR-V may have a texture and a sampler on one slot.
  const std::optional<Descriptor> Kind = Rule.Choice.Descriptor;
  if (Kind && Kind != R.Descriptor &&
      Slots.count({Rule.Name.Slot, R.Space, *Kind}))
    return false;
  if (!Rule.Sampler)
    return true;
  if (R.Sampler == Unassigned)
    return Rule.Sampler->Slot.empty();
  const Resource &Sampler = IF.Resources[R.Sampler];
  return Rule.Sampler->Slot == Sampler.getSlot() &&
         Rule.Sampler->Space == Sampler.Space;
}

static bool isRawView(const Resource &R) {
  return R.Descriptor == Descriptor::StorageBuffer && !R.IsCounter &&
         (R.Class == RegisterClass::T || R.Class == RegisterClass::U);
}

Expected<Placement> Placer::choose(const Resource &R) const {
  Placement Choice;
  if (Error E = applyShifts(R, Choice))
    return E;
  const unsigned Step = R.Stride ? R.Stride : RawViewAlignment;
  const bool AsksForTexels =
      R.Writable ? Options.TexelWrites : Options.TexelReads;
  if (R.IsCounter ? Options.TexelCounters && R.AtomicOffset == Unassigned
                  : isRawView(R) && (AsksForTexels ||
                                     Step % Options.StorageBufferAlignment))
    Choice.Descriptor = getTexelDescriptor(R);
  for (const BindingRule *Rule : RulesBySlot.lookup(R.getSlot())) {
    if (!matches(*Rule, R))
      continue;
    if (Rule->Choice.Point)
      Choice.Point = Rule->Choice.Point;
    if (Rule->Choice.Descriptor)
      Choice.Descriptor = Rule->Choice.Descriptor;
  }
  if (Options.Callback)
    if (Error E = Options.Callback(IF.Stage, R, Choice))
      return E;
  return Choice;
}

Error Placer::changeDescriptor(unsigned Index, Descriptor Wanted) {
  Resource &R = IF.Resources[Index];
  if (Wanted == R.Descriptor)
    return Error::success();
  if (R.Descriptor == Descriptor::StorageBuffer &&
      Wanted == getTexelDescriptor(R)) {
    BecomesTexels.set(Index);
    return Error::success();
  }
  if (R.Descriptor != Descriptor::UniformBuffer ||
      Wanted != Descriptor::PushConstants)
    return makeError(
        wrongUsage(
            "{0} is a {1}, and cannot become a {2}; only a storage buffer can "
            "become a texel buffer, and only a uniform buffer push constants"),
        describe(R), getEnumName(R.Descriptor), getEnumName(Wanted));
  if (R.IsArray || Options.SeparateNameSpaces)
    return makeError(wrongUsage("{0} cannot be the push constants: {1}"),
                     describe(R),
                     R.IsArray ? "it is an array" : "OpenGL has none");
  for (const Resource &Other : IF.Resources)
    if (Other.Descriptor == Descriptor::PushConstants)
      return makeError(
          wrongUsage("{0} cannot be the push constants: {1} already is"),
          describe(R), describe(Other));
  R.Descriptor = Wanted;
  R.Set = R.Binding = Unassigned;
  // Devices allow far smaller push constants than uniform buffers, so go back
  // to the size that the source declared.
  if (R.DeclaredSize)
    R.Size = std::exchange(R.DeclaredSize, 0);
  return Error::success();
}

Error Placer::checkCollisions(const BitVector &Used) const {
  DenseMap<std::tuple<unsigned, unsigned, unsigned>, unsigned> Owners;
  for (const unsigned Index : Used.set_bits()) {
    const Resource &R = IF.Resources[Index];
    if (R.Binding == Unassigned || R.AliasOf != Unassigned)
      continue;
    const unsigned NameSpace =
        Options.SeparateNameSpaces ? unsigned(getUnitKind(R)) : 0;
    const unsigned First =
        Owners.try_emplace({NameSpace, R.Set, R.Binding}, Index).first->second;
    const Resource &Other = IF.Resources[First];
    // An input may declare one slot twice, as two types.
    if ((Placed[Index] || Placed[First]) &&
        (describe(R) != describe(Other) || R.Sampler != Other.Sampler))
      return makeError(
          wrongUsage("{0} and {1} would both be at set {2}, binding {3}; move "
                     "one with --bind or --shift"),
          describe(Other), describe(R), R.Set, R.Binding);
  }
  return Error::success();
}

static Error setFormat(Resource &R, const ImageFormatRule &Rule) {
  if (!R.isStorageImage() || R.Space != Rule.Name.Space ||
      R.getSlot() != Rule.Name.Slot)
    return Error::success();
  const ScalarType Seen = getTexelType(Rule.Format);
  if (isFloat(Seen) != isFloat(R.TexelType) ||
      isSigned(Seen) != isSigned(R.TexelType))
    return makeError(
        wrongUsage("{0} has texels of {1}, and so cannot have the format {2}; "
                   "name a format with that type of component"),
        describe(R), getEnumName(R.TexelType), getEnumName(Rule.Format));
  R.Format = Rule.Format;
  return Error::success();
}

Error Placer::run() {
  for (const ImageFormatRule &Rule : Options.ImageFormats)
    for (Resource &R : IF.Resources)
      if (Error E = setFormat(R, Rule))
        return E;
  if (Options.KeepUnused)
    for (Resource &R : IF.Resources)
      R.Keep |= R.AliasOf == Unassigned &&
                !(Options.SeparateNameSpaces &&
                  is_contained({Descriptor::Sampler, Descriptor::SampledImage},
                               R.Descriptor));

  if (Options.LoadsR32)
    for (auto [R, Usage] : zip_equal(IF.Resources, findResourceUsage(M, IF)))
      if (Usage.Read)
        R.assumeR32();

  const BitVector Used = findUsedResources(M, IF);
  for (const unsigned Index : Used.set_bits()) {
    Resource &R = IF.Resources[Index];
    if (R.AliasOf != Unassigned) {
      const Resource &Whole = IF.Resources[R.AliasOf];
      if (Placed[R.AliasOf])
        std::tie(R.Set, R.Binding) = std::tie(Whole.Set, Whole.Binding);
      Placed[Index] = Placed[R.AliasOf];
      BecomesTexels[Index] = BecomesTexels[R.AliasOf] && R.isBuffer();
      continue;
    }
    Expected<Placement> Choice = choose(R);
    if (!Choice)
      return Choice.takeError();
    if (Choice->Descriptor)
      if (Error E = changeDescriptor(Index, *Choice->Descriptor))
        return E;
    if (!Choice->Point || !R.hasBinding())
      continue;
    if (Options.SeparateNameSpaces && Choice->Point->Set)
      return makeError(
          wrongUsage("{0} would be in set {1}, but OpenGL has only set 0; give "
                     "it a binding there with --bind"),
          describe(R), Choice->Point->Set);
    R.Set = Choice->Point->Set;
    R.Binding = Choice->Point->Binding;
    Placed.set(Index);
  }
  if (Error E = convertToTexelBuffers(M, IF, BecomesTexels))
    return E;
  return checkCollisions(Used);
}

PreservedAnalyses PlaceResourcesPass::run(Module &M,
                                          ModuleAnalysisManager &AM) {
  Interface *IF = getInterface(M, AM);
  if (!IF)
    return PreservedAnalyses::all();
  reportError(M.getContext(), Placer(M, *IF, Options).run());
  return PreservedAnalyses::none();
}
