//===- ChooseModes.cpp - Chooses execution modes --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Chooses the execution modes for NaNs, denormals and reconvergence that the
/// output declares. The choice follows from how the shader uses floats and
/// whether it has wave operations.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/Features/ChooseModes.h"
#include "shaderopt/IR/Convergence.h"
#include "shaderopt/IR/InterfaceAnalysis.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Operator.h"

using namespace llvm;
using namespace shaderopt;

namespace {
/// Sets of float widths. Each is the OR of some of 16, 32 and 64.
struct FloatUses {
  unsigned Any = 0;
  unsigned Precise = 0;
  /// Whether any arithmetic must round as it is written.
  bool HasFixedRounding = false;
  /// The widths at which a NaN or an infinity has a defined effect on other
  /// values.
  unsigned Tested = 0;
  /// The values that the shader tests for NaN.
  SmallVector<Value *> Classified;
};
} // namespace

static unsigned getFloatWidth(const Value *V) {
  const Type *T = V->getType();
  T = (T->isArrayTy() ? T->getArrayElementType() : T)->getScalarType();
  return T->isFloatingPointTy() ? T->getScalarSizeInBits() : 0;
}

static bool testsForNaN(const Instruction &I) {
  if (const auto *Call = dyn_cast<IntrinsicInst>(&I))
    if (is_contained({Intrinsic::minimumnum, Intrinsic::maximumnum,
                      Intrinsic::fptosi_sat, Intrinsic::fptoui_sat},
                     Call->getIntrinsicID()))
      return true;
  return isa<FCmpInst, NClampOp>(I);
}

static bool isNaNTest(const FCmpInst &Compare) {
  return Compare.getOperand(0) == Compare.getOperand(1) ||
         is_contained({CmpInst::FCMP_UNO, CmpInst::FCMP_ORD},
                      Compare.getPredicate());
}

static FloatUses findFloatUses(Module &M, bool WantsTested) {
  FloatUses Uses;
  for (Function &F : M)
    for (Instruction &I : instructions(F)) {
      if (const auto *Compare = dyn_cast<FCmpInst>(&I);
          Compare && WantsTested && isNaNTest(*Compare))
        append_range(Uses.Classified, I.operands());
      if (!isa<FPMathOperator, CastInst, CallInst>(I) ||
          isa<BitCastInst, PHINode>(I))
        continue;
      const unsigned Made = getFloatWidth(&I),
                     Taken = getFloatWidth(I.getOperand(0));
      Uses.Any |= Made | Taken;
      if (WantsTested && (Taken & ~Uses.Tested) && testsForNaN(I))
        Uses.Tested |= Taken;
      if (!(Made & ~Uses.Precise) || !isa<FPMathOperator>(I) ||
          I.hasAllowContract())
        continue;
      if (I.hasNoSignedZeros())
        Uses.HasFixedRounding = true;
      else if (isPreciseArithmetic(I, getOpCode(&I)))
        Uses.Precise |= Made;
    }
  return Uses;
}

/// Even under the mode that keeps NaNs, a driver may turn `x - x` into 0 unless
/// that is precise.
static void makeSourcesPrecise(SmallVectorImpl<Value *> &Work) {
  SmallPtrSet<Instruction *, 16> Seen;
  while (!Work.empty()) {
    auto *I = dyn_cast<Instruction>(Work.pop_back_val());
    if (!I || !getFloatWidth(I) || !Seen.insert(I).second)
      continue;
    if (isa<FPMathOperator>(I))
      I->setHasAllowContract(false);
    append_range(Work, I->operands());
  }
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
  const bool WantsTested = IF->Promises.VisibleNaNs;
  FloatUses Uses = HasModes || WantsTested || !Env.has(Feature::Precise)
                       ? findFloatUses(M, WantsTested)
                       : FloatUses();
  const bool ChangesCode = !Uses.Classified.empty();
  makeSourcesPrecise(Uses.Classified);
  // A driver may not rearrange what leads to an invariant output either.
  if (!Env.has(Feature::Precise))
    for (Varying &V : IF->Outputs)
      V.Invariant |= Uses.Precise || ChangesCode ||
                     (Uses.HasFixedRounding && V.Builtin == Builtin::Position);
  if (!Env.has(Native::DepthBounds))
    Chosen.Depth = DepthBound::Any;
  Chosen.NaNWidths |= Uses.Precise | Uses.Tested;
  if (IF->Promises.WideDenormals)
    Chosen.DenormalWidths |= Uses.Any & (16 | 64);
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
  return ChangesCode ? PreservedAnalyses::none() : PreservedAnalyses::all();
}
