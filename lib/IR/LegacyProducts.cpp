//===- LegacyProducts.cpp - Products of Direct3D 9 ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Expands legacy products, and guards only the factors that may be infinite or
/// NaN. The result is an ordinary product, which drivers can still fuse.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/IR/LegacyProducts.h"
#include "shaderopt/IR/ShaderBuilder.h"

using namespace llvm;
using namespace shaderopt;

/// Whether \p V is sure to be neither infinite nor NaN.
static bool isFinite(Value *V, unsigned Depth = 0) {
  constexpr unsigned MaxDepth = 3;
  auto *I = dyn_cast<Instruction>(V);
  if (!I)
    return isa<PoisonValue>(V) ||
           isConstantWith(V, [](auto &F) { return F.isFinite(); });
  if (Depth == MaxDepth)
    return false;
  auto Has = [&](unsigned N) { return isFinite(I->getOperand(N), Depth + 1); };
  switch (I->getOpcode()) {
  case Instruction::FNeg:
  case Instruction::ExtractElement:
    return Has(0);
  case Instruction::ShuffleVector:
  case Instruction::InsertElement:
    return Has(1) && Has(0);
  case Instruction::Select:
    return Has(1) && Has(2);
  default:
    return isa<NClampOp>(I) && Has(1) && Has(2);
  }
}

bool shaderopt::needsZeroGuard(Value *Factor, Value *Other) {
  // A denormal counts as zero, since it may be flushed.
  return Factor != Other && !isFinite(Factor) &&
         !isConstantWith(Other, [](auto &F) { return F.isNormal(); });
}

Value *shaderopt::expandLegacyProduct(ShaderBuilder &B, OpCode Code,
                                      ArrayRef<Value *> Operands,
                                      ZeroGuard Guard) {
  const auto Guarded = [&](Value *Factor, Value *Other) {
    return needsZeroGuard(Factor, Other) ? Guard(Factor, Other) : Factor;
  };
  Value *L = Guarded(Operands[0], Operands[1]);
  Value *R = Guarded(Operands[1], Operands[0]);
  if (Code == OpCode::LegacyMad)
    return B.createMath(Intrinsic::fmuladd, {L, R, Operands[2]});
  return Code == OpCode::LegacyDot ? B.createDot(L, R) : B.CreateFMul(L, R);
}
