//===- DropIdleClamps.cpp - Drops guards that change nothing --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Removes the clamps, masks and checks that provably change no result. It asks
/// ValueFacts for the range of each guard's operand, and follows the result of
/// a conversion to its users.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/Guarantees/DropIdleClamps.h"
#include "shaderopt/IR/Bounds.h"
#include "shaderopt/IR/InterfaceAnalysis.h"
#include "shaderopt/IR/Remarks.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PatternMatch.h"
#include <cmath>

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace shaderopt;

/// How many uses of a conversion are followed.
static constexpr unsigned MaxUses = 48;
/// How many instructions are searched for what a value is read from.
static constexpr unsigned MaxSources = 64;
/// A texel coordinate this large is out of bounds in every texture, even with
/// an offset.
static constexpr unsigned FarOutside = 1 << 30;
/// The masks that make addresses wrap keep at least so many bits.
static constexpr unsigned MinAddressBits = 16;

static constexpr const char *PassName = "shader-drop-idle-clamps";

namespace {

class ClampDropper {
public:
  ClampDropper(Function &F, const Interface &IF, const Environment &Env)
      : F(F), Env(Env), B(*F.getParent()), Facts(F, IF) {}

  /// Returns whether anything changed.
  bool run();

private:
  ConstantRange getRange(const Use &Operand);
  bool isAlikeFor(const Use &U, const ConstantRange &Values, unsigned &Budget);
  bool isAlike(const Value *V, const ConstantRange &Values, unsigned &Budget);
  Value *visitConversion(IntrinsicInst &Call, bool IsSigned);
  Value *visitMinMax(MinMaxIntrinsic &Call);
  Value *visitMask(Instruction &And);
  Value *visitHalfCorrection(Instruction &Sub);
  Value *visitSignedDivision(Instruction &Division);
  Value *visitSelect(SelectInst &Select);
  Value *visit(Instruction &I);

  Function &F;
  const Environment &Env;
  ShaderBuilder B;
  ValueFacts Facts;
};

} // namespace

ConstantRange ClampDropper::getRange(const Use &Operand) {
  if (const auto *Number = dyn_cast<ConstantInt>(Operand))
    return Number->getValue();
  return Facts.getRange(Operand,
                        cast<Instruction>(Operand.getUser())->getParent());
}

static bool isTexelCoordinate(const Use &U) {
  static_assert(unsigned{TexelLoadOp::CoordArg} == TexelStoreOp::CoordArg);
  return isa<TexelLoadOp, TexelStoreOp>(U.getUser()) &&
         U.getOperandNo() == TexelLoadOp::CoordArg;
}

bool ClampDropper::isAlikeFor(const Use &U, const ConstantRange &Values,
                              unsigned &Budget) {
  const auto *User = cast<Instruction>(U.getUser());
  if (isTexelCoordinate(U)) {
    const auto *Load = dyn_cast<TexelLoadOp>(User);
    return Values.getUnsignedMin().uge(FarOutside) &&
           (!Load || !Load->getOffset() ||
            Values.getUnsignedMax().ule(-FarOutside));
  }
  if (isa<PHINode>(User) || (isa<SelectInst>(User) && U.getOperandNo() != 0) ||
      (isa<InsertElementInst>(User) && U.getOperandNo() != 2))
    return isAlike(User, Values, Budget);
  const auto *MinMax = dyn_cast<MinMaxIntrinsic>(User);
  if (U->getType()->isVectorTy() ||
      !(MinMax || isa<ICmpInst>(User) || User->getOpcode() == Instruction::Add))
    return false;

  // Only a constant operand is certain not to depend on which of the values
  // occurs.
  const auto *Fixed =
      dyn_cast<ConstantInt>(User->getOperand(1 - U.getOperandNo()));
  const ConstantRange Other =
      Fixed ? Fixed->getValue() : ConstantRange::getFull(Values.getBitWidth());
  if (const auto *Compare = dyn_cast<ICmpInst>(User)) {
    const CmpInst::Predicate P = U.getOperandNo() == 0
                                     ? Compare->getPredicate()
                                     : Compare->getSwappedPredicate();
    return Values.icmp(P, Other) ||
           Values.icmp(CmpInst::getInversePredicate(P), Other);
  }
  if (!MinMax)
    return Fixed && isAlike(User, Values.add(Other), Budget);
  // Either the other operand always wins, or the results are among the values.
  if (Other.icmp(ICmpInst::getNonStrictPredicate(MinMax->getPredicate()),
                 Values))
    return true;
  return !(MinMax->isSigned() ? Values.isSignWrappedSet()
                              : Values.isWrappedSet()) &&
         isAlike(User, Values, Budget);
}

/// Whether the shader behaves the same for every value of \p V in \p Values.
bool ClampDropper::isAlike(const Value *V, const ConstantRange &Values,
                           unsigned &Budget) {
  return all_of(V->uses(), [&](const Use &U) {
    if (Budget == 0)
      return false;
    --Budget;
    return isAlikeFor(U, Values, Budget);
  });
}

/// Whether \p V depends on something that the shader reads. Only then is it
/// sure to reach the hardware: a driver folds constants by rules of its own.
static bool isComputedOnDevice(const Value *V, unsigned &Budget) {
  const auto *I = dyn_cast<Instruction>(V);
  if (!I || Budget == 0)
    return false;
  --Budget;
  if (const auto *Load = dyn_cast<LoadInst>(I))
    return Load->getPointerAddressSpace() == WorkgroupSpace;
  const auto IsComputed = [&](const Value *Operand) {
    return isComputedOnDevice(Operand, Budget);
  };
  if (isa<PHINode>(I))
    return all_of(I->operands(), IsComputed);
  if (isa<SelectInst>(I))
    return IsComputed(I->getOperand(1)) && IsComputed(I->getOperand(2));
  return isa<InputLoadOp, InterpolateOp, HandleOp>(I) ||
         any_of(I->operands(), IsComputed);
}

static bool isComputedOnDevice(const Value *V) {
  unsigned Budget = MaxSources;
  return isComputedOnDevice(V, Budget);
}

static void explainGuards(const Instruction &Call,
                          const ConversionGuards &Guards) {
  if (Guards.TooLow || Guards.TooHigh || Guards.NaN)
    remark(RemarkKind::Missed, PassName, "GuardKept", Call,
           Twine("kept the guard of a conversion to an integer, since the "
                 "float may be ") +
               (Guards.TooLow || Guards.TooHigh ? "out of range" : "a NaN"));
  else
    remark(RemarkKind::Passed, PassName, "GuardDropped", Call,
           "dropped the guard of a conversion to an integer, since the float "
           "is in range");
}

Value *ClampDropper::visitConversion(IntrinsicInst &Call, bool IsSigned) {
  Value *X = Call.getArgOperand(0);
  if (!X->getType()->isFloatTy())
    return nullptr;
  const unsigned Bits = Call.getType()->getIntegerBitWidth();
  B.SetInsertPoint(&Call);
  // Drivers turn a conversion there and back into `trunc`, which does not
  // clamp.
  if (Env.has(Trait::ClampingConversions) && Bits == 32 &&
      none_of(Call.users(), IsaPred<SIToFPInst, UIToFPInst>) &&
      isComputedOnDevice(X))
    return B.CreateCast(IsSigned ? Instruction::FPToSI : Instruction::FPToUI, X,
                        Call.getType());

  const double End = std::ldexp(1.0, int(IsSigned ? Bits - 1 : Bits));
  const FloatRange Range = Facts.getFloatRange(X, Call.getParent());
  ConversionGuards Guards;
  Guards.TooLow = Range.Low < (IsSigned ? -End : 0);
  Guards.TooHigh = Range.High >= End;
  Guards.NaN = Range.MayBeNaN;
  if (Env.has(Native::SaturatingConversions) &&
      (Guards.TooLow || Guards.TooHigh || Guards.NaN))
    return nullptr;

  const auto IsAlikeFor = [&](const APInt &First, const APInt &Last) {
    unsigned Budget = MaxUses;
    return isAlike(&Call, {First, Last + 1}, Budget);
  };
  if (Guards.TooHigh && Bits == 32) {
    // A float has 24 bits, so the greatest that fits lacks the lowest 7 or 8.
    const APInt Max(Bits, IsSigned ? INT32_MAX : UINT32_MAX);
    Guards.ExactTop = !IsAlikeFor(Max - (IsSigned ? 127 : 255), Max);
  }
  if (Guards.NaN && Guards.TooLow && IsSigned && Bits == 32)
    Guards.NaN =
        !IsAlikeFor(APInt::getSignedMinValue(Bits), APInt::getZero(Bits));
  explainGuards(Call, Guards);
  return createGuardedConversion(B, X, Call.getType(), IsSigned, Guards);
}

Value *ClampDropper::visitMinMax(MinMaxIntrinsic &Call) {
  const auto *Limit = dyn_cast<ConstantInt>(Call.getRHS());
  return Limit &&
                 getRange(Call.getArgOperandUse(0))
                     .icmp(ICmpInst::getNonStrictPredicate(Call.getPredicate()),
                           Limit->getValue())
             ? Call.getLHS()
             : nullptr;
}

/// Whether \p U is the index of a buffer access whose 32-bit byte address
/// depends only on the low \p Bits bits of it.
static bool isWrappedIndex(const Use &U, unsigned Bits) {
  const auto Wraps = [&](const auto *Access) {
    return Access && U.getOperandNo() == Access->IndexArg &&
           Bits + countr_zero(Access->getStride()) >= 32;
  };
  const User *Access = U.getUser();
  return Wraps(dyn_cast<BufferLoadOp>(Access)) ||
         Wraps(dyn_cast<BufferStoreOp>(Access)) ||
         Wraps(dyn_cast<BufferAtomicOp>(Access));
}

Value *ClampDropper::visitMask(Instruction &And) {
  const APInt *Mask;
  if (!match(And.getOperand(1), m_LowBitMask(Mask)) ||
      Mask->getActiveBits() <= MinAddressBits)
    return nullptr;
  const bool WrapsAnyway = Env.has(Trait::WrappingAddresses) &&
                           all_of(And.uses(), [&](const Use &U) {
                             return isWrappedIndex(U, Mask->getActiveBits());
                           });
  // The mask of a loop's counter folds away when a driver unrolls the loop, and
  // Mesa unrolls more readily with it.
  return (WrapsAnyway ||
          getRange(And.getOperandUse(0)).getUnsignedMax().ule(*Mask)) &&
                 isComputedOnDevice(And.getOperand(0))
             ? And.getOperand(0)
             : nullptr;
}

/// Matches the code that rounds a half towards zero by subtracting 1 if packing
/// rounded it up. A device that truncates needs none.
Value *ClampDropper::visitHalfCorrection(Instruction &Sub) {
  Value *Packed = Sub.getOperand(0), *Halves, *X;
  if (!Env.has(Trait::TruncatingHalves) ||
      !match(
          Sub.getOperand(1),
          m_ZExt(m_SpecificFCmp(CmpInst::FCMP_OGT,
                                m_FAbs(m_ExtractElt(m_Value(Halves), m_Zero())),
                                m_FAbs(m_Value(X))))))
    return nullptr;
  const auto *Pack = dyn_cast<PackHalf2x16Op>(Packed);
  const auto *Unpack = dyn_cast<UnpackHalf2x16Op>(Halves);
  return Pack && Unpack && Unpack->getX() == Pack &&
                 ShaderFolder().FoldExtractElement(Pack->getX(),
                                                   B.getIndex(0)) == X &&
                 isComputedOnDevice(X)
             ? Packed
             : nullptr;
}

Value *ClampDropper::visitSignedDivision(Instruction &Division) {
  if (!getRange(Division.getOperandUse(1)).isAllNonNegative() ||
      !getRange(Division.getOperandUse(0)).isAllNonNegative())
    return nullptr;
  B.SetInsertPoint(&Division);
  return B.CreateBinOp(Division.getOpcode() == Instruction::SDiv
                           ? Instruction::UDiv
                           : Instruction::URem,
                       Division.getOperand(0), Division.getOperand(1));
}

/// A division by zero is guarded by `select (d == 0), c, x` on both sides.
Value *ClampDropper::visitSelect(SelectInst &Select) {
  const auto *Test = dyn_cast<ICmpInst>(Select.getCondition());
  if (!Test || Test->getPredicate() != CmpInst::ICMP_EQ ||
      !Test->getOperand(0)->getType()->isIntegerTy() ||
      !match(Test->getOperand(1), m_Zero()) ||
      !match(Select.getTrueValue(), m_CombineOr(m_One(), m_AllOnes())))
    return nullptr;
  const ConstantRange Divisor =
      Facts.getRange(Test->getOperand(0), Select.getParent());
  if (Divisor.getUnsignedMin().isZero())
    return nullptr;
  remark(RemarkKind::Passed, PassName, "GuardDropped", Select,
         "dropped a test for zero, since the value is never zero");
  return Select.getFalseValue();
}

/// Returns what replaces \p I, or null.
Value *ClampDropper::visit(Instruction &I) {
  switch (I.getOpcode()) {
  case Instruction::And:
    return visitMask(I);
  case Instruction::Sub:
    return visitHalfCorrection(I);
  case Instruction::SDiv:
  case Instruction::SRem:
    return visitSignedDivision(I);
  case Instruction::Select:
    return visitSelect(cast<SelectInst>(I));
  case Instruction::Call:
    break;
  default:
    return nullptr;
  }
  if (auto *MinMax = dyn_cast<MinMaxIntrinsic>(&I))
    return visitMinMax(*MinMax);
  const Intrinsic::ID ID = cast<CallInst>(I).getIntrinsicID();
  return ID == Intrinsic::fptosi_sat || ID == Intrinsic::fptoui_sat
             ? visitConversion(cast<IntrinsicInst>(I),
                               ID == Intrinsic::fptosi_sat)
             : nullptr;
}

bool ClampDropper::run() {
  // Nothing is replaced until all is decided. So each decision rests on the
  // values as the source defines them, and the facts stay true.
  SmallVector<std::pair<Instruction *, WeakTrackingVH>, 8> Replaced;
  for (Instruction &I : instructions(F))
    if (I.getType()->isIntegerTy())
      if (Value *Better = visit(I); Better && Better != &I)
        Replaced.emplace_back(&I, Better);
  for (auto &[I, Better] : Replaced)
    if (Better != I)
      I->replaceAllUsesWith(Better);
  for (auto &[I, Better] : Replaced)
    if (I->use_empty())
      I->eraseFromParent();
  return !Replaced.empty();
}

PreservedAnalyses DropIdleClampsPass::run(Module &M,
                                          ModuleAnalysisManager &AM) {
  const Interface *IF = getInterface(M, AM);
  bool Changed = false;
  for (Function &F : M)
    if (IF && !F.empty())
      Changed |= ClampDropper(F, *IF, Env).run();
  return Changed ? PreservedAnalyses::none() : PreservedAnalyses::all();
}
