//===- Layout.cpp - The host's layout in the C interface ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Implements the C functions that set options from typed structures. A call
/// that fails leaves the options unchanged.
///
//===----------------------------------------------------------------------===//

#include "Handles.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::capi;

static Error unwrap(ShaderOptRegister Register, ShaderOptStage Only,
                    RegisterRange &Out) {
  if (Register.Class < ShaderOptRegisterB ||
      Register.Class > ShaderOptRegisterCounter || Only > ShaderOptStageLibrary)
    return makeError("a range has a register class or a stage that is not a "
                     "valid enumerator");
  Out.IsCounter = Register.Class == ShaderOptRegisterCounter;
  Out.Class = Out.IsCounter ? RegisterClass::U
                            : static_cast<RegisterClass>(Register.Class);
  Out.Space = Register.Space;
  Out.Register = Register.Index;
  if (Only != ShaderOptStageAll)
    Out.Stage = static_cast<Stage>(Only - ShaderOptStageVertex);
  return Error::success();
}

static Error unwrap(const ShaderOptRange &Range, DescriptorRange &Out) {
  if (Range.Holds > ShaderOptViewsImages ||
      !isUInt<31>(Range.Set | Range.Binding))
    return makeError(
        "a range has an invalid 'Holds', or a set or binding of 2^31 or more");
  Out.Count = Range.Count;
  Out.Holds = static_cast<DescriptorRange::Views>(Range.Holds);
  Out.IsCombined = Range.IsCombined;
  Out.Point = {Range.Set, Range.Binding};
  Out.Offset = Range.Offset;
  if (Range.IsAtomic)
    Out.AtomicOffset = Range.AtomicOffset;
  if (Range.HasOffsetAt)
    Out.OffsetAt = Range.OffsetAt;
  if (Range.IsCombined && Range.Sampler.Class != ShaderOptRegisterNone)
    if (Error E =
            unwrap(Range.Sampler, ShaderOptStageAll, Out.Sampler.emplace()))
      return E;
  return unwrap(Range.First, Range.Stage, Out);
}

static Error unwrap(const ShaderOptPushRange &Range, PushRange &Out) {
  Out.Offset = Range.Offset;
  Out.Size = Range.Size;
  return unwrap({ShaderOptRegisterB, Range.Space, Range.Register}, Range.Stage,
                Out);
}

static Error unwrap(const ShaderOptPlace &Place, Varying &Out) {
  if (!Place.Semantic)
    return makeError("the 'Semantic' of a ShaderOptPlace must not be null");
  Out.Semantic = StringRef(Place.Semantic).upper();
  Out.SemanticIndex = Place.Index;
  Out.Location = Place.Location;
  return Error::success();
}

template <typename FromT, typename ToT>
static Error append(const FromT *Items, size_t Count, std::vector<ToT> &Out) {
  const size_t Before = Out.size();
  Out.resize(Before + Count);
  for (const size_t Index : seq(Count)) {
    if (Error E = unwrap(Items[Index], Out[Before + Index])) {
      Out.resize(Before);
      return E;
    }
  }
  return Error::success();
}

const char *ShaderOptAddRanges(ShaderOptOptions *Options,
                               const ShaderOptRange *Ranges, size_t Count) {
  return changeOptions(Options, [&](TranslateOptions &O) {
    return append(Ranges, Count, O.Bindings.Ranges);
  });
}

const char *ShaderOptAddPushRanges(ShaderOptOptions *Options,
                                   const ShaderOptPushRange *Ranges,
                                   size_t Count) {
  return changeOptions(Options, [&](TranslateOptions &O) {
    return append(Ranges, Count, O.Bindings.PushRanges);
  });
}

const char *ShaderOptPlaceInputs(ShaderOptOptions *Options,
                                 const ShaderOptPlace *Places, size_t Count) {
  return changeOptions(Options, [&](TranslateOptions &O) {
    return append(Places, Count, O.InputPlaces);
  });
}

const char *ShaderOptPlaceOutputs(ShaderOptOptions *Options,
                                  const ShaderOptPlace *Places, size_t Count) {
  return changeOptions(Options, [&](TranslateOptions &O) {
    std::vector<Varying> All = O.OutputPlaces.value_or(std::vector<Varying>());
    Error E = append(Places, Count, All);
    if (!E)
      O.OutputPlaces = std::move(All);
    return E;
  });
}

const char *ShaderOptSetState(ShaderOptOptions *Options, const char *Name,
                              const ShaderOptState *State) {
  static_assert(to_underlying(StateSource::HostBuffer) ==
                ShaderOptStateHostBuffer);
  return changeOptions(Options, [&](TranslateOptions &O) {
    if (State->Source > ShaderOptStateHostBuffer)
      return makeError(
          "the source of state '{0}' is not a valid ShaderOptStateSource",
          Name);
    StateValue Value = {static_cast<StateSource>(State->Source),
                        {},
                        State->SpecID,
                        State->Set,
                        State->Binding,
                        State->Offset};
    copy(State->Bits, Value.Bits.begin());
    return O.State.set(Name, Value);
  });
}

const char *ShaderOptSetHullModes(ShaderOptOptions *Options,
                                  ShaderOptPartitioning Partitioning,
                                  ShaderOptTessellatorOutput Output) {
  static constexpr StringLiteral Spacings[] = {
      "none", "equal", "equal", "fractional_odd", "fractional_even"};
  static constexpr StringLiteral Outputs[] = {"none", "points", "lines", "cw",
                                              "ccw"};
  return changeOptions(Options, [&](TranslateOptions &O) {
    if (Partitioning >= std::size(Spacings) || Output >= std::size(Outputs))
      return makeError("the partitioning or the tessellator output is not a "
                       "valid enumerator");
    return O.set("hull-modes",
                 (Spacings[Partitioning] + "," + Outputs[Output]).str());
  });
}

const char *ShaderOptAddStreamOutput(ShaderOptOptions *Options,
                                     const ShaderOptStreamEntry *Entries,
                                     size_t Count, const uint32_t *Strides,
                                     size_t NumStrides) {
  return changeOptions(Options, [&](TranslateOptions &O) -> Error {
    StreamOutputOptions Changed = O.StreamOutput;
    for (const ShaderOptStreamEntry &Entry : ArrayRef(Entries, Count)) {
      if (Entry.Buffer >= StreamOutputOptions::MaxBuffers)
        return makeError(
            "the stream output buffer is {0}, but must be less than {1}",
            unsigned(Entry.Buffer), StreamOutputOptions::MaxBuffers);
      Changed.Buffers[Entry.Buffer].Entries.push_back(
          Entry.Semantic
              ? StreamOutputEntry{Entry.Semantic + utostr(Entry.Index),
                                  Entry.Stream, Entry.FirstComponent,
                                  Entry.Components}
              : StreamOutputEntry{"", std::nullopt, 0, Entry.Components});
    }
    for (const size_t Buffer : seq(NumStrides))
      if (Error E = Changed.add(
              formatv("{0}:stride={1}", Buffer, Strides[Buffer]).str()))
        return E;
    O.StreamOutput = std::move(Changed);
    return Error::success();
  });
}
