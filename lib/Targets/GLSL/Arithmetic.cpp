//===- Arithmetic.cpp - Writes LLVM's instructions ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Writes LLVM's operators, comparisons, conversions and intrinsics as GLSL
/// expressions.
///
//===----------------------------------------------------------------------===//

#include "FunctionWriter.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::glsl;
using glsl::Expr;
using Op = glsl::Operator;

/// The type to which both operands are converted, for an operation that ignores
/// the sign.
ScalarType FunctionWriter::getCommonType(const ValueInfo &Info, const Value *L,
                                         const Value *R) {
  const ScalarType Chosen = getExprType(L->getType(), Info.Signed).Scalar;
  if (isFloat(Chosen) || (isa<Constant>(L) && isa<Constant>(R)))
    return Chosen;
  const ScalarType OfL = get(isa<Constant>(L) ? R : L)->Type.Scalar;
  const ScalarType OfR = get(isa<Constant>(R) ? L : R)->Type.Scalar;
  return OfL == OfR ? OfL : Chosen;
}

const Expr *FunctionWriter::buildLogical(const Instruction &I) {
  const Expr *L = get(I.getOperand(0));
  const Expr *R = get(I.getOperand(1));
  switch (I.getOpcode()) {
  case Instruction::And:
    return B.both(L, R);
  case Instruction::Or:
    return B.either(L, R);
  case Instruction::Xor:
    return B.unsplat(R)->isLiteral(1) ? B.negate(L)
                                      : B.binary(Op::NotEqual, L, R);
  default:
    return refuse(&I, Twine(I.getOpcodeName()) + " of i1 is not legal");
  }
}

static Op getOperator(unsigned Opcode) {
  switch (Opcode) {
  case Instruction::Add:
  case Instruction::FAdd:
    return Op::Add;
  case Instruction::Sub:
  case Instruction::FSub:
    return Op::Sub;
  case Instruction::Mul:
  case Instruction::FMul:
    return Op::Mul;
  case Instruction::And:
    return Op::And;
  case Instruction::Or:
    return Op::Or;
  case Instruction::Xor:
    return Op::Xor;
  case Instruction::URem:
    return Op::Rem;
  default:
    return Op::Div;
  }
}

bool FunctionWriter::isOpaque(const ValueInfo &Info) const {
  // Other stages have invariant outputs in place of `precise`.
  const auto *I = dyn_cast<BinaryOperator>(Info.V);
  return !C.Env.has(Feature::Precise) && C.Stage == Stage::Compute && I &&
         I->getType()->getScalarType()->isFloatTy() &&
         isPreciseArithmetic(*I, Info.Code);
}

const Expr *FunctionWriter::buildBinary(const ValueInfo &Info) {
  using namespace PatternMatch;
  const auto &I = *cast<BinaryOperator>(Info.V);
  if (I.getType()->isIntOrIntVectorTy(1))
    return buildLogical(I);
  const Value *L = I.getOperand(0), *R = I.getOperand(1);
  const unsigned Opcode = I.getOpcode();
  if (I.isShift()) {
    const Expr *Shifted = Opcode == Instruction::Shl
                              ? get(L, getCommonType(Info, L, L))
                              : getInteger(L, Opcode == Instruction::AShr);
    return B.binary(Opcode == Instruction::Shl ? Op::Shl : Op::Shr, Shifted,
                    get(R));
  }
  const ScalarType Type =
      I.isIntDivRem()
          ? getExprType(I.getType(), Opcode == Instruction::SDiv).Scalar
          : getCommonType(Info, L, R);
  if (match(&I, m_Neg(m_Value())))
    return B.unary(Op::Negate, get(R, Type));
  if (Opcode == Instruction::Xor && match(R, m_AllOnes()))
    return B.unary(Op::Complement, get(L, Type));
  const Expr *First = get(L, Type);
  const Expr *Second = get(R, Type);
  // A compiler would fold `x * 0.0` or `x - x`, and lose a NaN.
  if (isOpaque(Info) && First->isConstant())
    First = C.callHelper(Helper::Opaque, First);
  else if (isOpaque(Info) && (L == R || Second->isConstant()))
    Second = C.callHelper(Helper::Opaque, Second);
  if (Opcode == Instruction::SRem || Opcode == Instruction::FRem)
    return refuse(&I, Twine(I.getOpcodeName()) + " is not legal");
  return B.binary(getOperator(Opcode), First, Second);
}

/// The operator for the predicate \p P, ignoring signedness and NaNs.
static Op getComparison(CmpInst::Predicate P) {
  switch (P) {
  case CmpInst::ICMP_ULT:
  case CmpInst::FCMP_OLT:
    return Op::Less;
  case CmpInst::ICMP_ULE:
  case CmpInst::FCMP_OLE:
    return Op::LessEqual;
  case CmpInst::ICMP_UGT:
  case CmpInst::FCMP_OGT:
    return Op::Greater;
  case CmpInst::ICMP_UGE:
  case CmpInst::FCMP_OGE:
    return Op::GreaterEqual;
  case CmpInst::ICMP_EQ:
  case CmpInst::FCMP_OEQ:
    return Op::Equal;
  default:
    return Op::NotEqual;
  }
}

const Expr *FunctionWriter::buildIntegerCompare(const ICmpInst &Compare) {
  const Value *L = Compare.getOperand(0), *R = Compare.getOperand(1);
  if (Compare.isRelational() && L->getType()->isIntOrIntVectorTy(1))
    return refuse(&Compare, "an ordering of i1 is not legal");
  const ScalarType Type =
      Compare.isRelational()
          ? getExprType(L->getType(), Compare.isSigned()).Scalar
          : get(isa<Constant>(L) ? R : L)->Type.Scalar;
  const Expr *First = get(L, Type);
  return B.binary(getComparison(Compare.getUnsignedPredicate()), First,
                  get(R, Type));
}

static bool mayBeNaN(const Value *V) {
  return !isa<UIToFPInst, SIToFPInst>(V) &&
         !PatternMatch::match(V, PatternMatch::m_NonNaN());
}

/// The helper for an ordered relation other than equality.
static std::optional<Helper> getRelationHelper(CmpInst::Predicate P) {
  switch (P) {
  case CmpInst::FCMP_OLT:
    return Helper::IsLess;
  case CmpInst::FCMP_OLE:
    return Helper::IsLessEqual;
  case CmpInst::FCMP_OGT:
    return Helper::IsGreater;
  case CmpInst::FCMP_OGE:
    return Helper::IsGreaterEqual;
  default:
    return std::nullopt;
  }
}

const Expr *FunctionWriter::buildFloatCompare(const FCmpInst &Compare) {
  const Expr *L = get(Compare.getOperand(0));
  const Expr *R = get(Compare.getOperand(1));
  const ExprType Result = L->Type.with(ScalarType::Bool);
  CmpInst::Predicate P = Compare.getPredicate();
  if (L->isConstant() && !R->isConstant() &&
      getRelationHelper(CmpInst::getOrderedPredicate(P))) {
    std::swap(L, R);
    P = CmpInst::getSwappedPredicate(P);
  }
  const bool IsUnordered = P >= CmpInst::FCMP_UEQ && P <= CmpInst::FCMP_ULE;
  // Mesa loses the NaN in `a < b || a > b`.
  if (P == CmpInst::FCMP_ONE || P == CmpInst::FCMP_UEQ) {
    L = Body.hold(L);
    R = Body.hold(R);
    const Expr *X =
        B.binary(getComparison(CmpInst::getOrderedPredicate(P)), L, R);
    for (const unsigned Side : {0, 1}) {
      if (!mayBeNaN(Compare.getOperand(Side)))
        continue;
      const Expr *IsNaN = B.call("isnan", Result, Side ? R : L);
      X = IsUnordered ? B.either(X, IsNaN) : B.both(X, B.negate(IsNaN));
    }
    return X;
  }
  // GLSL has the ordered relations, and the others are their opposites.
  const bool IsOpposite =
      IsUnordered || P == CmpInst::FCMP_ORD || P == CmpInst::FCMP_TRUE;
  if (IsOpposite)
    P = CmpInst::getInversePredicate(P);

  const Expr *X = nullptr;
  if (P == CmpInst::FCMP_FALSE) {
    X = B.literal(Result, false);
  } else if (P == CmpInst::FCMP_UNO) {
    X = B.call("isnan", Result, L);
    const auto *Other = dyn_cast<Constant>(Compare.getOperand(1));
    if (!L->equals(R) && !(Other && Other->isNullValue()))
      X = B.either(X, B.call("isnan", Result, R));
  } else if (const std::optional<Helper> Relation = getRelationHelper(P);
             Relation && C.Env.uses(Workaround::NaNComparisons) &&
             !Compare.hasNoNaNs() &&
             any_of(Compare.operand_values(), mayBeNaN)) {
    // OpenGL's compilers invert a comparison that is not `precise` wherever it
    // suits them, even if the text has no `!`. In a function of its own, the
    // qualifier leaves the arithmetic of the operands free.
    X = C.callHelper(*Relation, {L, R});
  } else {
    X = B.binary(getComparison(P), L, R);
  }
  return IsOpposite ? B.negate(X) : X;
}

const Expr *FunctionWriter::buildCast(const ValueInfo &Info) {
  const auto &I = *cast<CastInst>(Info.V);
  const Value *Source = I.getOperand(0);
  const ExprType To = getType(Info);
  const unsigned Opcode = I.getOpcode();
  if (!isValueType(Source->getType()) || To.isBool())
    return refuse(&I, Twine("this ") + I.getOpcodeName() + " is not legal");
  const bool Signed = Opcode == Instruction::SExt ||
                      Opcode == Instruction::SIToFP ||
                      Opcode == Instruction::FPToSI;
  switch (Opcode) {
  case Instruction::BitCast:
    return buildBitcast(Info);
  case Instruction::FPToSI:
  case Instruction::FPToUI:
    return B.convert(get(Source), getExprType(I.getType(), Signed).Scalar);
  case Instruction::SExt:
  case Instruction::ZExt:
  case Instruction::SIToFP:
  case Instruction::UIToFP: {
    const Expr *X = getInteger(Source, Signed);
    if (X->Type.isBool() && Signed)
      return B.unary(Op::Negate, B.convert(X, To.Scalar));
    return B.convert(X, To.Scalar);
  }
  default:
    return B.convert(get(Source), To.Scalar);
  }
}

/// These functions also take scalars for some of their vectors.
const Expr *FunctionWriter::callWithScalars(StringRef Function, ExprType Type,
                                            Arguments Args) {
  MutableArrayRef<const Expr *> Optional;
  if (is_contained({"min", "max", "clamp", "mod"}, Function))
    Optional = MutableArrayRef(Args).drop_front();
  else if (Function == "step" || Function == "smoothstep")
    Optional = MutableArrayRef(Args).drop_back();
  else if (Function == "mix")
    Optional = Args.back();
  if (all_of(Optional, [&](auto *X) { return B.unsplat(X) != X; }))
    for (const Expr *&X : Optional)
      X = B.unsplat(X);
  return B.call(Function, Type, Args);
}

const Expr *FunctionWriter::buildIntrinsic(const ValueInfo &Info) {
  const auto &Call = *cast<CallInst>(Info.V);
  const Intrinsic::ID ID = Call.getIntrinsicID();
  if ((ID == Intrinsic::fptosi_sat || ID == Intrinsic::fptoui_sat) &&
      Call.getType()->isIntOrIntVectorTy(32) &&
      Call.getArgOperand(0)->getType()->getScalarType()->isFloatTy())
    return C.callHelper(ID == Intrinsic::fptosi_sat ? Helper::ToInt
                                                    : Helper::ToUint,
                        get(Call.getArgOperand(0)));
  if (!isLegalIntrinsic(ID, Call.getType()))
    return refuse(&Call, "a call of " + Call.getCalledOperand()->getName() +
                             " is not legal");
  const auto *MinMax = dyn_cast<MinMaxIntrinsic>(&Call);
  Arguments Args;
  for (const Value *Argument : Call.args()) {
    if (Argument->getType()->isFPOrFPVectorTy() || ID == Intrinsic::ctpop ||
        ID == Intrinsic::bitreverse)
      Args.push_back(get(Argument));
    else if (!Argument->getType()->isIntegerTy(1))
      Args.push_back(getInteger(Argument, !MinMax || MinMax->isSigned()));
  }
  const ExprType Type = Args.front()->Type;
  switch (ID) {
  case Intrinsic::fmuladd:
    if (!Call.hasAllowContract())
      return B.call(getSpelling(Intrinsic::fma), Type, Args);
    return B.binary(Op::Add, B.binary(Op::Mul, Args[0], Args[1]), Args[2]);
  case Intrinsic::minimumnum:
    return C.callHelper(Helper::MinNum, Args);
  case Intrinsic::maximumnum:
    return C.callHelper(Helper::MaxNum, Args);
  case Intrinsic::ctpop:
    return C.widenBuiltin(
        B.call(getSpelling(ID), Type.with(ScalarType::I32), Args));
  default:
    return callWithScalars(getSpelling(ID), Type, std::move(Args));
  }
}

const Expr *FunctionWriter::build(const ValueInfo &Info) {
  const auto &I = *cast<Instruction>(Info.V);
  if (I.isBinaryOp())
    return buildBinary(Info);
  if (I.isCast())
    return buildCast(Info);
  switch (I.getOpcode()) {
  case Instruction::FNeg:
    return B.unary(Op::Negate, get(I.getOperand(0)));
  case Instruction::Freeze:
    return get(I.getOperand(0));
  case Instruction::ICmp:
    return buildIntegerCompare(cast<ICmpInst>(I));
  case Instruction::FCmp:
    return buildFloatCompare(cast<FCmpInst>(I));
  case Instruction::Select: {
    const ScalarType Type =
        getCommonType(Info, I.getOperand(1), I.getOperand(2));
    const Expr *Condition = get(I.getOperand(0));
    const Expr *IfTrue = get(I.getOperand(1), Type);
    return B.select(Condition, IfTrue, get(I.getOperand(2), Type));
  }
  case Instruction::InsertElement:
  case Instruction::InsertValue:
    return buildInsert(Info);
  case Instruction::ExtractElement:
  case Instruction::ExtractValue:
    return buildExtract(I);
  case Instruction::ShuffleVector:
    return buildShuffle(Info);
  case Instruction::Load: {
    const Expr *Place = getPlace(I.getOperand(0));
    return I.getType()->isFPOrFPVectorTy()
               ? B.reinterpret(Place, getType(Info).Scalar)
               : Place;
  }
  case Instruction::Store: {
    const Expr *Place = getPlace(I.getOperand(1));
    Body.assign(Place, get(I.getOperand(0)));
    return nullptr;
  }
  case Instruction::Call:
    return buildIntrinsic(Info);
  default:
    return refuse(&I, Twine(I.getOpcodeName()) + " is not legal");
  }
}
