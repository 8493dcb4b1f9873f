//===- ChooseModes.cpp - Chooses execution modes --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Looks for precise arithmetic and wave operations, and sets the modes for
/// them.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/Features/ChooseModes.h"
#include "shaderopt/IR/Convergence.h"
#include "shaderopt/IR/InterfaceAnalysis.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Operator.h"

using namespace llvm;
using namespace shaderopt;

static unsigned findPreciseWidths(const Module &M) {
  unsigned Widths = 0;
  for (const Function &F : M)
    for (const Instruction &I : instructions(F)) {
      if (!isa<FPMathOperator>(I) || I.hasAllowContract() ||
          I.hasNoSignedZeros())
        continue;
      const Type *T = I.getType();
      const unsigned Width = (T->isArrayTy() ? T->getArrayElementType() : T)
                                 ->getScalarSizeInBits();
      if (!(Widths & Width) && isPreciseArithmetic(I, getOpCode(&I)))
        Widths |= Width;
    }
  return Widths;
}

static bool hasWaveOp(const Module &M) {
  return any_of(M, [](const Function &F) {
    return !F.use_empty() && isWaveOp(getOpCode(F), F);
  });
}

PreservedAnalyses ChooseModesPass::run(Module &M, ModuleAnalysisManager &AM) {
  Interface *IF = getInterface(M, AM);
  if (!IF)
    return PreservedAnalyses::all();
  Modes &Chosen = IF->Modes;
  const bool HasModes = Env.has(Native::ExecutionModes);
  const auto Has = [&](Feature F) { return HasModes && Env.has(F); };
  const auto GetWidths = [&](Feature Of16, Feature Of32, Feature Of64) {
    return (Has(Of16) ? 16 : 0) | (Has(Of32) ? 32 : 0) | (Has(Of64) ? 64 : 0);
  };
  if (HasModes)
    Chosen.NaNWidths |= findPreciseWidths(M);
  Chosen.NaNWidths &=
      GetWidths(Feature::KeepNaNs16, Feature::KeepNaNs32, Feature::KeepNaNs64);
  Chosen.DenormalWidths &=
      GetWidths(Feature::KeepDenormals16, Feature::KeepDenormals32,
                Feature::KeepDenormals64);
  if (!Has(Chosen.Denormals == Denormals::Flush ? Feature::FlushDenormals32
                                                : Feature::KeepDenormals32))
    Chosen.Denormals = Denormals::Any;
  if (!HasModes)
    Chosen.MaximalReconvergence = false;
  else if (Env.Present.has(Feature::MaximalReconvergence) && hasWaveOp(M))
    Chosen.MaximalReconvergence = true;
  return PreservedAnalyses::all();
}
