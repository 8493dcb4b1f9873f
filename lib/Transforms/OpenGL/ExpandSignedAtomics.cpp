//===- ExpandSignedAtomics.cpp - Emulates atomics of the other sign -------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Expands an atomic minimum or maximum into a compare-exchange loop, where
/// GLSL cannot express its signedness.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/OpenGL/ExpandSignedAtomics.h"
#include "shaderopt/IR/InterfaceAnalysis.h"
#include "shaderopt/IR/ShaderBuilder.h"
#include "shaderopt/IR/Variables.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace shaderopt;

static AtomicKind getKind(const CallInst &Atomic) {
  const auto *Shared = dyn_cast<SharedAtomicOp>(&Atomic);
  return Shared ? Shared->getKind() : cast<TexelAtomicOp>(Atomic).getKind();
}

static Intrinsic::ID getMinMax(AtomicKind Kind) {
  switch (Kind) {
  case AtomicKind::SMin:
    return Intrinsic::smin;
  case AtomicKind::SMax:
    return Intrinsic::smax;
  case AtomicKind::UMin:
    return Intrinsic::umin;
  case AtomicKind::UMax:
    return Intrinsic::umax;
  default:
    return Intrinsic::not_intrinsic;
  }
}

static void expand(CallInst &Atomic, Stage S) {
  BasicBlock *Before = Atomic.getParent();
  BasicBlock *Loop = Before->splitBasicBlock(&Atomic);
  BasicBlock *After = Loop->splitBasicBlock(Atomic.getNextNode());
  const auto *Shared = dyn_cast<SharedAtomicOp>(&Atomic);
  const auto *Texel = dyn_cast<TexelAtomicOp>(&Atomic);

  ShaderBuilder B(&Atomic);
  PHINode *Guess = B.CreatePHI(Atomic.getType(), 2);
  Value *Offer =
      B.createMath(getMinMax(getKind(Atomic)),
                   {Guess, Shared ? Shared->getValue() : Texel->getValue()});
  Value *Seen =
      Shared ? B.createSharedAtomic(Shared->getPointer(),
                                    AtomicKind::CompareExchange, Offer, Guess)
             : B.createTexelAtomic(Texel->getImage(), Texel->getCoord(),
                                   AtomicKind::CompareExchange, Offer, Guess,
                                   Texel->getSample());
  Guess->addIncoming(Constant::getNullValue(Atomic.getType()), Before);
  Guess->addIncoming(Seen, Loop);
  Value *IsDone = B.CreateICmpEQ(Seen, Guess);
  // An atomic in a helper invocation returns an undefined value, so its loop
  // might never end.
  if (S == Stage::Pixel)
    IsDone = B.CreateOr(IsDone, B.createIsHelper());
  B.CreateCondBr(IsDone, After, Loop);
  Loop->getTerminator()->eraseFromParent();
  Atomic.replaceAllUsesWith(Seen);
  Atomic.eraseFromParent();
}

PreservedAnalyses ExpandSignedAtomicsPass::run(Module &M,
                                               ModuleAnalysisManager &AM) {
  const Interface *IF = getInterface(M, AM);
  if (!IF)
    return PreservedAnalyses::all();
  // A variable has the sign of its first minimum or maximum.
  SmallDenseMap<const Value *, bool> Signs;
  bool Changed = false;
  for (CallInst *Atomic :
       findOps(M, {OpCode::SharedAtomic, OpCode::TexelAtomic},
               [](CallInst &Call) { return getMinMax(getKind(Call)); })) {
    const bool Signed = MinMaxIntrinsic::isSigned(getMinMax(getKind(*Atomic)));
    Value *Place = Atomic->getArgOperand(0);
    bool Declared = Signed;
    if (const auto *Image = dyn_cast<HandleOp>(Place))
      Declared = isSigned(IF->Resources[Image->getResource()].TexelType);
    else if (const auto Element = matchVariableElement(Place))
      Declared = Signs.try_emplace(Element->Variable, Signed).first->second;
    if (Declared != Signed) {
      expand(*Atomic, IF->Stage);
      Changed = true;
    }
  }
  return Changed ? PreservedAnalyses::none() : PreservedAnalyses::all();
}
