//===- ExpandFunctions.cpp - Lacking functions ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Expands the bit, packing and float functions that the target's language
/// lacks. It finds them among the module's declarations, so a shader without
/// any costs no walk over its code.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/Features/ExpandFunctions.h"
#include "shaderopt/IR/BitExpansions.h"
#include "shaderopt/IR/ShaderBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Operator.h"

using namespace llvm;
using namespace shaderopt;

static bool isLacking(const Function &F, const Environment &Env) {
  const bool IsWord = F.getReturnType()->getScalarSizeInBits() == 32;
  switch (getOpCode(F)) {
  case OpCode::None:
    break;
  case OpCode::UMulHigh:
  case OpCode::SMulHigh:
    return !Env.has(IsWord ? Native::BitFunctions : Native::WideMulHigh);
  case OpCode::FindLSB:
  case OpCode::FindUMSB:
  case OpCode::FindSMSB:
  case OpCode::UBitExtract:
  case OpCode::SBitExtract:
  case OpCode::BitInsert:
    return !Env.has(Native::BitFunctions);
  case OpCode::PackUnorm4x8:
  case OpCode::PackSnorm4x8:
  case OpCode::UnpackUnorm4x8:
  case OpCode::UnpackSnorm4x8:
    return !Env.has(Native::BytePacking);
  case OpCode::PackUnorm2x16:
  case OpCode::PackSnorm2x16:
  case OpCode::PackHalf2x16:
  case OpCode::UnpackUnorm2x16:
  case OpCode::UnpackSnorm2x16:
  case OpCode::UnpackHalf2x16:
  case OpCode::Quantize:
    return !Env.has(Native::ShortPacking);
  case OpCode::DerivX:
  case OpCode::DerivY:
  case OpCode::Fwidth:
    return !Env.has(Feature::FineDerivatives);
  default:
    return false;
  }
  switch (F.getIntrinsicID()) {
  case Intrinsic::ctpop:
  case Intrinsic::bitreverse:
  case Intrinsic::ldexp:
    return IsWord && !Env.has(Native::BitFunctions);
  case Intrinsic::fma:
  case Intrinsic::fmuladd:
    return IsWord && !Env.has(Feature::Precise);
  default:
    return false;
  }
}

/// Multiplies by two powers of two, since one cannot span the whole range.
static Value *expandLdexp(ShaderBuilder &B, Value *X, Value *Exponent) {
  constexpr int Bias = 127, MantissaBits = 23;
  const auto Get = [&](int N) {
    return ConstantInt::getSigned(Exponent->getType(), N);
  };
  Exponent = B.createSClamp(Exponent, Get(2 * (1 - Bias)), Get(2 * Bias));
  Value *Half = B.CreateAShr(Exponent, 1);
  for (Value *Part : {Half, B.CreateSub(Exponent, Half)}) {
    Value *Bits = B.CreateShl(B.CreateAdd(Part, Get(Bias)), MantissaBits);
    X = B.CreateFMul(X, B.CreateBitCast(Bits, X->getType()));
  }
  return X;
}

static void expand(ShaderBuilder &B, CallInst &Call) {
  B.SetInsertPoint(&Call);
  if (isa<DerivXOp, DerivYOp, FwidthOp>(Call)) {
    Use &Which = Call.getArgOperandUse(DerivXOp::GranularityArg);
    if (cast<ConstantInt>(Which)->equalsInt(to_underlying(Granularity::Coarse)))
      Which = Constant::getNullValue(Which->getType());
    return;
  }
  const IRBuilderBase::FastMathFlagGuard Guard(B);
  if (isa<FPMathOperator>(Call))
    B.setFastMathFlags(Call.getFastMathFlags());
  Value *Result = expandBitOperation(B, Call);
  if (Call.getIntrinsicID() == Intrinsic::ldexp) {
    B.setPrecise(true);
    Result = expandLdexp(B, Call.getArgOperand(0), Call.getArgOperand(1));
  } else if (!Result) {
    // A writer spells this one with operators anyway.
    if (Call.getIntrinsicID() == Intrinsic::fmuladd && Call.hasAllowContract())
      return;
    Result =
        B.CreateFAdd(B.CreateFMul(Call.getArgOperand(0), Call.getArgOperand(1)),
                     Call.getArgOperand(2));
  }
  Call.replaceAllUsesWith(Result);
  Call.eraseFromParent();
}

/// Returns whether there was a call of a function that is lacking.
static bool expandCalls(Module &M, const Environment &Env) {
  SmallPtrSet<const Value *, 8> Lacking;
  for (const Function &F : M)
    if (!F.use_empty() && isLacking(F, Env))
      Lacking.insert(&F);
  if (Lacking.empty())
    return false;
  ShaderBuilder B(M);
  for (Function &F : M)
    for (Instruction &I : make_early_inc_range(instructions(F)))
      if (auto *Call = dyn_cast<CallInst>(&I);
          Call && Lacking.contains(Call->getCalledOperand()))
        expand(B, *Call);
  return true;
}

PreservedAnalyses ExpandFunctionsPass::run(Module &M, ModuleAnalysisManager &) {
  if (!expandCalls(M, Env))
    return PreservedAnalyses::all();
  // Some expansions call functions that are lacking too.
  expandCalls(M, Env);
  return PreservedAnalyses::none();
}
