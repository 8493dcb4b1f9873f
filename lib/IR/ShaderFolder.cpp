//===- ShaderFolder.cpp - Folds while IR is built -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Folds instructions as the builder creates them. These folds need no analysis
/// and create no instruction, so they cost less than building the instructions
/// that they save.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/IR/ShaderBuilder.h"
#include "shaderopt/IR/VectorLane.h"
#include "llvm/IR/ConstantFold.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace shaderopt;

/// A fold's result, unless that is poison or no target could print it.
static Value *keepIfPlain(Constant *C) {
  if (!C || isa<ConstantExpr, UndefValue>(C))
    return nullptr;
  return C->getType()->isVectorTy() && (C->containsUndefOrPoisonElement() ||
                                        C->containsConstantExpression())
             ? nullptr
             : C;
}

/// Whether \p V has a denormal component. Such an operand is not folded, since
/// the device may flush it to zero.
static bool hasDenormal(const Value *V) {
  if (const auto *F = dyn_cast<ConstantFP>(V))
    return F->getValue().isDenormal();
  const auto *Vector = dyn_cast<ConstantDataVector>(V);
  if (!Vector || !Vector->getElementType()->isFloatingPointTy())
    return false;
  return any_of(seq(Vector->getNumElements()), [&](unsigned I) {
    return Vector->getElementAsAPFloat(I).isDenormal();
  });
}

static Value *foldIntegerIdentity(Instruction::BinaryOps Op, Value *L,
                                  ConstantInt *R) {
  switch (Op) {
  case Instruction::Or:
    if (R->isMinusOne())
      return R;
    [[fallthrough]];
  case Instruction::Add:
  case Instruction::Sub:
  case Instruction::Shl:
  case Instruction::LShr:
  case Instruction::AShr:
    return R->isZero() ? L : nullptr;
  case Instruction::Xor: {
    Value *X;
    if (match(L, m_Xor(m_Value(X), m_Specific(R))))
      return X;
    return R->isZero() ? L : nullptr;
  }
  case Instruction::And:
    if (match(L, m_And(m_Value(), m_Specific(R))))
      return L;
    return R->isZero() ? R : R->isMinusOne() ? L : nullptr;
  case Instruction::Mul:
    return R->isZero() ? R : R->isOne() ? L : nullptr;
  case Instruction::UDiv:
  case Instruction::SDiv:
    return R->isOne() ? L : nullptr;
  default:
    return nullptr;
  }
}

Value *ShaderFolder::FoldBinOp(BinaryOps Op, Value *L, Value *R) const {
  if (isa<Constant>(L) && isa<Constant>(R)) {
    if (hasDenormal(L) || hasDenormal(R))
      return nullptr;
    Value *V = keepIfPlain(ConstantFoldBinaryInstruction(Op, cast<Constant>(L),
                                                         cast<Constant>(R)));
    return V && !hasDenormal(V) ? V : nullptr;
  }
  if (isa<Constant>(L) && Instruction::isCommutative(Op))
    std::swap(L, R);
  if (auto *Int = dyn_cast<ConstantInt>(R))
    return foldIntegerIdentity(Op, L, Int);
  return L == R && Instruction::isIdempotent(Op) ? L : nullptr;
}

Value *ShaderFolder::FoldExactBinOp(BinaryOps Op, Value *L, Value *R,
                                    bool) const {
  return FoldBinOp(Op, L, R);
}

Value *ShaderFolder::FoldNoWrapBinOp(BinaryOps Op, Value *L, Value *R, bool,
                                     bool) const {
  return FoldBinOp(Op, L, R);
}

Value *ShaderFolder::FoldBinOpFMF(BinaryOps Op, Value *L, Value *R,
                                  FastMathFlags FMF) const {
  if (Value *V = FoldBinOp(Op, L, R))
    return V;
  // A precise product by one still flushes a denormal.
  if (Op == Instruction::FMul && FMF.allowContract())
    return match(R, m_FPOne()) ? L : match(L, m_FPOne()) ? R : nullptr;
  return nullptr;
}

Value *ShaderFolder::FoldUnOpFMF(Instruction::UnaryOps Op, Value *V,
                                 FastMathFlags) const {
  if (auto *C = dyn_cast<Constant>(V))
    return keepIfPlain(ConstantFoldUnaryInstruction(Op, C));
  auto *Inner = dyn_cast<UnaryOperator>(V);
  return Inner ? Inner->getOperand(0) : nullptr;
}

Value *ShaderFolder::FoldCmp(CmpInst::Predicate P, Value *L, Value *R) const {
  if (!isa<Constant>(R))
    return nullptr;
  if (isa<Constant>(L))
    return hasDenormal(L) || hasDenormal(R)
               ? nullptr
               : keepIfPlain(ConstantFoldCompareInstruction(
                     P, cast<Constant>(L), cast<Constant>(R)));
  // Fold `ext(c) != 0` to `c`. This is common, since registers hold conditions
  // as integers.
  Value *Condition;
  if (P == CmpInst::ICMP_NE && match(R, m_Zero()) &&
      match(L, m_ZExtOrSExt(m_Value(Condition))) &&
      Condition->getType()->isIntOrIntVectorTy(1))
    return Condition;
  return nullptr;
}

Value *ShaderFolder::FoldGEP(Type *, Value *, ArrayRef<Value *>,
                             GEPNoWrapFlags) const {
  return nullptr;
}

Value *ShaderFolder::FoldSelect(Value *C, Value *T, Value *F) const {
  if (auto *Known = dyn_cast<ConstantInt>(C))
    return Known->isOne() ? T : F;
  if (T == F)
    return T;
  if (T->getType() == C->getType() && match(T, m_One()) && match(F, m_Zero()))
    return C;
  return nullptr;
}

Value *ShaderFolder::FoldExtractValue(Value *Aggregate,
                                      ArrayRef<unsigned> Indices) const {
  VectorLane Lane = {Aggregate, Indices[0]};
  traceLane(Lane);
  if (auto *C = dyn_cast<Constant>(Lane.first))
    return ConstantFoldExtractValueInstruction(C, Indices);
  auto *Insert = dyn_cast<InsertValueInst>(Lane.first);
  return Insert && Insert->getIndices() == Indices
             ? Insert->getInsertedValueOperand()
             : nullptr;
}

Value *ShaderFolder::FoldInsertValue(Value *Aggregate, Value *V,
                                     ArrayRef<unsigned> Indices) const {
  if (isa<Constant>(Aggregate) && isa<Constant>(V))
    return ConstantFoldInsertValueInstruction(cast<Constant>(Aggregate),
                                              cast<Constant>(V), Indices);
  return nullptr;
}

bool shaderopt::traceLane(VectorLane &Lane) {
  constexpr unsigned MaxSteps = 8;
  auto &[Vector, Index] = Lane;
  for (unsigned Step = 0; Step != MaxSteps; ++Step) {
    Value *Rest;
    uint64_t Place;
    if (auto *Shuffle = dyn_cast<ShuffleVectorInst>(Vector)) {
      const int Source = Shuffle->getMaskValue(Index);
      if (Source < 0)
        return true;
      const unsigned Width = getWidth(Shuffle->getOperand(0)->getType());
      Lane = {Shuffle->getOperand(Source / Width), Source % Width};
    } else if (match(Vector, m_InsertElt(m_Value(Rest), m_Value(),
                                         m_ConstantInt(Place))) &&
               Place != Index) {
      Vector = Rest;
    } else if (auto *Insert = dyn_cast<InsertValueInst>(Vector);
               Insert && Insert->getIndices()[0] != Index) {
      Vector = Insert->getAggregateOperand();
    } else {
      return true;
    }
  }
  return false;
}

Value *ShaderFolder::FoldExtractElement(Value *Vector, Value *Index) const {
  uint64_t Wanted;
  if (!match(Index, m_ConstantInt(Wanted)) ||
      Wanted >= getWidth(Vector->getType()))
    return nullptr;
  VectorLane Lane = {Vector, Wanted};
  traceLane(Lane);
  if (auto *C = dyn_cast<Constant>(Lane.first))
    return C->getAggregateElement(Lane.second);
  Value *Inserted;
  return match(Lane.first, m_InsertElt(m_Value(), m_Value(Inserted),
                                       m_SpecificInt(Lane.second)))
             ? Inserted
             : nullptr;
}

Value *ShaderFolder::FoldInsertElement(Value *Vector, Value *V,
                                       Value *Index) const {
  auto *Lane = dyn_cast<ConstantInt>(Index);
  if (!Lane || Lane->uge(getWidth(Vector->getType())))
    return nullptr;
  if (isa<Constant>(Vector) && isa<Constant>(V))
    return ConstantFoldInsertElementInstruction(cast<Constant>(Vector),
                                                cast<Constant>(V), Lane);
  return match(V, m_ExtractElt(m_Specific(Vector), m_Specific(Lane))) ? Vector
                                                                      : nullptr;
}

Value *ShaderFolder::FoldShuffleVector(Value *A, Value *B,
                                       ArrayRef<int> Mask) const {
  if (isa<Constant>(A) && isa<Constant>(B))
    return ConstantFoldShuffleVectorInstruction(cast<Constant>(A),
                                                cast<Constant>(B), Mask);
  return equal(Mask, seq<int>(int(getWidth(A->getType())))) ? A : nullptr;
}

Value *ShaderFolder::FoldCast(Instruction::CastOps Op, Value *V,
                              Type *To) const {
  if (auto *C = dyn_cast<Constant>(V))
    return Op == Instruction::FPExt && hasDenormal(C)
               ? nullptr
               : keepIfPlain(ConstantFoldCastInstruction(Op, C, To));
  auto *Inner = dyn_cast<CastInst>(V);
  if (!Inner || Inner->getSrcTy() != To)
    return nullptr;
  const bool Undone =
      (Op == Instruction::BitCast && isa<BitCastInst>(Inner)) ||
      (Op == Instruction::Trunc && isa<ZExtInst, SExtInst>(Inner)) ||
      (Op == Instruction::FPTrunc && isa<FPExtInst>(Inner));
  return Undone ? Inner->getOperand(0) : nullptr;
}

Value *ShaderFolder::FoldBinaryIntrinsic(Intrinsic::ID, Value *, Value *,
                                         Type *, Instruction *) const {
  return nullptr;
}

Value *ShaderFolder::CreatePointerCast(Constant *C, Type *To) const {
  return ConstantExpr::getPointerCast(C, To);
}

Value *ShaderFolder::CreatePointerBitCastOrAddrSpaceCast(Constant *C,
                                                         Type *To) const {
  return ConstantExpr::getPointerBitCastOrAddrSpaceCast(C, To);
}
