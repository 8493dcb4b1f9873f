//===- ExpandAtomics.cpp - Replaces LLVM's atomics ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Turns LLVM's atomic instructions into shader operations or plain accesses.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/Legalize/ExpandAtomics.h"
#include "Steps.h"
#include "shaderopt/IR/ShaderBuilder.h"
#include "shaderopt/Support/Error.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Transforms/Utils/LowerAtomic.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::legalize;

namespace {

/// An atomic instruction, as the operands of `shared.atomic`.
struct Atomic {
  Value *Pointer;
  std::optional<AtomicKind> Kind;
  Value *Operand;
  AtomicOrdering Ordering;
  Value *Expected = nullptr;
};

} // namespace

static std::optional<AtomicKind> getKind(AtomicRMWInst::BinOp Op) {
  static constexpr std::pair<AtomicRMWInst::BinOp, AtomicKind> Kinds[] = {
      {AtomicRMWInst::Xchg, AtomicKind::Exchange},
      {AtomicRMWInst::Add, AtomicKind::Add},
      {AtomicRMWInst::Sub, AtomicKind::Add},
      {AtomicRMWInst::And, AtomicKind::And},
      {AtomicRMWInst::Or, AtomicKind::Or},
      {AtomicRMWInst::Xor, AtomicKind::Xor},
      {AtomicRMWInst::Max, AtomicKind::SMax},
      {AtomicRMWInst::Min, AtomicKind::SMin},
      {AtomicRMWInst::UMax, AtomicKind::UMax},
      {AtomicRMWInst::UMin, AtomicKind::UMin},
      {AtomicRMWInst::FAdd, AtomicKind::FAdd},
      {AtomicRMWInst::FMax, AtomicKind::FMax},
      {AtomicRMWInst::FMin, AtomicKind::FMin}};
  for (auto [Known, Kind] : Kinds)
    if (Known == Op)
      return Kind;
  return std::nullopt;
}

static Atomic describe(Instruction &I) {
  if (auto *Load = dyn_cast<LoadInst>(&I))
    return {Load->getPointerOperand(), AtomicKind::Load,
            Constant::getNullValue(I.getType()), Load->getOrdering()};
  if (auto *Store = dyn_cast<StoreInst>(&I))
    return {Store->getPointerOperand(), AtomicKind::Store,
            Store->getValueOperand(), Store->getOrdering()};
  if (auto *Update = dyn_cast<AtomicRMWInst>(&I))
    return {Update->getPointerOperand(), getKind(Update->getOperation()),
            Update->getValOperand(), Update->getOrdering()};
  auto &Exchange = cast<AtomicCmpXchgInst>(I);
  return {Exchange.getPointerOperand(), AtomicKind::CompareExchange,
          Exchange.getNewValOperand(), Exchange.getMergedOrdering(),
          Exchange.getCompareOperand()};
}

static void makePlain(Instruction &I) {
  if (auto *Load = dyn_cast<LoadInst>(&I))
    Load->setAtomic(AtomicOrdering::NotAtomic);
  else if (auto *Store = dyn_cast<StoreInst>(&I))
    Store->setAtomic(AtomicOrdering::NotAtomic);
  else if (auto *Update = dyn_cast<AtomicRMWInst>(&I))
    lowerAtomicRMWInst(Update);
  else
    lowerAtomicCmpXchgInst(cast<AtomicCmpXchgInst>(&I));
}

static void emitFence(ShaderBuilder &B) {
  B.createBarrier(Scope::None, Scope::Device, AllMemory);
}

static Error expand(Instruction &I) {
  ShaderBuilder B(&I);
  if (isa<FenceInst>(I)) {
    emitFence(B);
    I.eraseFromParent();
    return Error::success();
  }
  Atomic A = describe(I);
  if (!isSharedMemory(A.Pointer) &&
      !isSharedMemory(getUnderlyingObject(A.Pointer))) {
    makePlain(I);
    return Error::success();
  }

  Type *T = A.Operand->getType();
  if (!A.Kind || !isValueType(T) || T->isVectorTy() ||
      T->getScalarSizeInBits() < 32)
    return makeUnsupportedError(I, T);
  if (auto *Update = dyn_cast<AtomicRMWInst>(&I);
      Update && Update->getOperation() == AtomicRMWInst::Sub)
    A.Operand = B.CreateNeg(A.Operand);
  if (isReleaseOrStronger(A.Ordering))
    emitFence(B);
  Value *Result =
      B.createSharedAtomic(A.Pointer, *A.Kind, A.Operand, A.Expected);
  if (isAcquireOrStronger(A.Ordering))
    emitFence(B);
  if (A.Expected) {
    Value *Succeeded = B.CreateICmpEQ(Result, A.Expected);
    Result = B.CreateInsertValue(PoisonValue::get(I.getType()), Result, 0);
    Result = B.CreateInsertValue(Result, Succeeded, 1);
  }
  replace(I, Result);
  return Error::success();
}

Expected<bool> legalize::expandAtomics(Module &M) {
  SmallVector<Instruction *, 8> Atomics =
      findInstructions(M, [](Instruction &I) { return I.isAtomic(); });
  for (Instruction *I : Atomics)
    if (Error E = expand(*I))
      return E;
  return !Atomics.empty();
}

PreservedAnalyses ExpandAtomicsPass::run(Module &M, ModuleAnalysisManager &) {
  return runStep(expandAtomics, M);
}
