//===- ApplyLayout.cpp - Binds as a host lays out -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Binds each register to the descriptor or push constants that the host's
/// pipeline layout gives it. It first splits or combines samplers as the layout
/// needs, and then rewrites each handle.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/Bindings/ApplyLayout.h"
#include "shaderopt/IR/Diagnostics.h"
#include "shaderopt/IR/InterfaceAnalysis.h"
#include "shaderopt/IR/ShaderBuilder.h"
#include "shaderopt/Support/Error.h"
#include "shaderopt/Transforms/Bindings/CombineSamplers.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace shaderopt;

static constexpr unsigned WordSize = 4;

namespace {

class Binder {
public:
  Binder(Module &M, Interface &IF, const BindingOptions &Layout)
      : M(M), IF(IF), Layout(Layout), B(M) {}
  Error run();

private:
  bool covers(const RegisterRange &Range, const RegisterRange &Wanted) const;
  bool isCombined(const Resource &Texture) const;
  void splitSampler(HandleOp &Handle);
  const DescriptorRange *findRange(const Resource &R,
                                   const RegisterRange &Wanted) const;
  Value *loadPushed(Type *T, Value *Index, unsigned Stride, unsigned Offset);
  void bindToPushRange(HandleOp &Handle, const PushRange &Range);
  void bindToRange(HandleOp &Handle, const DescriptorRange &Range);
  Error bind(HandleOp &Handle);

  Module &M;
  Interface &IF;
  const BindingOptions &Layout;
  ShaderBuilder B;
  /// The resources as they were before any was bound.
  std::vector<Resource> Originals;
  /// The resource for each pair of an original and a range.
  SmallDenseMap<std::pair<unsigned, const DescriptorRange *>, unsigned, 16>
      Views;
  /// The sampler that has been split from each combined one.
  SmallDenseMap<unsigned, unsigned> Samplers;
  unsigned PushConstants = Unassigned;
};

} // namespace

static bool isDirect3D9Sampler(const Resource &R) {
  return R.Class == RegisterClass::S &&
         R.Descriptor == Descriptor::CombinedImageSampler;
}

/// The register under which the layout lists \p R.
static RegisterRange getRegister(const Resource &R) {
  if (const size_t Number = StringRef("cib").find(R.Slot);
      R.Class == RegisterClass::None && R.Slot.size() == 1 &&
      Number != StringRef::npos)
    return {RegisterClass::B, /*IsCounter=*/false, /*Space=*/0,
            unsigned(Number)};
  return {isDirect3D9Sampler(R) ? RegisterClass::T : R.Class, R.IsCounter,
          R.Space, R.Register};
}

bool Binder::covers(const RegisterRange &Range,
                    const RegisterRange &Wanted) const {
  return Range.Class == Wanted.Class && Range.IsCounter == Wanted.IsCounter &&
         Range.Space == Wanted.Space && Wanted.Register >= Range.Register &&
         (!Range.Count || Wanted.Register - Range.Register < Range.Count) &&
         (!Range.Stage || Range.Stage == IF.Stage);
}

bool Binder::isCombined(const Resource &Texture) const {
  return any_of(Layout.Ranges, [&](const DescriptorRange &Range) {
    return Range.IsCombined && covers(Range, getRegister(Texture));
  });
}

/// Makes a texture of a Direct3D 9 sampler, and gives its accesses a sampler.
void Binder::splitSampler(HandleOp &Handle) {
  const auto [Entry, IsNew] =
      Samplers.try_emplace(Handle.getResource(), IF.Resources.size());
  if (IsNew) {
    Resource &Texture = IF.Resources[Handle.getResource()];
    Resource Sampler;
    static_cast<SourceBinding &>(Sampler) = Texture;
    Sampler.Descriptor = Descriptor::Sampler;
    Sampler.Shadow = std::exchange(Texture.Shadow, false);
    Texture.Descriptor = Descriptor::SampledImage;
    Texture.Class = RegisterClass::T;
    IF.Resources.push_back(std::move(Sampler));
  }
  for (User *U : to_vector(Handle.users())) {
    if (!isa<SampleOp, SampleLodOp>(U))
      continue;
    auto *Sample = cast<ShaderOp>(U);
    B.SetInsertPoint(Sample);
    SmallVector<Value *, 10> Operands(Sample->args());
    Operands[SampleOp::SamplerArg] = B.createResourceHandle(IF, Entry->second);
    Sample->replaceAllUsesWith(
        B.createOp(Sample->getCode(), Sample->getType(), Operands));
    Sample->eraseFromParent();
  }
}

const DescriptorRange *Binder::findRange(const Resource &R,
                                         const RegisterRange &Wanted) const {
  std::optional<RegisterRange> Sampler;
  if (R.Sampler != Unassigned || isDirect3D9Sampler(R)) {
    const Resource &Named = R.Sampler == Unassigned ? R : Originals[R.Sampler];
    Sampler = {RegisterClass::S, /*IsCounter=*/false, Named.Space,
               Named.Register};
  }
  const bool IsBuffer = R.isBuffer() || R.Dim == Dimension::Buffer;
  const auto WrongKind = IsBuffer ? DescriptorRange::Views::Images
                                  : DescriptorRange::Views::Buffers;
  const bool NeedsCombined = R.Descriptor == Descriptor::CombinedImageSampler &&
                             !Layout.SeparateNameSpaces;

  // An access that needs no sampler can use any combined sampler of its
  // texture.
  const DescriptorRange *AnyPair = nullptr;
  for (const DescriptorRange &Range : Layout.Ranges) {
    if (!covers(Range, Wanted))
      continue;
    if (Range.Holds == WrongKind && R.Descriptor != Descriptor::Sampler)
      continue;
    if (Sampler) {
      if (Range.Sampler && covers(*Range.Sampler, *Sampler))
        return &Range;
    } else if (Range.Sampler) {
      if (!AnyPair)
        AnyPair = &Range;
    } else if (Range.IsCombined || !NeedsCombined) {
      return &Range;
    }
  }
  return AnyPair;
}

Value *Binder::loadPushed(Type *T, Value *Index, unsigned Stride,
                          unsigned Offset) {
  if (PushConstants == Unassigned) {
    PushConstants = IF.Resources.size();
    IF.Resources.emplace_back().Descriptor = Descriptor::PushConstants;
  }
  unsigned &Size = IF.Resources[PushConstants].Size;
  Size = std::max(Size, Offset + getWidth(T) * WordSize);
  return B.createBufferLoad(T, B.createResourceHandle(IF, PushConstants), Index,
                            Stride, Offset);
}

/// Push constants have no bounds checks, so this adds one: a load past the end
/// of the range gives 0.
void Binder::bindToPushRange(HandleOp &Handle, const PushRange &Range) {
  for (User *U : make_early_inc_range(Handle.users())) {
    auto &Load = cast<BufferLoadOp>(*U);
    B.SetInsertPoint(&Load);
    const auto [Index, Stride, Offset] = Load.getAddress();
    const auto Read = [&, Index = Index,
                       Stride = Stride](Type *T, unsigned At) -> Value * {
      const uint64_t End = At + uint64_t(getWidth(T)) * WordSize;
      if (End > Range.Size)
        return Constant::getNullValue(T);
      const unsigned Last = Stride ? (Range.Size - End) / Stride : 0;
      Value *Fits =
          Stride ? B.CreateICmpULE(Index, B.getIndex(Last)) : B.getTrue();
      Value *Loaded = loadPushed(T, B.CreateSelect(Fits, Index, B.getIndex(0)),
                                 Stride, Range.Offset + At);
      unsigned &Size = IF.Resources[PushConstants].Size;
      Size = std::max<unsigned>(Size, Range.Offset + End + Last * Stride);
      return B.CreateSelect(Fits, Loaded, Constant::getNullValue(T));
    };
    SmallVector<Value *, 4> Parts;
    const bool InWholeRows = (Range.Offset | Range.Size) % RowSize == 0;
    for (const unsigned I : seq(InWholeRows ? 1 : getWidth(Load.getType())))
      Parts.push_back(
          Read(InWholeRows ? Load.getType() : Load.getType()->getScalarType(),
               Offset + I * WordSize));
    Load.replaceAllUsesWith(B.createVector(Parts));
    Load.eraseFromParent();
  }
  IF.Resources[Handle.getResource()].Keep = false;
  Handle.eraseFromParent();
}

void Binder::bindToRange(HandleOp &Handle, const DescriptorRange &Range) {
  const unsigned Original = Handle.getResource();
  const bool IsArray = Range.Count != 1 || Range.Offset || Range.OffsetAt;
  const bool IsFirst = IF.Resources[Original].Binding == Unassigned;
  const auto [View, IsNew] = Views.try_emplace(
      {Original, &Range}, IsFirst ? Original : IF.Resources.size());
  if (IsNew) {
    Resource &R = IsFirst ? IF.Resources[Original]
                          : IF.Resources.emplace_back(Originals[Original]);
    std::tie(R.Set, R.Binding) = std::tie(Range.Point.Set, Range.Point.Binding);
    R.AliasOf = Unassigned;
    R.AtomicOffset = Range.AtomicOffset.value_or(Unassigned);
    if (R.IsArray && !IsArray)
      R.Register = Range.Register;
    R.IsArray = IsArray;
    R.Count = Range.OffsetAt || !Range.Count
                  ? 0
                  : SaturatingAdd(Range.Offset, Range.Count);
  }
  B.SetInsertPoint(&Handle);
  Value *Index = B.CreateAdd(
      Handle.getIndex(), B.getIndex(getRegister(Originals[Original]).Register -
                                    Range.Register + Range.Offset));
  if (Range.OffsetAt)
    Index = B.CreateAdd(
        loadPushed(B.getInt32Ty(), B.getIndex(0), 0, *Range.OffsetAt), Index);
  Handle.setArgOperand(HandleOp::ResourceArg, B.getIndex(View->second));
  Handle.setArgOperand(HandleOp::IndexArg, IsArray ? Index : B.getIndex(0));
}

/// Whether the push constants can have a word at byte \p Offset.
static bool isPushConstantWord(unsigned Offset, const BindingOptions &Layout) {
  const bool IsOpenGL = Layout.SeparateNameSpaces;
  return !IsOpenGL && Offset % WordSize == 0 && Offset < MaxUniformBufferSize;
}

/// Whether \p R can be the OpenGL atomic counter that \p Range asks for.
static bool canBeAtomicCounter(const Resource &R, const DescriptorRange &Range,
                               const BindingOptions &Layout) {
  const bool IsOpenGL = Layout.SeparateNameSpaces;
  const bool IsCounter =
      R.Descriptor == Descriptor::StorageBuffer && R.IsCounter;
  const bool IsSingle = Range.Count == 1 && Range.Offset == 0;
  const unsigned Offset = *Range.AtomicOffset;
  return IsOpenGL && IsCounter && IsSingle && Offset % WordSize == 0 &&
         isUInt<31>(Offset);
}

Error Binder::bind(HandleOp &Handle) {
  const Resource &R = Originals[Handle.getResource()];
  // Pipeline state may lie in a buffer of the host's, which is bound already.
  if (R.Binding != Unassigned || !R.hasBinding())
    return Error::success();
  RegisterRange Wanted = getRegister(R);
  const auto *Element = dyn_cast<ConstantInt>(Handle.getIndex());
  Wanted.Register += Element ? Element->getZExtValue() : 0;
  const auto Refuse = [&](StringRef Cause) {
    SourceBinding Name = R;
    Name.Register += Element ? Element->getZExtValue() : 0;
    return makeError(wrongUsage("{0} in space {1} {2}"), Name.getSlot(),
                     R.Space, Cause);
  };
  for (const PushRange &Range : Layout.PushRanges) {
    if (!Element || !covers(Range, Wanted))
      continue;
    if (Layout.SeparateNameSpaces)
      return Refuse("is mapped to push constants, which OpenGL lacks; map it "
                    "to a uniform buffer");
    if (Range.Offset % WordSize ||
        uint64_t(Range.Offset) + Range.Size > MaxUniformBufferSize)
      return Refuse(
          "is mapped to push constants that are misaligned or too large; the "
          "range must start at a multiple of 4 and end within 64 KiB");
    if (!all_of(Handle.users(), [](const User *U) {
          return isa<BufferLoadOp>(U) && isNumericType(U->getType());
        }))
      return Refuse("is mapped to push constants, but is used for more than "
                    "loads of scalars and vectors; map it to a descriptor");
    bindToPushRange(Handle, Range);
    return Error::success();
  }
  const DescriptorRange *Range = findRange(R, Wanted);
  if (!Range)
    return Refuse(R.Sampler == Unassigned
                      ? "is in no range of the layout that this stage sees; "
                        "add a range for it"
                      : "has no range in the layout together with " +
                            Originals[R.Sampler].getSlot());
  if (Range->OffsetAt && !isPushConstantWord(*Range->OffsetAt, Layout))
    return Refuse("takes its offset from a push constant that cannot exist: "
                  "that needs Vulkan, and a multiple of 4 below 64 KiB");
  if (!Element && R.Count && Range->Count &&
      Wanted.Register - Range->Register + uint64_t(R.Count) > Range->Count)
    return Refuse(
        "is indexed at run time, so one range must hold its whole array");
  if (Range->AtomicOffset && !canBeAtomicCounter(R, *Range, Layout))
    return Refuse("cannot be an atomic counter: that needs OpenGL, a range of "
                  "one UAV counter, and an offset that is a multiple of 4");
  bindToRange(Handle, *Range);
  return Error::success();
}

Error Binder::run() {
  if (!Layout.SeparateNameSpaces) {
    if (any_of(Layout.Ranges, std::mem_fn(&DescriptorRange::IsCombined)))
      combineSamplers(M, IF, [&](const Resource &R) { return isCombined(R); });
    for (ShaderOp *Handle : findOps(M, OpCode::Handle, [&](CallInst &Call) {
           const Resource &R = IF.Resources[cast<HandleOp>(Call).getResource()];
           return isDirect3D9Sampler(R) && !isCombined(R);
         }))
      splitSampler(*cast<HandleOp>(Handle));
  }
  Originals = IF.Resources;
  for (ShaderOp *Handle : findOps(M, OpCode::Handle)) {
    if (Handle->use_empty())
      Handle->eraseFromParent();
    else if (Error E = bind(*cast<HandleOp>(Handle)))
      return E;
  }
  if (PushConstants != Unassigned && any_of(Originals, [](const Resource &R) {
        return R.Descriptor == Descriptor::PushConstants;
      }))
    return makeError(
        wrongUsage("the layout uses the push constants, but the shader has its "
                   "own; map those registers to descriptors"));
  return Error::success();
}

PreservedAnalyses ApplyLayoutPass::run(Module &M, ModuleAnalysisManager &AM) {
  Interface *IF = getInterface(M, AM);
  if (!IF)
    return PreservedAnalyses::all();
  reportError(M.getContext(), Binder(M, *IF, Layout).run());
  return PreservedAnalyses::none();
}
