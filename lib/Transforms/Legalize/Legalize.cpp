//===- Legalize.cpp - Makes shader IR legal -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Runs the legalizing passes that a module needs, in order. Most shaders are
/// nearly legal, so one scan of the instructions decides whether the rarer
/// steps run at all.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/Legalize/Legalize.h"
#include "Steps.h"
#include "shaderopt/IR/ObservedPass.h"
#include "shaderopt/IR/Types.h"
#include "shaderopt/Support/Error.h"
#include "shaderopt/Transforms/Legalize/ExpandAtomics.h"
#include "shaderopt/Transforms/Legalize/ExpandIntrinsics.h"
#include "shaderopt/Transforms/Legalize/ExpandMemory.h"
#include "shaderopt/Transforms/Legalize/FlattenVariables.h"
#include "shaderopt/Transforms/Legalize/LegalizeBuffers.h"
#include "shaderopt/Transforms/Legalize/LegalizeInstructions.h"
#include "shaderopt/Transforms/Legalize/ResolveHandles.h"
#include "shaderopt/Transforms/Legalize/ResolvePointers.h"
#include "shaderopt/Transforms/Legalize/SplitAggregates.h"
#include "shaderopt/Transforms/Legalize/SplitIntegers.h"
#include "shaderopt/Transforms/Legalize/SplitVectors.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PassInstrumentation.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::legalize;

/// Whether \p T is legal in any shader, unlike `i8` and `i16`.
static bool isOrdinaryType(const Type *T) {
  if (const auto *Integer = dyn_cast<IntegerType>(T->getScalarType());
      Integer && !is_contained({1U, 32U, 64U}, Integer->getBitWidth()))
    return false;
  if (T->isVectorTy())
    return isValueType(T);
  return !T->isPointerTy() && (!T->isAggregateType() || isMatrixType(T));
}

static bool isOrdinary(const Instruction &I) {
  switch (I.getOpcode()) {
  case Instruction::GetElementPtr:
    return true;
  case Instruction::Alloca:
    return cast<AllocaInst>(I).isStaticAlloca();
  case Instruction::Call:
    return !isa<MemIntrinsic>(I) &&
           (I.getType()->isStructTy() || isOrdinaryType(I.getType()));
  case Instruction::Load:
  case Instruction::Store: {
    const Type *T = getLoadStoreType(&I);
    return !I.isAtomic() && !T->isAggregateType() && isOrdinaryType(T) &&
           !accessesNoVariable(I);
  }
  case Instruction::ExtractValue:
    return isOrdinaryType(I.getType()) && !isa<Constant>(I.getOperand(0));
  case Instruction::ICmp:
  case Instruction::ExtractElement:
  case Instruction::ShuffleVector:
    // The operand may be a constant, whose type is seen nowhere else.
    if (!isOrdinaryType(I.getOperand(0)->getType()))
      return false;
    break;
  default:
    if (I.isAtomic() ||
        (I.isCast() && !isOrdinaryType(I.getOperand(0)->getType())))
      return false;
  }
  return isOrdinaryType(I.getType()) && !isOddInstruction(I);
}

static bool isOrdinary(const Module &M) {
  for (const Function &F : M)
    for (const BasicBlock &BB : F)
      for (const Instruction &I : BB)
        if (!isOrdinary(I))
          return false;
  return true;
}

/// Runs a step as the pass \p PassT, so that --print-after and --verify-each
/// see it. Returns whether it changed \p M.
template <typename PassT>
static bool runObserved(PassT Pass, Module &M, ModuleAnalysisManager &AM) {
  const PassInstrumentation Observer =
      AM.getResult<PassInstrumentationAnalysis>(M);
  const ObservedPass Step(Observer, PassT::name(), /*IsRequired=*/true);
  if (M.getContext().getDiagHandlerPtr()->HasErrors ||
      !Observer.runBeforePass(Step, M))
    return false;
  const PreservedAnalyses Preserved = Pass.run(M, AM);
  Observer.runAfterPass(Step, M, Preserved);
  return !Preserved.areAllPreserved();
}

Expected<LegalizeOptions>
shaderopt::parseLegalizeOptions(StringRef Parameters) {
  if (!Parameters.empty() && Parameters != "keep-saturating-conversions")
    return makeError(
        "unknown parameter '{0}'; expected keep-saturating-conversions",
        Parameters);
  return LegalizeOptions{/*KeepSaturatingConversions=*/!Parameters.empty()};
}

PreservedAnalyses LegalizePass::run(Module &M, ModuleAnalysisManager &AM) {
  const auto Run = [&](auto Pass) { return runObserved(Pass, M, AM); };
  Run(ResolveHandlesPass());
  Run(LegalizeBuffersPass());
  // Most shaders need none of the steps that look at every instruction.
  if (isOrdinary(M)) {
    const bool Expanded = Run(ExpandIntrinsicsPass(Options));
    const bool Flattened = Run(FlattenVariablesPass());
    if ((!Expanded && !Flattened) || isOrdinary(M))
      return PreservedAnalyses::none();
  }
  Run(ExpandMemoryPass());
  Run(ExpandAtomicsPass());
  Run(ExpandIntrinsicsPass(Options));
  Run(ResolvePointersPass());
  Run(FlattenVariablesPass());
  Run(SplitAggregatesPass());
  Run(SplitVectorsPass());
  Run(SplitIntegersPass());
  Run(LegalizeInstructionsPass());
  return PreservedAnalyses::none();
}

void LegalizePass::printParameters(raw_ostream &OS) const {
  if (Options.KeepSaturatingConversions)
    OS << "keep-saturating-conversions";
}
