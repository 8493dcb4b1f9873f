//===- Peephole.cpp - Rewrites of single instructions ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Simplifies single instructions. Besides folding constants, the rewrites undo
/// what typeless registers leave behind: conditions that are kept as masks, and
/// floats that are kept as bits.
///
//===----------------------------------------------------------------------===//

#include "Peephole.h"
#include "shaderopt/IR/ValueFacts.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace shaderopt;

/// If \p V is all ones where a condition holds and zero elsewhere, returns that
/// condition.
static Value *matchMask(Value *V) {
  auto *Extend = dyn_cast<SExtInst>(V);
  return Extend && Extend->getSrcTy()->isIntOrIntVectorTy(1)
             ? Extend->getOperand(0)
             : nullptr;
}

static Value *createNot(ShaderBuilder &B, Value *Condition) {
  if (auto *Compare = dyn_cast<ICmpInst>(Condition))
    return B.CreateICmp(Compare->getInversePredicate(), Compare->getOperand(0),
                        Compare->getOperand(1));
  return B.CreateNot(Condition);
}

/// Whether the instruction \p V, such as a mask or a minimum, limits its own
/// result to \p Limit or less.
static bool isAtMost(Value *V, uint64_t Limit) {
  return V->getType()->isIntegerTy(32) &&
         (match(V, m_And(m_Value(), m_ConstantInt())) ||
          match(V, m_UMin(m_Value(), m_ConstantInt())) ||
          match(V, m_URem(m_Value(), m_ConstantInt())) ||
          match(V, m_LShr(m_Value(), m_ConstantInt()))) &&
         getUpperBound(V) <= Limit;
}

static Value *simplifyLogic(BinaryOperator &I, ShaderBuilder &B) {
  Value *L = I.getOperand(0), *R = I.getOperand(1);
  Value *LeftMask = matchMask(L), *RightMask = matchMask(R);
  if (LeftMask && RightMask)
    return B.CreateSExt(B.CreateBinOp(I.getOpcode(), LeftMask, RightMask),
                        I.getType());
  if (I.getOpcode() == Instruction::Xor && match(R, m_AllOnes())) {
    if (LeftMask)
      return B.CreateSExt(createNot(B, LeftMask), I.getType());
    return isa<ICmpInst>(L) && L->hasOneUse() ? createNot(B, L) : nullptr;
  }
  if (I.getOpcode() != Instruction::And)
    return nullptr;
  if (LeftMask || RightMask)
    return B.CreateSelect(LeftMask ? LeftMask : RightMask, LeftMask ? R : L,
                          Constant::getNullValue(I.getType()));
  Value *X;
  uint64_t Mask, Inner;
  if (match(R, m_ConstantInt(Mask)) && isMask_64(Mask) && isAtMost(L, Mask))
    return L;
  if (match(R, m_ConstantInt(Mask)) &&
      match(L, m_And(m_Value(X), m_ConstantInt(Inner))))
    return B.CreateAnd(X, Mask & Inner);
  return nullptr;
}

static Value *simplifyShift(BinaryOperator &I, ShaderBuilder &B) {
  auto *Inner = dyn_cast<BinaryOperator>(I.getOperand(0));
  const unsigned Bits = I.getType()->getScalarSizeInBits();
  const APInt *Count, *C;
  if (!Inner || !match(I.getOperand(1), m_APInt(Count)) || Count->uge(Bits) ||
      !match(Inner->getOperand(1), m_APInt(C)))
    return nullptr;
  Value *X = Inner->getOperand(0);
  if (Inner->getOpcode() == I.getOpcode() && C->ult(Bits - *Count))
    return B.CreateBinOp(I.getOpcode(), X,
                         ConstantInt::get(I.getType(), *C + *Count));
  // The mask is redundant if it clears only bits that the shift drops.
  if (Inner->getOpcode() == Instruction::And &&
      I.getOpcode() != Instruction::Shl &&
      C->countl_one() >= Bits - Count->getZExtValue())
    return B.CreateBinOp(I.getOpcode(), X, I.getOperand(1));
  return nullptr;
}

static Value *simplifyBinary(BinaryOperator &I, ShaderBuilder &B) {
  if (I.isCommutative() && isa<Constant>(I.getOperand(0)) &&
      !isa<Constant>(I.getOperand(1)))
    I.swapOperands();
  Value *L = I.getOperand(0), *R = I.getOperand(1), *X;
  const bool Float = isa<FPMathOperator>(I);
  if (Value *V = ShaderFolder().FoldBinOpFMF(
          I.getOpcode(), L, R, Float ? I.getFastMathFlags() : FastMathFlags()))
    return V;
  Constant *C;
  switch (I.getOpcode()) {
  case Instruction::FAdd:
    if (match(&I, m_c_FAdd(m_Value(L), m_FNeg(m_Value(X)))))
      return B.CreateFSubFMF(L, X, &I);
    return nullptr;
  case Instruction::FSub:
    return isa<UnaryOperator>(R) && match(R, m_FNeg(m_Value(X)))
               ? B.CreateFAddFMF(L, X, &I)
               : nullptr;
  case Instruction::Add:
    if (isa<ConstantInt>(R) &&
        match(L, m_OneUse(m_Add(m_Value(X), m_ImmConstant(C)))))
      return B.CreateAdd(X, B.CreateAdd(C, R));
    if (match(&I, m_c_Add(m_Value(L), m_Neg(m_Value(X)))))
      return B.CreateSub(L, X);
    // This is how fxc writes a remainder.
    if (match(&I, m_c_Add(m_Value(L),
                          m_OneUse(m_c_Mul(m_Neg(m_Value(X)), m_Value(R))))))
      return B.CreateSub(L, B.CreateMul(X, R));
    return nullptr;
  case Instruction::Shl:
  case Instruction::LShr:
  case Instruction::AShr:
    return simplifyShift(I, B);
  case Instruction::And:
  case Instruction::Or:
  case Instruction::Xor:
    return simplifyLogic(I, B);
  default:
    return nullptr;
  }
}

static Value *simplifyCompare(CmpInst &I, ShaderBuilder &B) {
  Value *L = I.getOperand(0), *R = I.getOperand(1), *Condition;
  if (Value *V = ShaderFolder().FoldCmp(I.getPredicate(), L, R))
    return V;
  if (!isa<ICmpInst>(I) || !I.isEquality() || !match(R, m_Zero()))
    return nullptr;
  const bool IsNonZero = I.getPredicate() == CmpInst::ICMP_NE;
  if (match(L, m_ZExtOrSExt(m_Value(Condition))) ||
      match(L, m_Select(m_Value(Condition), m_CheckedInt([](const APInt &N) {
                          return !N.isZero();
                        }),
                        m_Zero())))
    if (Condition->getType() == I.getType())
      return IsNonZero ? Condition : createNot(B, Condition);
  return nullptr;
}

/// Unpacking a half to a float and truncating it again is a bit cast.
static Value *simplifyNarrowing(FPTruncInst &I, ShaderBuilder &B) {
  auto *Extract = dyn_cast<ExtractElementInst>(I.getOperand(0));
  auto *Unpack = Extract
                     ? dyn_cast<UnpackHalf2x16Op>(Extract->getVectorOperand())
                     : nullptr;
  if (!Unpack || !I.getType()->isHalfTy())
    return nullptr;
  return B.CreateExtractElement(
      B.CreateBitCast(Unpack->getX(), withWidth(I.getType(), 2)),
      Extract->getIndexOperand());
}

/// Extending two halves to floats and packing them is a bit cast too.
static Value *simplifyPack(PackHalf2x16Op &Pack, ShaderBuilder &B) {
  std::array<Value *, 2> Halves = {};
  for (auto [Lane, Half] : enumerate(Halves)) {
    Value *Float =
        ShaderFolder().FoldExtractElement(Pack.getX(), B.getIndex(Lane));
    if (Float && Lane == 1 && match(Float, m_PosZeroFP()))
      Half = ConstantFP::getZero(B.getHalfTy());
    else if (!Float || !match(Float, m_FPExt(m_Value(Half))) ||
             !Half->getType()->isHalfTy())
      return nullptr;
  }
  return B.CreateBitCast(B.createVector(Halves), Pack.getType());
}

static Value *simplifyCast(CastInst &I, ShaderBuilder &B) {
  Value *V = I.getOperand(0);
  Type *T = I.getType();
  if (Value *Folded = ShaderFolder().FoldCast(I.getOpcode(), V, T))
    return Folded;
  if (auto *Narrowing = dyn_cast<FPTruncInst>(&I))
    return simplifyNarrowing(*Narrowing, B);
  // A select between the bits of two floats becomes a select between the
  // floats.
  auto *Select = dyn_cast<SelectInst>(V);
  auto IsFree = [T](Value *Arm) {
    return isa<ConstantData>(Arm) ||
           (isa<BitCastInst>(Arm) && cast<BitCastInst>(Arm)->getSrcTy() == T);
  };
  if (!isa<BitCastInst>(I) || !Select ||
      getWidth(T) != getWidth(V->getType()) || !isValueType(T))
    return nullptr;
  const unsigned Free =
      IsFree(Select->getTrueValue()) + IsFree(Select->getFalseValue());
  if (Free < (Select->hasOneUse() ? 1 : 2))
    return nullptr;
  Value *True = B.CreateBitCast(Select->getTrueValue(), T);
  Value *False = B.CreateBitCast(Select->getFalseValue(), T);
  return B.CreateSelect(Select->getCondition(), True, False);
}

static Value *simplifySelect(SelectInst &I, ShaderBuilder &B) {
  Value *Condition;
  if (match(I.getCondition(), m_Not(m_Value(Condition)))) {
    I.setCondition(Condition);
    I.swapValues();
  }
  return ShaderFolder().FoldSelect(I.getCondition(), I.getTrueValue(),
                                   I.getFalseValue());
}

VectorLane LaneSources::find(VectorLane Lane) {
  SmallVector<VectorLane, 2> Passed;
  while (!traceLane(Lane)) {
    if (const auto Found = Known.find(Lane); Found != Known.end()) {
      Lane = Found->second;
      break;
    }
    Passed.push_back(Lane);
  }
  for (const VectorLane &Stop : Passed)
    Known[Stop] = Lane;
  return Lane;
}

static Value *simplifyExtract(ExtractElementInst &I, ShaderBuilder &B,
                              LaneSources &Lanes) {
  Value *Vector = I.getVectorOperand();
  uint64_t Index;
  if (!match(I.getIndexOperand(), m_ConstantInt(Index)) ||
      Index >= getWidth(Vector->getType()))
    return nullptr;
  const auto [Source, Lane] = Lanes.find({Vector, Index});
  return Source == Vector
             ? ShaderFolder().FoldExtractElement(Vector, I.getIndexOperand())
             : B.createComponent(Source, Lane);
}

static Value *simplifyExtract(ExtractValueInst &I, ShaderBuilder &B,
                              LaneSources &Lanes) {
  Value *Aggregate = I.getAggregateOperand();
  Value *Source = Lanes.find({Aggregate, I.getIndices()[0]}).first;
  return Source == Aggregate
             ? ShaderFolder().FoldExtractValue(Aggregate, I.getIndices())
             : B.CreateExtractValue(Source, I.getIndices());
}

/// Takes a swizzle's lanes straight from the one or two vectors that made them.
static Value *simplifyShuffle(ShuffleVectorInst &I, ShaderBuilder &B,
                              LaneSources &Lanes) {
  ArrayRef<int> Mask = I.getShuffleMask();
  if (Value *V = ShaderFolder().FoldShuffleVector(I.getOperand(0),
                                                  I.getOperand(1), Mask))
    return V;
  if (!isa<ShuffleVectorInst, InsertElementInst>(I.getOperand(0)) ||
      is_contained(Mask, PoisonMaskElem))
    return nullptr;
  SmallVector<Value *, 2> Sources;
  SmallVector<int, 4> Composed;
  for (unsigned Index : seq(Mask.size())) {
    const auto [Source, Lane] = Lanes.find({&I, Index});
    if (!is_contained(Sources, Source))
      Sources.push_back(Source);
    if (Source == I.getOperand(0) || Sources.size() > 2 ||
        Source->getType() != Sources[0]->getType())
      return nullptr;
    Composed.push_back(
        int(Source == Sources[0] ? Lane : getWidth(Source->getType()) + Lane));
  }
  if (Sources.size() == 1)
    return B.CreateShuffleVector(Sources[0], Composed);
  return B.CreateShuffleVector(Sources[0], Sources[1], Composed);
}

/// Rebuilds a chain of insertions that overwrites some of its own values, or
/// all of the vector that it starts from. Those values may then be dead.
static Value *simplifyInsert(InsertElementInst &Last, ShaderBuilder &B) {
  if (Value *V = ShaderFolder().FoldInsertElement(
          Last.getOperand(0), Last.getOperand(1), Last.getOperand(2)))
    return V;
  if (Last.hasOneUse() && isa<InsertElementInst>(Last.user_back()))
    return nullptr;
  SmallVector<Value *, 4> Parts(getWidth(Last.getType()));
  bool Overwrites = false;
  Value *Base = &Last, *Rest, *Part;
  uint64_t Lane;
  for (; match(Base, m_InsertElt(m_Value(Rest), m_Value(Part),
                                 m_ConstantInt(Lane))) &&
         Lane < Parts.size() && (Base == &Last || Base->hasOneUse());
       Base = Rest) {
    if (Parts[Lane])
      Overwrites = true;
    else
      Parts[Lane] = Part;
  }
  if (!is_contained(Parts, nullptr) && (Overwrites || !isa<Constant>(Base)))
    return B.createVector(Parts);
  if (!Overwrites)
    return nullptr;
  for (const auto [Index, Kept] : enumerate(Parts))
    if (Kept)
      Base = B.CreateInsertElement(Base, Kept, B.getIndex(Index));
  return Base;
}

/// Whether \p V is a number, or a vector of them, with no denormal, which a
/// device may flush.
static bool isFoldable(Value *V) {
  auto *Known = dyn_cast<Constant>(V);
  return Known && all_of(seq(getWidth(V->getType())), [&](unsigned Lane) {
           Constant *Part = V->getType()->isVectorTy()
                                ? Known->getAggregateElement(Lane)
                                : Known;
           const auto *Float = dyn_cast_or_null<ConstantFP>(Part);
           return Float ? !Float->getValue().isDenormal()
                        : isa_and_nonnull<ConstantInt>(Part);
         });
}

/// Only exact functions fold: a device's sine need not be the host's.
static Value *foldIntrinsic(CallInst &Call, Function &Callee) {
  switch (Callee.getIntrinsicID()) {
  case Intrinsic::umin: {
    uint64_t Limit;
    if (match(Call.getArgOperand(1), m_ConstantInt(Limit)) &&
        isAtMost(Call.getArgOperand(0), Limit))
      return Call.getArgOperand(0);
    break;
  }
  case Intrinsic::umax:
  case Intrinsic::smin:
  case Intrinsic::smax:
  case Intrinsic::fabs:
  case Intrinsic::floor:
  case Intrinsic::ceil:
  case Intrinsic::trunc:
  case Intrinsic::roundeven:
  case Intrinsic::minimumnum:
  case Intrinsic::maximumnum:
  case Intrinsic::fptosi_sat:
  case Intrinsic::fptoui_sat:
  case Intrinsic::ctpop:
  case Intrinsic::bitreverse:
    break;
  default:
    return nullptr;
  }
  SmallVector<Constant *, 2> Known;
  for (Value *Argument : Call.args()) {
    if (!isFoldable(Argument))
      return nullptr;
    Known.push_back(cast<Constant>(Argument));
  }
  return ConstantFoldCall(&Call, &Callee, Known);
}

static Value *formClamp(CallInst &Min, ShaderBuilder &B) {
  auto *Max = dyn_cast<IntrinsicInst>(Min.getArgOperand(0));
  const APFloat *Low, *High;
  if (!Max || Max->getIntrinsicID() != Intrinsic::maximumnum ||
      !Max->hasOneUse() || !isValueType(Min.getType()) ||
      !match(Max->getArgOperand(1), m_APFloat(Low)) ||
      !match(Min.getArgOperand(1), m_APFloat(High)) || !(*Low < *High))
    return nullptr;
  auto *Clamp = cast<Instruction>(B.createNClamp(
      Max->getArgOperand(0), Max->getArgOperand(1), Min.getArgOperand(1)));
  Clamp->copyFastMathFlags(&Min);
  return Clamp;
}

static Value *simplifyCall(CallInst &Call, ShaderBuilder &B) {
  Function *Callee = Call.getCalledFunction();
  if (!Callee || !Call.arg_size())
    return nullptr;
  Value *First = Call.getArgOperand(0), *X;
  switch (Callee->getIntrinsicID()) {
  case Intrinsic::not_intrinsic:
    break;
  case Intrinsic::fmuladd:
    // Unless it is fused, the product by one is exact.
    if (match(Call.getArgOperand(1), m_FPOne()))
      return B.CreateFAddFMF(First, Call.getArgOperand(2), &Call);
    return nullptr;
  case Intrinsic::minimumnum:
    if (Value *Clamp = formClamp(Call, B))
      return Clamp;
    return foldIntrinsic(Call, *Callee);
  case Intrinsic::fabs:
    if (match(First, m_FAbs(m_Value())))
      return First;
    if (match(First, m_FNeg(m_Value(X))) && isa<UnaryOperator>(First))
      Call.setArgOperand(0, X);
    [[fallthrough]];
  default:
    return foldIntrinsic(Call, *Callee);
  }

  if (isa<InsertElementInst>(First) && Call.getType()->isIntegerTy() &&
      isa<PackHalf2x16Op>(Call))
    return simplifyPack(cast<PackHalf2x16Op>(Call), B);
  const APFloat *Low, *High;
  if (!isFoldable(First) || !isa<NClampOp>(Call) ||
      !match(Call.getArgOperand(1), m_APFloat(Low)) ||
      !match(Call.getArgOperand(2), m_APFloat(High)))
    return nullptr;
  SmallVector<Value *, 4> Clamped;
  for (const unsigned Lane : seq(getWidth(First->getType()))) {
    const auto *Part = cast<ConstantFP>(B.createComponent(First, Lane));
    Clamped.push_back(
        ConstantFP::get(Part->getType(),
                        minimumnum(maximumnum(Part->getValue(), *Low), *High)));
  }
  return B.createVector(Clamped);
}

Value *shaderopt::simplifyLocally(Instruction &I, ShaderBuilder &B,
                                  LaneSources &Lanes) {
  B.SetInsertPoint(I.getParent(), I.getIterator());
  if (auto *Binary = dyn_cast<BinaryOperator>(&I))
    return simplifyBinary(*Binary, B);
  if (auto *Cast = dyn_cast<CastInst>(&I))
    return simplifyCast(*Cast, B);
  switch (I.getOpcode()) {
  case Instruction::Call:
    return simplifyCall(cast<CallInst>(I), B);
  case Instruction::FNeg:
    return ShaderFolder().FoldUnOpFMF(Instruction::FNeg, I.getOperand(0), {});
  case Instruction::ICmp:
  case Instruction::FCmp:
    return simplifyCompare(cast<CmpInst>(I), B);
  case Instruction::Select:
    return simplifySelect(cast<SelectInst>(I), B);
  case Instruction::ExtractElement:
    return simplifyExtract(cast<ExtractElementInst>(I), B, Lanes);
  case Instruction::InsertElement:
    return simplifyInsert(cast<InsertElementInst>(I), B);
  case Instruction::ShuffleVector:
    return simplifyShuffle(cast<ShuffleVectorInst>(I), B, Lanes);
  case Instruction::ExtractValue:
    return simplifyExtract(cast<ExtractValueInst>(I), B, Lanes);
  case Instruction::Freeze:
    return isa<ConstantInt, ConstantFP>(I.getOperand(0)) ? I.getOperand(0)
                                                         : nullptr;
  case Instruction::Br: {
    auto &Branch = cast<BranchInst>(I);
    Value *Condition;
    if (Branch.isConditional() &&
        match(Branch.getCondition(), m_Not(m_Value(Condition)))) {
      Branch.setCondition(Condition);
      Branch.swapSuccessors();
    }
    return nullptr;
  }
  default:
    return nullptr;
  }
}
