//===- RecoverMultiplies.cpp - Recovers products from XMAD ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Recovers 32-bit multiplications from Maxwell's 16-bit `XMAD` sequences. It
/// matches the sequences that NVIDIA's compiler and Mesa's emit.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/Maxwell/RecoverMultiplies.h"
#include "Recovery.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace shaderopt;
using namespace shaderopt::maxwell;

/// A register may have been cast, or a bank read again, for each of its uses.
static bool isSame(Value *X, Value *Y) {
  X = stripBitCasts(X);
  Y = stripBitCasts(Y);
  auto *Load = dyn_cast<BufferLoadOp>(X);
  return X == Y ||
         (Load && Load->doesNotAccessMemory() && isa<Instruction>(Y) &&
          Load->isIdenticalTo(cast<Instruction>(Y)));
}

/// The addend of \p V, if that is an XMAD of \p X and \p Y in this mode.
static Value *matchXmad(Value *V, Value *X, Value *Y, unsigned Mode) {
  auto *Op = dyn_cast_or_null<MaxwellXmadOp>(V);
  if (!Op || Op->getMode() != Mode)
    return nullptr;
  bool Matches = (isSame(Op->getA(), X) && isSame(Op->getB(), Y)) ||
                 (Mode == 0 && isSame(Op->getA(), Y) && isSame(Op->getB(), X));
  return Matches ? Op->getC() : nullptr;
}

static bool isZero(Value *V) { return V && match(V, m_Zero()); }

static Value *recoverLow(ShaderBuilder &B, MaxwellXmadOp &Last) {
  Value *X = Last.getA(), *Y = Last.getB();
  bool IsShort = Last.getMode() == (HighA | ShiftProduct);
  if (!IsShort) {
    // The middle step has one cross product below the low half of Y.
    auto *Middle = dyn_cast<MaxwellXmadOp>(Y);
    if (Last.getMode() != (HighA | HighB | ShiftProduct | AddShiftedB) ||
        !Middle ||
        !isZero(matchXmad(Middle, X, Middle->getB(), HighB | MergeB)))
      return nullptr;
    Y = Middle->getB();
  }
  Value *Addend = matchXmad(Last.getC(), X, Y, 0);
  if (!Addend)
    return nullptr;
  return B.CreateAdd(B.CreateMul(X, IsShort ? B.CreateAnd(Y, UINT16_MAX) : Y),
                     Addend);
}

/// Recovers the product from `Carries + Top`, where \p Carries adds the cross
/// products and \p Top multiplies the high halves.
static Value *recoverHigh(ShaderBuilder &B, MaxwellAddShiftOp &Carries,
                          MaxwellXmadOp &Top) {
  bool Signed =
      Top.getMode() == (HighA | HighB | SignedA | SignedB | CorrectSigns);
  if (!Signed && Top.getMode() != (HighA | HighB))
    return nullptr;
  Value *X = Top.getA(), *Y = Top.getB();
  Value *Low =
      matchXmad(Carries.getA(), X, Y, HighA | HighC | Signed * SignedA);
  if (!isZero(matchXmad(Low, X, Y, 0)) ||
      !isZero(matchXmad(Carries.getB(), X, Y, HighB | Signed * SignedB)))
    return nullptr;
  Value *High = Signed ? static_cast<Value *>(B.createSMulHigh(X, Y))
                       : B.createUMulHigh(X, Y);
  return B.CreateAdd(High, Top.getC());
}

static void recover(ShaderBuilder &B, ShaderOp &Op, Leftovers &Dead) {
  if (auto *Xmad = dyn_cast<MaxwellXmadOp>(&Op)) {
    B.SetInsertPoint(Xmad);
    if (Value *Product = recoverLow(B, *Xmad))
      Dead.replace(Xmad, Product);
    return;
  }
  Value *Other;
  if (!Op.hasOneUse() ||
      !match(Op.user_back(), m_c_Add(m_Specific(&Op), m_Value(Other))) ||
      !isa<MaxwellXmadOp>(Other))
    return;
  B.SetInsertPoint(Op.user_back());
  if (Value *Product = recoverHigh(B, cast<MaxwellAddShiftOp>(Op),
                                   *cast<MaxwellXmadOp>(Other)))
    Dead.replace(Op.user_back(), Product);
}

static Value *getHalf(ShaderBuilder &B, Value *V, bool High, bool Signed) {
  if (!Signed)
    return High ? B.CreateLShr(V, 16) : B.CreateAnd(V, UINT16_MAX);
  return B.CreateAShr(High ? V : B.CreateShl(V, 16), 16);
}

/// What a negative \p Factor takes off the top product of a signed multiply,
/// where the cross product with \p Other was added as if it had no sign.
static Value *getSignCorrection(ShaderBuilder &B, Value *Factor, Value *Other) {
  Value *Negative = B.CreateIsNeg(Factor);
  Value *Crosses = B.CreateIsNotNull(B.CreateAnd(Other, UINT16_MAX));
  return B.CreateSelect(B.CreateAnd(Negative, Crosses), B.getInt32(1 << 16),
                        B.getIndex(0));
}

static Value *expandXmad(ShaderBuilder &B, MaxwellXmadOp &Op) {
  unsigned Mode = Op.getMode();
  Value *X = getHalf(B, Op.getA(), Mode & HighA, Mode & SignedA);
  Value *Y = getHalf(B, Op.getB(), Mode & HighB, Mode & SignedB);
  Value *Addend = Op.getC();
  switch (Mode & AddendMask) {
  case LowC:
  case HighC:
    Addend = getHalf(B, Addend, (Mode & AddendMask) == HighC, /*Signed=*/false);
    break;
  case CorrectSigns:
    Addend = B.CreateSub(Addend, getSignCorrection(B, X, Op.getB()));
    Addend = B.CreateSub(Addend, getSignCorrection(B, Y, Op.getA()));
    break;
  case AddShiftedB:
    Addend = B.CreateAdd(Addend, B.CreateShl(Op.getB(), 16));
    break;
  default:
    break;
  }
  Value *Product = B.CreateShl(B.CreateMul(X, Y), Mode & ShiftProduct ? 16 : 0);
  Value *Sum = B.CreateAdd(Product, Addend);
  if (!(Mode & MergeB))
    return Sum;
  Value *Low = B.CreateAnd(Sum, UINT16_MAX);
  return B.CreateOr(Low, B.CreateShl(Op.getB(), 16));
}

static Value *expandAddShift(ShaderBuilder &B, MaxwellAddShiftOp &Op) {
  Value *Sum = B.CreateAdd(Op.getA(), Op.getB());
  Value *Carry = B.CreateSelect(B.CreateICmpULT(Sum, Op.getA()),
                                B.getInt32(1 << 16), B.getIndex(0));
  return B.CreateOr(B.CreateLShr(Sum, 16), Carry);
}

PreservedAnalyses RecoverMultipliesPass::run(Module &M,
                                             ModuleAnalysisManager &) {
  SmallVector<ShaderOp *, 16> Ops =
      findOps(M, {OpCode::MaxwellXmad, OpCode::MaxwellAddShift});
  if (Ops.empty())
    return PreservedAnalyses::all();
  SmallVector<WeakVH, 16> Rest(Ops.begin(), Ops.end());
  ShaderBuilder B(M);
  Leftovers Dead;
  for (ShaderOp *Op : Ops) {
    recover(B, *Op, Dead);
    Dead.add(Op);
  }
  Dead.sweep();

  for (Value *V : Rest) {
    auto *Op = cast_or_null<ShaderOp>(V);
    if (!Op)
      continue;
    B.SetInsertPoint(Op);
    auto *Xmad = dyn_cast<MaxwellXmadOp>(Op);
    Value *New = Xmad ? expandXmad(B, *Xmad)
                      : expandAddShift(B, *cast<MaxwellAddShiftOp>(Op));
    // In unreachable code, an instruction may be its own operand.
    Dead.replace(Op, New == Op ? B.getIndex(0) : New);
  }
  Dead.sweep();
  return PreservedAnalyses::none();
}
