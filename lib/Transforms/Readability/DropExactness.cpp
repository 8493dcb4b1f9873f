//===- DropExactness.cpp - Gives up exact results -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Replaces exact arithmetic with the plain operations that a person would
/// write, for `--for-reading`. It lets all float arithmetic be rearranged, and
/// removes the handling of NaNs from each operation and from the execution
/// modes.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/Readability/DropExactness.h"
#include "shaderopt/IR/Inexact.h"
#include "shaderopt/IR/Interface.h"
#include "shaderopt/IR/InterfaceAnalysis.h"
#include "shaderopt/IR/ShaderBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace shaderopt;

/// Gives the comparison the predicate that GLSL has an operator for, unless it
/// asks whether a value is a NaN.
static void relax(FCmpInst &Compare) {
  const CmpInst::Predicate Ordered = Compare.getOrderedPredicate();
  if (Ordered == CmpInst::FCMP_ORD || Ordered == CmpInst::FCMP_FALSE ||
      Compare.getOperand(0) == Compare.getOperand(1))
    return;
  Compare.setPredicate(Ordered == CmpInst::FCMP_ONE ? CmpInst::FCMP_UNE
                                                    : Ordered);
  Compare.setHasNoNaNs(true);
}

static Value *createPlain(CallInst &Call, ShaderBuilder &B) {
  const SmallVector<Value *, 3> Operands(Call.args());
  const auto Create = [&](OpCode Code) {
    return B.createOp(Code, Call.getType(), Operands);
  };
  switch (Call.getIntrinsicID()) {
  case Intrinsic::minimumnum:
    return Create(OpCode::FMin);
  case Intrinsic::maximumnum:
    return Create(OpCode::FMax);
  case Intrinsic::fptosi_sat:
  case Intrinsic::fptoui_sat:
    return B.CreateCast(Call.getIntrinsicID() == Intrinsic::fptosi_sat
                            ? Instruction::FPToSI
                            : Instruction::FPToUI,
                        Operands[0], Call.getType());
  case Intrinsic::fma:
    return B.createMath(Intrinsic::fmuladd, Operands);
  default:
    break;
  }
  switch (getOpCode(&Call)) {
  case OpCode::NClamp:
    return Create(OpCode::FClamp);
  case OpCode::LegacyMul:
    return B.CreateFMul(Operands[0], Operands[1]);
  case OpCode::LegacyMad:
    return B.createMath(Intrinsic::fmuladd, Operands);
  case OpCode::LegacyDot:
    return Create(OpCode::Dot);
  default:
    return nullptr;
  }
}

static void relax(Instruction &I, ShaderBuilder &B) {
  if (isa<FPMathOperator>(I))
    I.setHasAllowContract(true);
  if (auto *Compare = dyn_cast<FCmpInst>(&I))
    return relax(*Compare);
  auto *Call = dyn_cast<CallInst>(&I);
  if (!Call)
    return;
  const Instruction *Earlier = I.getPrevNode();
  B.SetInsertPoint(&I);
  Value *Plain = createPlain(*Call, B);
  if (!Plain)
    return;
  if (I.getPrevNode() != Earlier)
    I.getPrevNode()->copyMetadata(I);
  I.replaceAllUsesWith(Plain);
  I.eraseFromParent();
}

PreservedAnalyses DropExactnessPass::run(Module &M, ModuleAnalysisManager &AM) {
  Interface *IF = getInterface(M, AM);
  if (!IF)
    return PreservedAnalyses::all();
  IF->Promises.VisibleNaNs = IF->Promises.WideDenormals = false;
  IF->Modes.NaNWidths = IF->Modes.DenormalWidths = 0;
  IF->Modes.Denormals = Denormals::Any;
  for (Varying &Output : IF->Outputs)
    Output.Invariant = false;
  ShaderBuilder B(M);
  for (Function &F : M) {
    if (F.empty())
      continue;
    F.addFnAttr(InexactAttribute);
    for (Instruction &I : make_early_inc_range(instructions(F)))
      relax(I, B);
  }
  return PreservedAnalyses::none();
}
