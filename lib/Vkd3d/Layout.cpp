//===- Layout.cpp - A client's layout -------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Turns the bindings and the varying map of a request into options.
///
//===----------------------------------------------------------------------===//

#include "Layout.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::vkd3d;

bool vkd3d::bindsAutomatically(const Request &R) {
  const auto *Given = find<Layout>(R);
  return !Given || !(Given->NumBindings || Given->NumPairs ||
                     Given->NumPushBuffers || Given->NumCounters);
}

/// Visibility and ShaderOptStage have the same values, apart from compute
/// shaders.
static ShaderOptStage getStage(Visibility SeenBy) {
  if (SeenBy == Visibility::Compute)
    return ShaderOptStageCompute;
  // A client's shader is never a library, so an unknown visibility matches
  // nothing.
  return SeenBy <= Visibility::Pixel ? static_cast<ShaderOptStage>(SeenBy)
                                     : ShaderOptStageLibrary;
}

static ShaderOptRegisterClass getClass(DescriptorType Type) {
  static constexpr ShaderOptRegisterClass Classes[] = {
      ShaderOptRegisterT, ShaderOptRegisterU, ShaderOptRegisterB,
      ShaderOptRegisterS};
  return Type <= DescriptorType::Sampler ? Classes[to_underlying(Type)]
                                         : ShaderOptRegisterNone;
}

static ShaderOptRange makeRange(ShaderOptRegister First, Visibility SeenBy,
                                uint32_t Views, DescriptorSlot At) {
  ShaderOptRange Range = {First, At.Count == Absent ? 0 : At.Count,
                          getStage(SeenBy)};
  Views &= ForBuffers | ForImages;
  Range.Holds = Views == ForBuffers  ? ShaderOptViewsBuffers
                : Views == ForImages ? ShaderOptViewsImages
                                     : ShaderOptViewsAll;
  Range.Set = At.Set;
  Range.Binding = At.Binding;
  return Range;
}

Error vkd3d::setBindings(const Request &R, const Options &To) {
  const Layout &Given = *find<Layout>(R);
  const Offsets Moved = find<Offsets>(R) ? *find<Offsets>(R) : Offsets();
  SmallVector<ShaderOptRange, 32> Ranges;
  const auto Add = [&](ShaderOptRange Range, DescriptorSlot At,
                       const Offset *Starts, size_t Index) {
    if (Starts) {
      Range.Offset = Starts[Index].Constant;
      Range.HasOffsetAt = Starts[Index].Word != Absent;
      Range.OffsetAt = Moved.TableStart + Starts[Index].Word * sizeof(uint32_t);
    }
    if (At.Count)
      Ranges.push_back(Range);
  };
  for (const auto [Index, B] :
       enumerate(ArrayRef(Given.Bindings, Given.NumBindings)))
    Add(makeRange({getClass(B.Type), B.Space, B.Register}, B.SeenBy, B.Views,
                  B.At),
        B.At, Moved.OfBindings, Index);
  for (const PairBinding &B : ArrayRef(Given.Pairs, Given.NumPairs)) {
    ShaderOptRange Range = makeRange(
        {ShaderOptRegisterT, B.Registers.TextureSpace, B.Registers.Texture},
        B.SeenBy, B.Views, B.At);
    Range.IsCombined = true;
    if (B.Registers.Sampler != Absent)
      Range.Sampler = {ShaderOptRegisterS, B.Registers.SamplerSpace,
                       B.Registers.Sampler};
    Add(Range, B.At, nullptr, 0);
  }
  for (const auto [Index, B] :
       enumerate(ArrayRef(Given.Counters, Given.NumCounters))) {
    ShaderOptRange Range = makeRange(
        {ShaderOptRegisterCounter, B.Space, B.Register}, B.SeenBy, 0, B.At);
    Range.IsAtomic = R.To == Target::GLSL || B.Offset;
    Range.AtomicOffset = B.Offset;
    Add(Range, B.At, Moved.OfCounters, Index);
  }
  if (Error E =
          check(ShaderOptAddRanges(To.get(), Ranges.data(), Ranges.size())))
    return E;

  SmallVector<ShaderOptPushRange, 8> Pushed;
  for (const PushBuffer &B : ArrayRef(Given.PushBuffers, Given.NumPushBuffers))
    Pushed.push_back(
        {B.Space, B.Register, getStage(B.SeenBy), B.Offset, B.Size});
  return check(ShaderOptAddPushRanges(To.get(), Pushed.data(), Pushed.size()));
}

Error vkd3d::setAutomaticBindings(const ScannedShader &S, const Options &To) {
  SmallVector<ShaderOptRange, 32> Ranges;
  const auto Add = [&](ShaderOptRegister First, uint32_t Count) {
    Ranges.push_back(
        makeRange(First, Visibility::All, 0,
                  {0, static_cast<uint32_t>(Ranges.size()), Count}));
  };
  for (const ShaderOptScannedResource *R :
       collect(ShaderOptGetScannedResource, S.Scanned)) {
    Add(R->Register, R->Count);
    if (R->HasCounter)
      Add({ShaderOptRegisterCounter, R->Register.Space, R->Register.Index},
          R->Count);
  }
  return check(ShaderOptAddRanges(To.get(), Ranges.data(), Ranges.size()));
}

namespace {

/// Shader model 3 packs several semantics into one register, where each needs a
/// location of its own here. The first keeps the register's number, and the
/// others follow all registers. Both stages see the inputs in the same order.
class Locations {
public:
  explicit Locations(const Request &R) : Unpacks(R.From == Source::D3DBC) {}

  uint32_t take(uint32_t Register) {
    if (!Unpacks || !is_contained(Taken, Register))
      return Taken.emplace_back(Register);
    return NextSpare++;
  }

private:
  bool Unpacks;
  SmallVector<uint32_t, 16> Taken;
  uint32_t NextSpare = 16;
};

} // namespace

static SmallVector<ShaderOptPlace, 16>
placeAtRegisters(const Request &R, ArrayRef<Element> Elements) {
  SmallVector<ShaderOptPlace, 16> Places;
  Locations Free(R);
  for (const Element &E : Elements)
    if (!E.SystemValue)
      Places.push_back({E.Semantic, E.Index, Free.take(E.Register)});
  return Places;
}

static SmallVector<ShaderOptPlace, 16>
placeByMap(const Request &R, const VaryingMap &Map, ArrayRef<Element> Outputs) {
  SmallVector<ShaderOptPlace, 16> Places;
  Locations Free(R);
  for (const auto [Number, L] : enumerate(ArrayRef(Map.Links, Map.NumLinks))) {
    const uint32_t Location = Free.take(L.Register);
    if (L.Output >= Outputs.size() || Outputs[L.Output].SystemValue) {
      Places.push_back({"UNWRITTEN", static_cast<uint32_t>(Number), Location});
      continue;
    }
    // Of two links from one output, the later counts.
    const Element &E = Outputs[L.Output];
    for (auto [Earlier, Place] : enumerate(Places))
      if (Place.Semantic == E.Semantic && Place.Index == E.Index)
        Place = {"UNWRITTEN", static_cast<uint32_t>(Earlier), Place.Location};
    Places.push_back({E.Semantic, E.Index, Location});
  }
  return Places;
}

Error vkd3d::setVaryings(const Request &R, const ScannedShader &S,
                         const Options &To) {
  const auto &[Inputs, Outputs, Patch] = S.Signatures;
  const bool IsPixel = S.Shader->Stage == ShaderOptStagePixel;
  if (R.From == Source::D3DBC || IsPixel) {
    const SmallVector<ShaderOptPlace, 16> Places = placeAtRegisters(R, Inputs);
    if (Error E =
            check(ShaderOptPlaceInputs(To.get(), Places.data(), Places.size())))
      return E;
  }
  const auto *Map = find<VaryingMap>(R);
  if (IsPixel ||
      (!Map && R.From != Source::D3DBC && !findElement(Outputs, "FOG", 0)))
    return Error::success();
  const SmallVector<ShaderOptPlace, 16> Places =
      Map ? placeByMap(R, *Map, Outputs) : placeAtRegisters(R, Outputs);
  return check(ShaderOptPlaceOutputs(To.get(), Places.data(), Places.size()));
}

Error vkd3d::setNeighbours(const Request &R, const Options &To) {
  if (const auto *Modes = find<DomainModes>(R);
      Modes && (Modes->Partitioning || Modes->Output)) {
    if (std::max(Modes->Partitioning, Modes->Output) > ShaderOptTessellatorCcw)
      return makeError(wrongUsage("the domain shader's modes are not known"));
    if (Error E = check(ShaderOptSetHullModes(
            To.get(), static_cast<ShaderOptPartitioning>(Modes->Partitioning),
            static_cast<ShaderOptTessellatorOutput>(Modes->Output))))
      return E;
  }
  const auto *Streamed = find<StreamOutput>(R);
  if (!Streamed)
    return Error::success();
  SmallVector<ShaderOptStreamEntry, 16> Entries;
  for (const StreamElement &E :
       ArrayRef(Streamed->Elements, Streamed->NumElements))
    Entries.push_back({E.Stream, E.Semantic, E.Index, E.FirstComponent,
                       E.Components, E.Buffer});
  return check(ShaderOptAddStreamOutput(To.get(), Entries.data(),
                                        Entries.size(), Streamed->Strides,
                                        Streamed->NumStrides));
}
