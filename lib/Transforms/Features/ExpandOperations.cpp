//===- ExpandOperations.cpp - Expands what is lacking ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Expands remainders and Direct3D 9's products where the target has no exact
/// form of them. The zero tests that those products need are shared within a
/// block.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/Features/ExpandOperations.h"
#include "shaderopt/IR/InterfaceAnalysis.h"
#include "shaderopt/IR/LegacyProducts.h"
#include "shaderopt/IR/Precision.h"
#include "shaderopt/IR/ShaderBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace shaderopt;

static void replace(Instruction &Old, Value *New) {
  Old.replaceAllUsesWith(New);
  Old.eraseFromParent();
}

static Value *expandRemainder(Instruction &I, const Environment &Env) {
  ShaderBuilder B(&I);
  Value *L = I.getOperand(0), *R = I.getOperand(1);
  // For a power of two, a mask takes a GPU half the instructions of a division.
  if (const auto *Divisor = dyn_cast<ConstantInt>(R);
      Divisor && Divisor->getValue().isPowerOf2() && !Divisor->isNegative() &&
      !Env.has(Native::SourceText)) {
    const APInt &N = Divisor->getValue();
    Value *Bias = B.CreateAnd(B.CreateAShr(L, N.getBitWidth() - 1), N - 1);
    return B.CreateSub(B.CreateAnd(B.CreateAdd(L, Bias), N - 1), Bias);
  }
  if (I.getOpcode() == Instruction::SRem)
    return B.CreateSub(L, B.CreateMul(B.CreateSDiv(L, R), R));
  B.setFastMathFlags(I.getFastMathFlags());
  Value *Quotient = B.createMath(Intrinsic::trunc, B.CreateFDiv(L, R));
  return B.CreateFSub(L, B.CreateFMul(Quotient, R));
}

static bool expandRemainders(Module &M, const Environment &Env) {
  SmallVector<Instruction *> Lacking;
  for (Function &F : M)
    for (Instruction &I : instructions(F))
      if ((I.getOpcode() == Instruction::SRem &&
           !Env.has(Native::SignedRemainder)) ||
          (I.getOpcode() == Instruction::FRem &&
           !Env.has(Native::FloatRemainder)))
        Lacking.push_back(&I);
  for (Instruction *I : Lacking)
    replace(*I, expandRemainder(*I, Env));
  return !Lacking.empty();
}

static bool expandProducts(Module &M, const Environment &Env,
                           BuilderCache *Cache) {
  const SmallVector<ShaderOp *, 16> Lacking =
      findOps(M, LegacyProducts, [&](const CallInst &Call) {
        Value *L = Call.getArgOperand(0), *R = Call.getArgOperand(1);
        return !Env.has(Native::LegacyProducts) || !Call.hasAllowContract() ||
               !needsZeroGuard(L, R) || !needsZeroGuard(R, L);
      });
  if (Lacking.empty())
    return false;
  ShaderBuilder B(M, Cache);
  // By block, factor and other factor. A test for zero has no factor.
  SmallDenseMap<std::tuple<BasicBlock *, Value *, Value *>, Value *, 32> Known;
  const auto Guard = [&](Value *Factor, Value *Other) {
    Value *Zero = Constant::getNullValue(Factor->getType());
    Value *&Test = Known[{B.GetInsertBlock(), nullptr, Other}];
    if (!Test)
      Test = B.CreateFCmpOEQ(Other, Zero);
    Value *IsZero = Test;
    Value *&Guarded = Known[{B.GetInsertBlock(), Factor, Other}];
    if (!Guarded)
      Guarded = B.CreateSelect(IsZero, Zero, Factor);
    return Guarded;
  };
  for (ShaderOp *Call : Lacking) {
    B.SetInsertPoint(Call);
    B.setFastMathFlags(Call->getFastMathFlags());
    Value *Product = expandLegacyProduct(
        B, Call->getCode(), SmallVector<Value *, 3>(Call->args()), Guard);
    if (isRelaxed(Call) && Product == Call->getPrevNode() &&
        !is_contained(Call->args(), Product))
      setRelaxed(*Call->getPrevNode());
    Call->replaceAllUsesWith(Product);
  }
  // No key of the map may be freed while the map is in use.
  for (ShaderOp *Call : Lacking)
    Call->eraseFromParent();
  return true;
}

static bool dropPrints(Module &M, const Environment &Env) {
  if (Env.isVulkan() && Env.has(Feature::Printf))
    return false;
  const SmallVector<ShaderOp *, 16> Prints = findOps(M, OpCode::Printf);
  for (ShaderOp *Print : Prints)
    Print->eraseFromParent();
  return !Prints.empty();
}

PreservedAnalyses ExpandOperationsPass::run(Module &M,
                                            ModuleAnalysisManager &AM) {
  const bool HadRemainders = expandRemainders(M, Env);
  const bool HadPrints = dropPrints(M, Env);
  return expandProducts(M, Env, getBuilderCache(M, AM)) || HadRemainders ||
                 HadPrints
             ? PreservedAnalyses::none()
             : PreservedAnalyses::all();
}
