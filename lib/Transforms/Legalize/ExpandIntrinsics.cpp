//===- ExpandIntrinsics.cpp - Expands LLVM's intrinsics -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Expands the LLVM intrinsics that targets lack into arithmetic. An expansion
/// may use any integer or vector type, since later passes split those. It
/// produces poison only where the intrinsic does.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/Legalize/ExpandIntrinsics.h"
#include "BitString.h"
#include "Steps.h"
#include "shaderopt/IR/Bounds.h"
#include "shaderopt/IR/Division.h"
#include "shaderopt/Transforms/Legalize/Legalize.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::legalize;

namespace {

/// Emits the result of one call.
class Expander {
public:
  Expander(ShaderBuilder &B, Intrinsic::ID ID, Type *T, ArrayRef<Value *> Args)
      : B(B), ID(ID), T(T), Args(Args), X(Args[0]),
        Y(Args.size() > 1 ? Args[1] : nullptr),
        Bits(X->getType()->getScalarSizeInBits()) {}

  /// Null if there is no expansion.
  Value *expand();

private:
  Value *getInt(uint64_t N) const {
    return ConstantInt::get(X->getType(), N, false, /*ImplicitTrunc=*/true);
  }
  Value *getInt(const APInt &N) const {
    return ConstantInt::get(X->getType(), N);
  }
  Value *getFloat(double F) const { return ConstantFP::get(X->getType(), F); }
  Value *toInteger(Value *V) {
    return B.CreateBitCast(V, V->getType()->getWithNewType(B.getIntNTy(Bits)));
  }

  Value *expandInteger();
  Value *expandFloat();
  Value *forEachComponent();
  Value *countBits();
  Value *reverseBits();
  Value *funnelShift();
  std::pair<Value *, Value *> computeWithOverflow(Instruction::BinaryOps Op,
                                                  bool IsSigned);
  Value *withOverflow(Instruction::BinaryOps Op, bool IsSigned);
  Value *saturateSigned(Instruction::BinaryOps Op);
  Value *compareThreeWay(CmpInst::Predicate Less);
  Value *reduce();
  Value *testClass(FPClassTest Mask);
  Value *testClassByBits(FPClassTest Mask);
  Value *copySign(Value *Magnitude, Value *Sign);
  Value *round();
  Value *scale();

  ShaderBuilder &B;
  Intrinsic::ID ID;
  Type *T;
  ArrayRef<Value *> Args;
  Value *X, *Y;
  /// The width of a component of `X`.
  unsigned Bits;
};

} // namespace

//===----------------------------------------------------------------------===//
// Integers
//===----------------------------------------------------------------------===//

Value *Expander::forEachComponent() {
  Value *Result = PoisonValue::get(T);
  for (unsigned I = 0; I != getWidth(T); ++I) {
    SmallVector<Value *, 3> Scalars;
    for (Value *Arg : Args)
      Scalars.push_back(B.createComponent(Arg, I));
    Value *Component = Expander(B, ID, T->getScalarType(), Scalars).expand();
    Result = B.CreateInsertElement(Result, Component, B.getInt32(I));
  }
  return Result;
}

/// `ctpop`, `ctlz` and `cttz`, word by word.
Value *Expander::countBits() {
  BitString Source(B, X);
  Value *Result = nullptr;
  for (unsigned Offset = 0; Offset < Bits; Offset += WordBits) {
    Value *Word = Source.getWord(Offset);
    if (ID == Intrinsic::ctpop) {
      Value *Count = B.createMath(ID, Word);
      Result = Result ? B.CreateAdd(Result, Count) : Count;
      continue;
    }
    // A word of zeros gives -1, which stays that when the offset is put in.
    bool IsLow = ID == Intrinsic::cttz;
    Value *Place = B.CreateOr(
        IsLow ? B.createFindLSB(Word) : B.createFindUMSB(Word), Offset);
    Result = Result ? B.createMath(IsLow ? Intrinsic::umin : Intrinsic::smax,
                                   {Result, Place})
                    : Place;
  }
  if (ID == Intrinsic::ctlz)
    Result = B.CreateSub(B.getInt32(Bits - 1), Result);
  else if (ID == Intrinsic::cttz && cast<Constant>(Y)->isNullValue())
    Result = B.createMath(Intrinsic::umin, {Result, B.getInt32(Bits)});
  return B.CreateZExtOrTrunc(Result, T);
}

/// `bitreverse` and `bswap`.
Value *Expander::reverseBits() {
  unsigned Step = ID == Intrinsic::bswap ? CHAR_BIT : WordBits;
  unsigned Padded = alignTo(Bits, Step);
  BitString Source(B, X);
  BitString Result(B);
  for (unsigned End = Padded; End != 0; End -= Step) {
    Value *Word = Source.getWord(End - Step, Step);
    Result.appendWord(ID == Intrinsic::bswap ? Word : B.createMath(ID, Word),
                      Step);
  }
  return Result.get(Padded - Bits, T);
}

Value *Expander::funnelShift() {
  if (Bits == 1)
    return ID == Intrinsic::fshl ? X : Y;
  Value *Count = isPowerOf2_32(Bits) ? B.CreateAnd(Args[2], Bits - 1)
                                     : B.CreateURem(Args[2], getInt(Bits));
  bool IsLeft = ID == Intrinsic::fshl;
  auto Forth = IsLeft ? Instruction::Shl : Instruction::LShr;
  auto Back = IsLeft ? Instruction::LShr : Instruction::Shl;
  Value *Kept = B.CreateBinOp(Forth, IsLeft ? X : Y, Count);
  Value *Entering = IsLeft ? Y : X;
  if (auto *Known = dyn_cast<ConstantInt>(Count); Known && !Known->isZero())
    return B.CreateOr(
        Kept, B.CreateBinOp(Back, Entering, B.CreateSub(getInt(Bits), Count)));
  // Shift in two steps, since a count of 0 would otherwise shift by the whole
  // width, which is poison.
  Entering = B.CreateBinOp(Back, Entering, getInt(1));
  return B.CreateOr(Kept, B.CreateBinOp(Back, Entering,
                                        B.CreateSub(getInt(Bits - 1), Count)));
}

/// The wrapped result, and whether it wrapped.
std::pair<Value *, Value *>
Expander::computeWithOverflow(Instruction::BinaryOps Op, bool IsSigned) {
  Value *Result = B.CreateBinOp(Op, X, Y);
  if (Op == Instruction::Mul) {
    Value *High = nullptr;
    if (isValueType(X->getType()) && Bits >= WordBits) {
      High = IsSigned ? B.createSMulHigh(X, Y) : B.createUMulHigh(X, Y);
    } else {
      Type *Wide = X->getType()->getWithNewBitWidth(2 * Bits);
      Value *WideX = B.CreateIntCast(X, Wide, IsSigned);
      Value *Product = B.CreateMul(WideX, B.CreateIntCast(Y, Wide, IsSigned));
      High = B.CreateTrunc(B.CreateLShr(Product, Bits), X->getType());
    }
    return {Result,
            B.CreateICmpNE(High, IsSigned ? B.CreateAShr(Result, Bits - 1)
                                          : getInt(0))};
  }
  bool IsAdd = Op == Instruction::Add;
  if (!IsSigned)
    return {Result, IsAdd ? B.CreateICmpULT(Result, X) : B.CreateICmpULT(X, Y)};
  Value *Flipped = B.CreateXor(Result, X);
  Value *Possible = B.CreateXor(IsAdd ? Result : X, Y);
  return {Result, B.CreateIsNeg(B.CreateAnd(Flipped, Possible))};
}

Value *Expander::withOverflow(Instruction::BinaryOps Op, bool IsSigned) {
  auto [Result, Overflows] = computeWithOverflow(Op, IsSigned);
  return B.CreateInsertValue(
      B.CreateInsertValue(PoisonValue::get(T), Result, 0), Overflows, 1);
}

Value *Expander::saturateSigned(Instruction::BinaryOps Op) {
  auto [Result, Overflows] = computeWithOverflow(Op, /*IsSigned=*/true);
  Value *Limit = B.CreateXor(B.CreateAShr(X, Bits - 1),
                             getInt(APInt::getSignedMaxValue(Bits)));
  return B.CreateSelect(Overflows, Limit, Result);
}

Value *Expander::compareThreeWay(CmpInst::Predicate Less) {
  Value *IsLess = B.CreateICmp(Less, X, Y);
  Value *IsGreater = B.CreateZExt(B.CreateICmp(Less, Y, X), T);
  return B.CreateSelect(IsLess, Constant::getAllOnesValue(T), IsGreater);
}

Value *Expander::reduce() {
  Value *Vector = Args.back();
  Value *Result = Y ? X : nullptr;
  const unsigned Op = getArithmeticReductionInstruction(ID);
  for (unsigned I = 0; I != getWidth(Vector->getType()); ++I) {
    Value *Next = B.createComponent(Vector, I);
    if (!Result)
      Result = Next;
    else if (Instruction::isBinaryOp(Op))
      Result = B.CreateBinOp(Instruction::BinaryOps(Op), Result, Next);
    else
      Result = B.createMath(getMinMaxReductionIntrinsicOp(ID), {Result, Next});
  }
  return Result;
}

Value *Expander::expandInteger() {
  switch (ID) {
  case Intrinsic::ctpop:
  case Intrinsic::ctlz:
  case Intrinsic::cttz:
    return T->isVectorTy() ? forEachComponent() : countBits();
  case Intrinsic::bitreverse:
  case Intrinsic::bswap:
    return T->isVectorTy() ? forEachComponent() : reverseBits();
  case Intrinsic::fshl:
  case Intrinsic::fshr:
    return funnelShift();
  case Intrinsic::uadd_sat:
    return B.CreateAdd(B.createMath(Intrinsic::umin, {X, B.CreateNot(Y)}), Y);
  case Intrinsic::usub_sat:
    return B.CreateSub(B.createMath(Intrinsic::umax, {X, Y}), Y);
  case Intrinsic::sadd_sat:
    return saturateSigned(Instruction::Add);
  case Intrinsic::ssub_sat:
    return saturateSigned(Instruction::Sub);
  case Intrinsic::uadd_with_overflow:
  case Intrinsic::sadd_with_overflow:
    return withOverflow(Instruction::Add, ID == Intrinsic::sadd_with_overflow);
  case Intrinsic::usub_with_overflow:
  case Intrinsic::ssub_with_overflow:
    return withOverflow(Instruction::Sub, ID == Intrinsic::ssub_with_overflow);
  case Intrinsic::umul_with_overflow:
  case Intrinsic::smul_with_overflow:
    return withOverflow(Instruction::Mul, ID == Intrinsic::smul_with_overflow);
  case Intrinsic::ucmp:
    return compareThreeWay(CmpInst::ICMP_ULT);
  case Intrinsic::scmp:
    return compareThreeWay(CmpInst::ICMP_SLT);
  case Intrinsic::vector_reduce_add:
  case Intrinsic::vector_reduce_mul:
  case Intrinsic::vector_reduce_and:
  case Intrinsic::vector_reduce_or:
  case Intrinsic::vector_reduce_xor:
  case Intrinsic::vector_reduce_smin:
  case Intrinsic::vector_reduce_smax:
  case Intrinsic::vector_reduce_umin:
  case Intrinsic::vector_reduce_umax:
    return reduce();
  default:
    return nullptr;
  }
}

//===----------------------------------------------------------------------===//
// Floats
//===----------------------------------------------------------------------===//

/// Tests the class on the bit pattern. Each class is a range of patterns, so
/// adjacent classes share a comparison.
Value *Expander::testClassByBits(FPClassTest Mask) {
  const fltSemantics &Format = X->getType()->getScalarType()->getFltSemantics();
  APInt Infinity = APFloat::getInf(Format).bitcastToAPInt();
  APInt Sign = APInt::getSignMask(Bits);
  const std::pair<FPClassTest, APInt> ClassEnds[] = {
      {fcPosZero, APInt(Bits, 1)},
      {fcPosSubnormal, APFloat::getSmallestNormalized(Format).bitcastToAPInt()},
      {fcPosNormal, Infinity},
      {fcPosInf, Infinity + 1},
      {fcSNan, APFloat::getQNaN(Format).bitcastToAPInt()},
      {fcQNan, Sign}};

  bool IsSymmetric = fneg(Mask) == Mask;
  SmallVector<std::pair<APInt, APInt>, 4> Ranges;
  APInt Start(Bits, 0);
  for (unsigned IsNegative = 0; IsNegative != (IsSymmetric ? 1 : 2);
       ++IsNegative) {
    for (const auto &[Class, Magnitude] : ClassEnds) {
      APInt End = IsNegative ? Magnitude + Sign : Magnitude;
      if (Mask & (IsNegative ? fneg(Class) : Class)) {
        if (Ranges.empty() || Ranges.back().second != Start)
          Ranges.emplace_back(Start, End);
        Ranges.back().second = End;
      }
      Start = End;
    }
  }

  Value *Integer =
      IsSymmetric ? B.CreateAnd(toInteger(X), ~Sign) : toInteger(X);
  Value *Result = ConstantInt::getFalse(T);
  for (const auto &[First, End] : Ranges) {
    Type *IntegerType = Integer->getType();
    Value *Distance =
        B.CreateSub(Integer, ConstantInt::get(IntegerType, First));
    Result = B.CreateOr(
        B.CreateICmpULT(Distance, ConstantInt::get(IntegerType, End - First)),
        Result);
  }
  return Result;
}

Value *Expander::testClass(FPClassTest Mask) {
  FPClassTest Numbers = Mask & ~fcNan;
  bool HasNan = (Mask & fcNan) == fcNan;
  if ((!HasNan && Numbers != Mask) ||
      !is_contained({fcNone, fcInf, fcFinite, fcInf | fcFinite}, Numbers))
    return testClassByBits(Mask);

  // A predicate is a mask of outcomes too.
  auto Predicate = CmpInst::Predicate(
      (HasNan ? CmpInst::FCMP_UNO : CmpInst::FCMP_FALSE) |
      (Mask & fcInf ? CmpInst::FCMP_OEQ : CmpInst::FCMP_FALSE) |
      (Mask & fcFinite ? CmpInst::FCMP_OLT : CmpInst::FCMP_FALSE));
  if (Predicate == CmpInst::FCMP_UNO)
    return B.CreateFCmpUNO(X, X);
  return B.CreateFCmp(Predicate, B.createMath(Intrinsic::fabs, X),
                      ConstantFP::getInfinity(X->getType()));
}

Value *Expander::copySign(Value *Magnitude, Value *Sign) {
  Value *Low =
      B.CreateAnd(toInteger(Magnitude), APInt::getSignedMaxValue(Bits));
  Value *High = B.CreateAnd(toInteger(Sign), APInt::getSignMask(Bits));
  return B.CreateBitCast(B.CreateOr(Low, High), T);
}

/// Ties go away from zero.
Value *Expander::round() {
  Value *Whole = B.createMath(Intrinsic::trunc, X);
  Value *Fraction = B.CreateFSub(X, Whole);
  Value *Step =
      B.createMath(Intrinsic::trunc, B.CreateFAdd(Fraction, Fraction));
  Value *Rounded = B.CreateFAdd(Whole, Step);
  // This keeps infinities, and the sign of a zero.
  return B.CreateSelect(B.CreateFCmpONE(Step, getFloat(0)), Rounded, Whole);
}

/// `ldexp` with an exponent that is not `i32`.
Value *Expander::scale() {
  if (unsigned Width = Y->getType()->getScalarSizeInBits(); Width > WordBits) {
    APInt Limit = APInt::getSignedMaxValue(WordBits).sext(Width);
    Y = B.createMath(Intrinsic::smin,
                     {Y, ConstantInt::get(Y->getType(), Limit)});
    Y = B.createMath(Intrinsic::smax,
                     {Y, ConstantInt::get(Y->getType(), ~Limit)});
  }
  return B.CreateLdexp(
      X, B.CreateSExtOrTrunc(Y, Y->getType()->getWithNewBitWidth(WordBits)));
}

Value *Expander::expandFloat() {
  switch (ID) {
  case Intrinsic::fptosi_sat:
  case Intrinsic::fptoui_sat:
    return createGuardedConversion(B, X, T, ID == Intrinsic::fptosi_sat);
  case Intrinsic::is_fpclass:
    return testClass(FPClassTest(cast<ConstantInt>(Y)->getZExtValue()));
  case Intrinsic::copysign:
    return copySign(X, Y);
  case Intrinsic::minnum:
    return B.createMath(Intrinsic::minimumnum, Args);
  case Intrinsic::maxnum:
    return B.createMath(Intrinsic::maximumnum, Args);
  case Intrinsic::minimum:
  case Intrinsic::maximum: {
    Value *Number =
        B.createMath(ID == Intrinsic::minimum ? Intrinsic::minimumnum
                                              : Intrinsic::maximumnum,
                     Args);
    return B.CreateSelect(B.CreateFCmpUNO(X, Y), ConstantFP::getQNaN(T),
                          Number);
  }
  case Intrinsic::rint:
  case Intrinsic::nearbyint:
    return B.createMath(Intrinsic::roundeven, X);
  case Intrinsic::round:
    return round();
  case Intrinsic::ldexp:
    return scale();
  case Intrinsic::canonicalize:
  case Intrinsic::arithmetic_fence:
    return X;
  case Intrinsic::vector_reduce_fadd:
  case Intrinsic::vector_reduce_fmul:
    return reduce();
  default:
    return nullptr;
  }
}

Value *Expander::expand() {
  Type *Scalar = X->getType()->getScalarType();
  if (X->getType()->isScalableTy() || getWidth(X->getType()) > MaxParts)
    return nullptr;
  if (Scalar->isIntegerTy())
    return expandInteger();
  return isNumericType(Scalar) ? expandFloat() : nullptr;
}

//===----------------------------------------------------------------------===//
// The pass
//===----------------------------------------------------------------------===//

/// Whether it is legal, or will be once vectors and integers are split.
static bool isKept(const Function &F, const LegalizeOptions &Options) {
  Intrinsic::ID ID = F.getIntrinsicID();
  if (ID == Intrinsic::fptosi_sat || ID == Intrinsic::fptoui_sat)
    return Options.KeepSaturatingConversions &&
           F.getReturnType()->isIntOrIntVectorTy(WordBits) &&
           F.getArg(0)->getType()->getScalarType()->isFloatTy();
  if (ID == Intrinsic::ldexp &&
      !F.getArg(1)->getType()->isIntOrIntVectorTy(WordBits))
    return false;
  return ID == Intrinsic::not_intrinsic ||
         is_contained({Intrinsic::smin, Intrinsic::smax, Intrinsic::umin,
                       Intrinsic::umax, Intrinsic::abs},
                      ID) ||
         isLegalIntrinsic(ID, F.getReturnType()->getScalarType());
}

bool legalize::mustBeExpanded(const Function &F) {
  const auto IsIt = [&](auto Row) { return Row.second == getOpCode(F); };
  return !isKept(F, {/*KeepSaturatingConversions=*/true}) ||
         any_of(Divisions, IsIt);
}

static Error expandCall(ShaderBuilder &B, IntrinsicInst &Call) {
  Intrinsic::ID ID = Call.getIntrinsicID();
  Value *Result = nullptr;
  if (ID == Intrinsic::expect || ID == Intrinsic::expect_with_probability) {
    Result = Call.getArgOperand(0);
  } else if (Call.arg_size() != 0) {
    B.SetInsertPoint(&Call);
    SmallVector<Value *, 3> Args(Call.args());
    Result = Expander(B, ID, Call.getType(), Args).expand();
  }
  bool IsHint = Call.use_empty() &&
                (Call.isAssumeLikeIntrinsic() || ID == Intrinsic::donothing);
  if (!Result && !IsHint)
    return makeUnsupportedError(Call, Call.getType());
  replace(Call, Result);
  return Error::success();
}

/// Turns the division operations into LLVM's instructions. No LLVM pass runs
/// after this one, so none can exploit their undefined behaviour.
static bool expandDivisions(Module &M) {
  bool Changed = false;
  for (CallInst *Call :
       findOps(M, {OpCode::UDiv, OpCode::SDiv, OpCode::URem, OpCode::SRem})) {
    const auto IsIt = [&](auto Row) { return Row.second == getOpCode(Call); };
    replace(*Call, ShaderBuilder(Call).CreateBinOp(
                       find_if(Divisions, IsIt)->first, Call->getArgOperand(0),
                       Call->getArgOperand(1)));
    Changed = true;
  }
  return Changed;
}

Expected<bool> legalize::expandIntrinsics(Module &M,
                                          const LegalizeOptions &Options) {
  const bool HadDivisions = expandDivisions(M);
  SmallVector<Function *, 4> Illegal;
  for (Function &F : M)
    if (!F.use_empty() && !isKept(F, Options))
      Illegal.push_back(&F);
  if (Illegal.empty())
    return HadDivisions;

  ShaderBuilder B(M);
  B.setPrecise(true);
  for (Function *F : Illegal)
    while (!F->use_empty())
      if (Error E = expandCall(B, *cast<IntrinsicInst>(F->user_back())))
        return E;
  return true;
}

PreservedAnalyses ExpandIntrinsicsPass::run(Module &M,
                                            ModuleAnalysisManager &) {
  return runStep(
      [&](Module &Whole) { return expandIntrinsics(Whole, Options); }, M);
}
