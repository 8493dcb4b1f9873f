//===- ApplyRootSignature.cpp - Binds registers as a root signature says --===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Replaces Direct3D 12 registers with what the root signatures bind to them.
/// It rewrites each handle of a register, and the accesses that use it.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/D3D12/ApplyRootSignature.h"
#include "RootArguments.h"
#include "shaderopt/IR/DescriptorHeap.h"
#include "shaderopt/IR/Diagnostics.h"
#include "shaderopt/IR/InterfaceAnalysis.h"
#include "shaderopt/IR/SourceLines.h"
#include "shaderopt/Support/ByteReader.h"
#include "shaderopt/Support/Error.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace shaderopt;
using Kind = RootSignature::Kind;
using Range = RootSignature::Range;

constexpr unsigned HeapSet = 0, StaticSamplerSet = 1;

namespace {

class Binder {
public:
  Binder(Module &M, Interface &IF, const RootSignatures &Signatures);

  Error bind(Function &F, const EntryPoint &Entry);
  void assignHeapBindings();

private:
  /// A root signature and what has been declared for it.
  struct Root {
    RootArguments Arguments;
    unsigned FirstSamplerBinding;
  };

  Expected<Root *> findLocal(StringRef Shader);
  Error bindHandle(HandleOp &Handle, Stage S, Root *Local);
  void bindToTable(HandleOp &Handle, Root &From, const Range &R);
  Error bindToConstants(HandleOp &Handle, Root &From, const Range &R);
  Error bindToAddress(HandleOp &Handle, Root &From, const Range &R);
  void bindToSampler(HandleOp &Handle, Root &From, const Range &R);

  Interface &IF;
  const RootSignatures &Signatures;
  ShaderBuilder B;
  /// The global signature, then the local ones.
  SmallVector<Root, 2> Roots;
  /// The view of a heap that stands for each resource.
  SmallDenseMap<unsigned, unsigned> Views;
  /// The resource of each static sampler, by its binding.
  SmallDenseMap<unsigned, unsigned> Samplers;
};

} // namespace

Binder::Binder(Module &M, Interface &IF, const RootSignatures &Signatures)
    : IF(IF), Signatures(Signatures), B(M) {
  Roots.push_back({{Signatures.Global, RootArgumentsSlot, IF}, 0});
  unsigned NextBinding = Signatures.Global.NumStaticSamplers;
  for (const LocalRootSignature &Local : Signatures.Locals) {
    Roots.push_back({{Local.Signature, Local.Name, IF}, NextBinding});
    NextBinding += Local.Signature.NumStaticSamplers;
  }
}

/// A signature that names the shader takes precedence over one for all shaders.
Expected<Binder::Root *> Binder::findLocal(StringRef Shader) {
  for (const bool ByName : {true, false}) {
    Root *Found = nullptr;
    for (const auto [Local, R] : zip(Signatures.Locals, drop_begin(Roots))) {
      if (ByName ? !is_contained(Local.Shaders, Shader)
                 : !Local.Shaders.empty())
        continue;
      if (Found)
        return makeError(wrongUsage("'{0}' has two local root signatures; "
                                    "associate it with only one"),
                         Shader);
      Found = &R;
    }
    if (Found)
      return Found;
  }
  return nullptr;
}

void Binder::bindToTable(HandleOp &Handle, Root &From, const Range &R) {
  const auto [View, IsNew] =
      Views.try_emplace(Handle.getResource(), IF.Resources.size());
  if (IsNew) {
    Resource Copy = IF.Resources[Handle.getResource()];
    Copy.Name.clear();
    Copy.Counter = Unassigned;
    Copy.Keep = false;
    IF.Resources.push_back(std::move(Copy));
    placeInHeap(IF, View->second);
  }
  const unsigned Offset =
      R.TableOffset + IF.Resources[Handle.getResource()].Register - R.Register;
  Value *InTable = B.CreateAdd(Handle.getIndex(), B.getInt32(Offset));
  Value *Index =
      B.CreateAdd(From.Arguments.loadTableStart(B, R.Owner), InTable);
  // The lanes of a wave may have hit objects with different records.
  Handle.replaceAllUsesWith(B.createResourceHandle(
      IF, View->second, Index,
      Handle.getNonUniform() || From.Arguments.Signature.IsLocal));
}

Error Binder::bindToConstants(HandleOp &Handle, Root &From, const Range &R) {
  for (User *U : make_early_inc_range(Handle.users())) {
    auto *Load = dyn_cast<BufferLoadOp>(U);
    if (!Load || !isNumericType(Load->getType()))
      return makeError(wrongUsage(
          "is bound to root constants, but is used for more than loads of "
          "scalars and vectors; put it in a descriptor table"));
    B.SetInsertPoint(Load);
    Load->replaceAllUsesWith(From.Arguments.loadConstants(B, R.Owner, *Load));
    Load->eraseFromParent();
  }
  return Error::success();
}

Error Binder::bindToAddress(HandleOp &Handle, Root &From, const Range &R) {
  const Resource &Old = IF.Resources[Handle.getResource()];
  const bool IsScene = Old.Descriptor == Descriptor::AccelerationStructure;
  if (!IsScene && (!Old.isBuffer() || Old.IsCounter))
    return makeError(wrongUsage("is a root descriptor, which has no texels or "
                                "counter; put it in a descriptor table"));
  if (any_of(Handle.users(), IsaPred<BufferSizeOp>))
    return makeError(wrongUsage("is a root descriptor, which has no size; put "
                                "it in a descriptor table"));
  Value *Address = From.Arguments.loadAddress(B, R.Owner);
  if (IsScene) {
    Handle.replaceAllUsesWith(B.createSceneAt(Address));
    return Error::success();
  }
  constexpr unsigned ConstantAlignment = 256, ViewAlignment = 4;
  Value *Buffer = B.createBufferAt(
      Address, R.Class == RegisterClass::B ? ConstantAlignment : ViewAlignment);
  // A load's declaration depends on whether its buffer is writable.
  for (User *U : make_early_inc_range(Handle.users())) {
    auto *Load = dyn_cast<BufferLoadOp>(U);
    if (!Load || Handle.getType() == Buffer->getType())
      continue;
    B.SetInsertPoint(Load);
    Load->replaceAllUsesWith(
        B.createBufferLoad(Load->getType(), Buffer, Load->getIndex(),
                           Load->getStride(), Load->getOffset()));
    Load->eraseFromParent();
  }
  if (Handle.getType() == Buffer->getType())
    Handle.replaceAllUsesWith(Buffer);
  return Handle.use_empty()
             ? Error::success()
             : makeError(unsupported(
                   "is a root descriptor whose handle goes through a phi or "
                   "select; run shader-resolve-handles first"));
}

void Binder::bindToSampler(HandleOp &Handle, Root &From, const Range &R) {
  const unsigned Binding = From.FirstSamplerBinding + R.Owner;
  const auto [Sampler, IsNew] =
      Samplers.try_emplace(Binding, IF.Resources.size());
  if (IsNew) {
    Resource Copy = IF.Resources[Handle.getResource()];
    Copy.Register = R.Register;
    Copy.IsArray = false;
    Copy.Count = 1;
    Copy.Set = StaticSamplerSet;
    Copy.Binding = Binding;
    if (From.Arguments.Signature.IsLocal)
      Copy.Slot = (From.Arguments.Name + "." + Copy.getSlot()).str();
    IF.Resources.push_back(std::move(Copy));
  }
  Handle.replaceAllUsesWith(B.createResourceHandle(IF, Sampler->second));
}

static bool provides(const Range &R, const Resource &Wanted, uint64_t Register,
                     Stage S) {
  return R.Class == Wanted.Class && R.Space == Wanted.Space &&
         Register >= R.Register &&
         (R.Count == 0 || Register - R.Register < R.Count) &&
         (!R.Visibility || R.Visibility == S);
}

Error Binder::bindHandle(HandleOp &Handle, Stage S, Root *Local) {
  const Resource Wanted = IF.Resources[Handle.getResource()];
  const auto *Element = dyn_cast<ConstantInt>(Handle.getIndex());
  uint64_t Register = Wanted.Register + (Element ? Element->getZExtValue() : 0);
  const auto Refuse = [&](const Twine &Cause) {
    return atSourceOf(Handle, makeError(wrongUsage("{0}{1}, space {2} {3}"),
                                        getEnumName(Wanted.Class), Register,
                                        Wanted.Space, Cause));
  };

  Root *From = nullptr;
  const Range *Found = nullptr;
  for (Root *Candidate : {&Roots.front(), Local}) {
    if (!Candidate)
      continue;
    for (const Range &R : Candidate->Arguments.Signature.Ranges) {
      if (!provides(R, Wanted, Register, S))
        continue;
      if (std::exchange(Found, &R))
        return Refuse("is in the root signature twice");
      From = Candidate;
    }
  }
  if (!Found)
    return Refuse("is not in the root signature, or not visible to this stage");
  if (!Element && Found->Kind != Kind::Table)
    return Refuse("is indexed at run time, so it must be in a table");
  if (!Element && Wanted.Count &&
      !provides(*Found, Wanted, Register + Wanted.Count - 1, S)) {
    Register = uint64_t{Found->Register} + Found->Count;
    return Refuse("is part of an array that is indexed at run time, but is not "
                  "in the same descriptor range as the array's first element");
  }

  B.SetInsertPoint(&Handle);
  if (Found->Kind == Kind::Table)
    bindToTable(Handle, *From, *Found);
  else if (Found->Kind == Kind::StaticSampler)
    bindToSampler(Handle, *From, *Found);
  else if (Error E = Found->Kind == Kind::Constants
                         ? bindToConstants(Handle, *From, *Found)
                         : bindToAddress(Handle, *From, *Found))
    return Refuse(toString(std::move(E)));
  Handle.eraseFromParent();
  return Error::success();
}

Error Binder::bind(Function &F, const EntryPoint &Entry) {
  Root *Local = nullptr;
  if (isRayStage(Entry.Stage))
    if (Error E = findLocal(Entry.Name).moveInto(Local))
      return E;
  SmallVector<HandleOp *, 16> Handles;
  for (Instruction &I : instructions(F))
    if (I.getType()->isTargetExtTy())
      if (auto *Handle = dyn_cast<HandleOp>(&I);
          Handle &&
          IF.Resources[Handle->getResource()].Class != RegisterClass::None)
        Handles.push_back(Handle);
  for (HandleOp *Handle : Handles) {
    if (Handle->use_empty())
      Handle->eraseFromParent();
    else if (Error E = bindHandle(*Handle, Entry.Stage, Local))
      return E;
  }
  return Error::success();
}

/// Each kind of descriptor has one binding, whatever the shader.
void Binder::assignHeapBindings() {
  static constexpr Descriptor Order[] = {Descriptor::UniformBuffer,
                                         Descriptor::StorageBuffer,
                                         Descriptor::UniformTexelBuffer,
                                         Descriptor::StorageTexelBuffer,
                                         Descriptor::SampledImage,
                                         Descriptor::StorageImage,
                                         Descriptor::Sampler,
                                         Descriptor::AccelerationStructure};
  for (Resource &R : IF.Resources) {
    if (R.Origin != SlotOrigin::Heap)
      continue;
    R.Set = HeapSet;
    R.Binding =
        R.IsCounter ? std::size(Order) : find(Order, R.Descriptor) - Order;
  }
}

PreservedAnalyses ApplyRootSignaturePass::run(Module &M,
                                              ModuleAnalysisManager &AM) {
  Interface *IF = getInterface(M, AM);
  if (!IF)
    return PreservedAnalyses::all();
  Binder Bindings(M, *IF, Signatures);
  for (const EntryPoint &Entry : IF->EntryPoints)
    if (Function *F = M.getFunction(Entry.Name);
        F && reportError(M.getContext(), Bindings.bind(*F, Entry)))
      break;
  Bindings.assignHeapBindings();
  return PreservedAnalyses::none();
}

Expected<RootSignatures> shaderopt::parseRootSignatures(StringRef Parameters) {
  RootSignatures Result;
  for (const StringRef Text : split(Parameters, ';')) {
    SmallVector<uint8_t, 128> Bytes;
    for (const StringRef Number : split(Text, '.')) {
      uint32_t Word = 0;
      if (Number.getAsInteger(0, Word))
        return makeError("'{0}' is not a 32-bit number; a root signature is "
                         "given as its words, separated by dots",
                         Number);
      appendU32(Bytes, Word);
    }
    Expected<RootSignature> Signature = RootSignature::read(ByteReader(Bytes));
    if (!Signature)
      return Signature.takeError();
    if (Signature->IsLocal)
      Result.Locals.push_back({"local", std::move(*Signature), {}});
    else
      Result.Global = std::move(*Signature);
  }
  return Result;
}

void ApplyRootSignaturePass::printParameters(raw_ostream &OS) const {
  ListSeparator Separator(";");
  const auto Print = [&](const RootSignature &Signature) {
    if (Signature.Words.empty())
      return;
    OS << Separator;
    interleave(Signature.Words, OS, ".");
  };
  Print(Signatures.Global);
  for (const LocalRootSignature &Local : Signatures.Locals)
    Print(Local.Signature);
}
