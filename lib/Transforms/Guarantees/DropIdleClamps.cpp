//===- DropIdleClamps.cpp - Conversions in range --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Compares the bounds of each converted float with the integer's range.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/Guarantees/DropIdleClamps.h"
#include "shaderopt/IR/FloatRange.h"
#include "shaderopt/IR/InterfaceAnalysis.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Intrinsics.h"
#include "llvm/IR/Module.h"
#include <cmath>

using namespace llvm;
using namespace shaderopt;

static bool fits(FloatRange Range, unsigned Bits, bool IsSigned) {
  const double End = std::ldexp(1.0, int(IsSigned ? Bits - 1 : Bits));
  return Range.Low >= (IsSigned ? -End : 0) && Range.High < End;
}

PreservedAnalyses DropIdleClampsPass::run(Module &M,
                                          ModuleAnalysisManager &AM) {
  bool Changed = false;
  for (Function &F : M) {
    const bool IsSigned = F.getIntrinsicID() == Intrinsic::fptosi_sat;
    if (!IsSigned && F.getIntrinsicID() != Intrinsic::fptoui_sat)
      continue;
    const Interface *IF = getInterface(M, AM);
    if (!IF)
      break;
    for (User *U : make_early_inc_range(F.users())) {
      auto *Call = cast<CallInst>(U);
      Value *X = Call->getArgOperand(0);
      const std::optional<FloatRange> Range = getFloatRange(X, *IF);
      Type *T = Call->getType();
      if (!Range || !fits(*Range, T->getScalarSizeInBits(), IsSigned))
        continue;
      Call->replaceAllUsesWith(
          CastInst::Create(IsSigned ? Instruction::FPToSI : Instruction::FPToUI,
                           X, T, "", Call->getIterator()));
      Call->eraseFromParent();
      Changed = true;
    }
  }
  return Changed ? PreservedAnalyses::none() : PreservedAnalyses::all();
}
