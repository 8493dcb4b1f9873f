//===- Legalize.cpp - Makes shader IR legal -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Most shaders are nearly legal, so one look at their instructions decides
/// whether the rarer steps run at all.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/Legalize/Legalize.h"
#include "Steps.h"
#include "shaderopt/IR/Types.h"
#include "shaderopt/Support/Error.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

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

/// The steps that find their work by looking at every instruction.
static Error runAllSteps(Module &M, Interface &IF,
                         const LegalizeOptions &Options) {
  for (auto *Step : {expandMemory, expandAtomics})
    if (Error E = Step(M).takeError())
      return E;
  if (Error E = expandIntrinsics(M, Options).takeError())
    return E;
  if (Error E = resolvePointers(M).takeError())
    return E;
  if (Error E = flattenVariables(M, IF).takeError())
    return E;
  for (auto *Step :
       {splitAggregates, splitVectors, splitIntegers, legalizeInstructions})
    if (Error E = Step(M).takeError())
      return E;
  return Error::success();
}

static Expected<bool> legalizeModule(Module &M, Interface &IF,
                                     const LegalizeOptions &Options) {
  for (auto *Step : {resolveHandles, legalizeBuffers})
    if (Error E = Step(M, IF).takeError())
      return E;
  if (isOrdinary(M)) {
    Expected<bool> Expanded = expandIntrinsics(M, Options);
    if (!Expanded)
      return Expanded;
    Expected<bool> Flattened = flattenVariables(M, IF);
    if (!Flattened)
      return Flattened;
    if ((!*Expanded && !*Flattened) || isOrdinary(M))
      return true;
  }
  if (Error E = runAllSteps(M, IF, Options))
    return E;
  return true;
}

Expected<LegalizeOptions>
shaderopt::parseLegalizeOptions(StringRef Parameters) {
  if (!Parameters.empty() && Parameters != "keep-saturating-conversions")
    return makeError("unknown parameter '{0}'", Parameters);
  return LegalizeOptions{/*KeepSaturatingConversions=*/!Parameters.empty()};
}

PreservedAnalyses LegalizePass::run(Module &M, ModuleAnalysisManager &AM) {
  auto Step = [&](Module &Whole, Interface &IF) {
    return legalizeModule(Whole, IF, Options);
  };
  return runStep(Step, M, AM);
}
