//===- ValueFacts.cpp - Ranges and bits of integers -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Derives what is known about an integer from its operands.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/IR/ValueFacts.h"
#include "shaderopt/IR/Interface.h"
#include "shaderopt/IR/Ops.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace shaderopt;

/// Vulkan has no larger subgroup, and no more samples in a pixel.
static constexpr unsigned MaxWaveSize = 128, MaxSamples = 64;

IntegerFacts ValueFacts::combine(ConstantRange Range, KnownBits Bits) {
  const unsigned Width = Bits.getBitWidth();
  if (Width > 64 || Range.isEmptySet())
    return {ConstantRange::getFull(Width), KnownBits(Width)};
  // This function is hot, so it works on uint64_t instead of APInt.
  const uint64_t All = maskTrailingOnes<uint64_t>(Width);
  uint64_t Zero = Bits.Zero.getZExtValue(), One = Bits.One.getZExtValue();
  uint64_t Low = Range.getLower().getZExtValue();
  uint64_t High = (Range.getUpper().getZExtValue() - 1) & All;
  const bool Wraps = Low > High;
  if (Wraps && (Zero | One) >> (Width - 1) == 0 && !Range.isFullSet())
    return {std::move(Range), std::move(Bits)};
  if (Wraps && !Range.isFullSet()) {
    // The range wraps around. The known sign bit selects one of its two parts.
    Range = Range.intersectWith(ConstantRange::fromKnownBits(Bits, false),
                                ConstantRange::Unsigned);
    Low = Range.getUnsignedMin().getZExtValue();
    High = Range.getUnsignedMax().getZExtValue();
  } else if (Wraps) {
    Low = 0;
    High = All;
  }
  Low = std::max(Low, One);
  High = std::min(High, ~Zero & All);
  const uint64_t Shared =
      All & ~maskTrailingOnes<uint64_t>(bit_width(Low ^ High));
  Zero |= Shared & ~Low;
  One |= Shared & Low;
  // The facts contradict each other only in dead code.
  if (Low > High || (Zero & One) != 0)
    return {ConstantRange::getFull(Width), KnownBits(Width)};
  Bits.Zero = Zero;
  Bits.One = One;
  return {ConstantRange::getNonEmpty(APInt(Width, Low),
                                     APInt(Width, (High + 1) & All)),
          std::move(Bits)};
}

IntegerFacts ValueFacts::fromRange(const ConstantRange &Range) {
  return combine(Range, KnownBits(Range.getBitWidth()));
}

IntegerFacts ValueFacts::getUnknown(const Value *V) {
  const unsigned Width = V->getType()->getIntegerBitWidth();
  return {ConstantRange::getFull(Width), KnownBits(Width)};
}

IntegerFacts ValueFacts::unite(const IntegerFacts &X, const IntegerFacts &Y) {
  return {X.Range.unionWith(Y.Range), X.Bits.intersectWith(Y.Bits)};
}

static KnownBits withLowZeros(unsigned Width, unsigned Count) {
  KnownBits Bits(Width);
  Bits.Zero.setLowBits(std::min(Count, Width));
  return Bits;
}

std::pair<const Varying *, unsigned>
ValueFacts::matchInput(const Value *V) const {
  const Value *Vector = V;
  uint64_t Lane = 0;
  if (!IF || (isa<ExtractElementInst>(V) &&
              !match(V, m_ExtractElt(m_Value(Vector), m_ConstantInt(Lane)))))
    return {};
  const auto *Load = dyn_cast<InputLoadOp>(Vector);
  if (!Load || Lane >= getWidth(Load->getType()))
    return {};
  return {&IF->Inputs[Load->getVarying()], Load->getComponent() + Lane};
}

IntegerFacts ValueFacts::findInput(const Instruction &I) const {
  const auto Between = [&](unsigned Low, unsigned High) {
    return fromRange({APInt(32, Low), APInt(32, High + 1)});
  };
  const Varying *Input =
      I.getType()->isIntegerTy(32) ? matchInput(&I).first : nullptr;
  switch (Input ? Input->Builtin : Builtin::None) {
  case Builtin::SampleId:
    return Between(0, MaxSamples - 1);
  case Builtin::SubgroupInvocationId:
    return Between(0, MaxWaveSize - 1);
  case Builtin::SubgroupSize:
    return Between(1, MaxWaveSize);
  default:
    return getUnknown(&I);
  }
}

IntegerFacts ValueFacts::findBinary(const BinaryOperator &I, Context &C,
                                    unsigned Depth) {
  const Value *Left = I.getOperand(0), *Right = I.getOperand(1);
  const IntegerFacts X = find(Left, C, Depth), Y = find(Right, C, Depth);
  const unsigned Width = X.Range.getBitWidth();
  const unsigned LeftZeros = X.Bits.countMinTrailingZeros();
  const unsigned RightZeros = Y.Bits.countMinTrailingZeros();
  const KnownBits SumBits =
      withLowZeros(Width, std::min(LeftZeros, RightZeros));
  if (I.isShift() && Y.Range.getUnsignedMax().uge(Width))
    return getUnknown(&I);
  const APInt *By = nullptr;
  match(Right, m_APInt(By));
  const auto UpTo = [&](const APInt &Last) {
    return ConstantRange::getNonEmpty(APInt::getZero(Width), Last + 1);
  };

  switch (I.getOpcode()) {
  case Instruction::Add:
    return combine(X.Range.add(Y.Range), SumBits);
  case Instruction::Sub: {
    const APInt *Mask;
    if (match(Right, m_And(m_Specific(Left), m_APInt(Mask))))
      return combine(UpTo(X.Range.getUnsignedMax()),
                     X.Bits & KnownBits::makeConstant(~*Mask));
    const bool CannotWrap = any_of(C.Conditions, [&](const Condition &Holds) {
      return Holds.Left == Left && Holds.Right == Right &&
             is_contained({CmpInst::ICMP_UGE, CmpInst::ICMP_UGT},
                          Holds.Predicate);
    });
    return combine(X.Range.subWithNoWrap(
                       Y.Range, CannotWrap
                                    ? OverflowingBinaryOperator::NoUnsignedWrap
                                    : OverflowingBinaryOperator::AnyWrap),
                   SumBits);
  }
  case Instruction::Mul:
    return combine(X.Range.isFullSet() ? X.Range : X.Range.multiply(Y.Range),
                   withLowZeros(Width, LeftZeros + RightZeros));
  case Instruction::And:
    return combine(UpTo(APIntOps::umin(X.Range.getUnsignedMax(),
                                       Y.Range.getUnsignedMax())),
                   X.Bits & Y.Bits);
  case Instruction::Or:
  case Instruction::Xor:
    return combine(
        UpTo(X.Range.getUnsignedMax().uadd_sat(Y.Range.getUnsignedMax())),
        I.getOpcode() == Instruction::Or ? X.Bits | Y.Bits : X.Bits ^ Y.Bits);
  case Instruction::Shl: {
    KnownBits Bits = withLowZeros(Width, LeftZeros);
    if (By) {
      Bits = X.Bits;
      Bits <<= By->getZExtValue();
      Bits.Zero.setLowBits(By->getZExtValue());
    }
    return combine(X.Range.shl(Y.Range), Bits);
  }
  case Instruction::LShr: {
    KnownBits Bits(Width);
    if (By) {
      Bits = X.Bits;
      Bits >>= By->getZExtValue();
    }
    return combine(X.Range.lshr(Y.Range), Bits);
  }
  case Instruction::AShr:
    return fromRange(X.Range.ashr(Y.Range));
  case Instruction::UDiv:
  case Instruction::URem:
  case Instruction::SDiv:
  case Instruction::SRem:
    return fromRange(X.Range.binaryOp(I.getOpcode(), Y.Range));
  default:
    return getUnknown(&I);
  }
}

IntegerFacts ValueFacts::findConversion(const Instruction &I, bool IsSigned,
                                        Context &C, unsigned Depth) {
  constexpr double End = 0x1p31;
  if (!I.getType()->isIntegerTy(32))
    return getUnknown(&I);
  FloatRange X = findFloat(I.getOperand(0), C, Depth);
  // Only the saturating conversions say what becomes of the floats that do not
  // fit. A NaN gives 0, which the bounds include.
  const bool Saturates = isa<CallInst>(I);
  if (Saturates)
    X = {std::max(X.Low, IsSigned ? -End : 0),
         IsSigned ? std::min(X.High, End - 1) : X.High, false};
  if (X.MayBeNaN || X.Low < (IsSigned ? -End : 0) || X.High >= End)
    return getUnknown(&I);
  return fromRange(ConstantRange::getNonEmpty(APInt(32, int64_t(X.Low), true),
                                              APInt(32, int64_t(X.High)) + 1));
}

IntegerFacts ValueFacts::findCall(const CallInst &Call, Context &C,
                                  unsigned Depth) {
  const auto Of = [&](unsigned Operand) {
    return find(Call.getArgOperand(Operand), C, Depth).Range;
  };
  const unsigned Width = Call.getType()->getIntegerBitWidth();
  switch (const Intrinsic::ID ID = Call.getIntrinsicID()) {
  case Intrinsic::umin:
  case Intrinsic::umax:
  case Intrinsic::smin:
  case Intrinsic::smax:
    return fromRange(ConstantRange::intrinsic(ID, {Of(0), Of(1)}));
  case Intrinsic::abs:
    return fromRange(Of(0).abs());
  case Intrinsic::ctpop:
    return fromRange(Of(0).ctpop());
  case Intrinsic::fptosi_sat:
  case Intrinsic::fptoui_sat:
    return findConversion(Call, ID == Intrinsic::fptosi_sat, C, Depth);
  default:
    break;
  }
  if (const std::optional<ConstantRange> Stated = Call.getRange())
    return fromRange(*Stated);

  uint64_t Offset, Count;
  const auto MatchField = [&](unsigned First) {
    return match(Call.getArgOperand(First), m_ConstantInt(Offset)) &&
           match(Call.getArgOperand(First + 1), m_ConstantInt(Count)) &&
           Count != 0 && Offset + Count <= Width;
  };
  const auto BitsOf = [&](unsigned Operand) {
    return find(Call.getArgOperand(Operand), C, Depth).Bits;
  };
  switch (getOpCode(&Call)) {
  case OpCode::UBitExtract:
    if (!MatchField(UBitExtractOp::OffsetArg))
      break;
    return combine(ConstantRange::getFull(Width),
                   BitsOf(0).extractBits(Count, Offset).zext(Width));
  case OpCode::BitInsert: {
    if (!MatchField(BitInsertOp::OffsetArg))
      break;
    KnownBits Bits = BitsOf(0);
    Bits.insertBits(BitsOf(1).extractBits(Count, 0), Offset);
    return combine(ConstantRange::getFull(Width), Bits);
  }
  case OpCode::InputLoad:
    return findInput(Call);
  case OpCode::WaveReadFirst: {
    // The branch conditions hold for the current lanes, but not for the other
    // lanes that the value may come from.
    Context AnyLane;
    return find(Call.getArgOperand(0), AnyLane, Depth);
  }
  default:
    break;
  }
  return getUnknown(&Call);
}

IntegerFacts ValueFacts::findOwn(const Instruction &I, Context &C,
                                 unsigned Depth) {
  if (const auto *Binary = dyn_cast<BinaryOperator>(&I))
    return findBinary(*Binary, C, Depth);
  const unsigned Width = I.getType()->getIntegerBitWidth();
  switch (I.getOpcode()) {
  case Instruction::Call:
    return findCall(cast<CallInst>(I), C, Depth);
  case Instruction::PHI:
    return F ? findPhi(cast<PHINode>(I), Depth) : getUnknown(&I);
  case Instruction::ZExt:
  case Instruction::SExt:
  case Instruction::Trunc:
    return fromRange(find(I.getOperand(0), C, Depth)
                         .Range.castOp(cast<CastInst>(I).getOpcode(), Width));
  case Instruction::FPToSI:
  case Instruction::FPToUI:
    return findConversion(I, isa<FPToSIInst>(I), C, Depth);
  case Instruction::Select: {
    const auto OfArm = [&](bool IsTrue) {
      const Value *Arm = I.getOperand(IsTrue ? 1 : 2);
      IntegerFacts Facts = find(Arm, C, Depth);
      if (const auto *Test = dyn_cast<ICmpInst>(I.getOperand(0)))
        narrow(Facts, Arm,
               {IsTrue ? Test->getPredicate() : Test->getInversePredicate(),
                Test->getOperand(0), Test->getOperand(1)},
               C, Depth);
      return Facts;
    };
    const IntegerFacts IfTrue = OfArm(true);
    return unite(IfTrue, OfArm(false));
  }
  default:
    return getUnknown(&I);
  }
}

IntegerFacts ValueFacts::find(const Value *V, Context &C, unsigned Depth) {
  if (const auto *Number = dyn_cast<ConstantInt>(V))
    return {Number->getValue(), KnownBits::makeConstant(Number->getValue())};
  if (const auto Found = C.Known.find(V); Found != C.Known.end())
    return Found->second;
  if (isa<Constant>(V) || Depth > getMaxDepth() || Steps == 0)
    return getUnknown(V);
  --Steps;

  const auto *Parameter = dyn_cast<Argument>(V);
  IntegerFacts Facts = !Parameter ? findOwn(*cast<Instruction>(V), C, Depth + 1)
                       : Parameter->getRange()
                           ? fromRange(*Parameter->getRange())
                           : getUnknown(V);
  if (Refine) {
    const APInt Last = Facts.Range.getUnsignedMax();
    if (const uint64_t Bound = Refine(V, Last.getLimitedValue());
        Bound < Last.getLimitedValue())
      Facts = combine({APInt::getZero(Last.getBitWidth()),
                       APInt(Last.getBitWidth(), Bound + 1)},
                      Facts.Bits);
  }
  // Without a function the search is so shallow that caching does not pay.
  if (!F)
    return Facts;
  // Cache the facts first, to stop the recursion if a condition refers back to
  // this value.
  C.Known.insert_or_assign(V, Facts);
  for (const Condition &Holds : C.Conditions)
    if (Holds.Left == V || Holds.Right == V) {
      narrow(Facts, V, Holds, C, Depth + 1);
      C.Known.insert_or_assign(V, Facts);
    }
  return Facts;
}

IntegerFacts ValueFacts::getInteger(const Value *V, const BasicBlock *Block) {
  startQuestion(Block);
  return find(V, Current, 0);
}

bool ValueFacts::isAtMost(const Value *V, uint64_t Limit,
                          const BasicBlock *Block) {
  // Try the facts that hold everywhere first: they are cached, and usually
  // suffice.
  Steps = MaxSteps;
  return find(V, Anywhere, 0).Range.getUnsignedMax().ule(Limit) ||
         (!Block->isEntryBlock() &&
          getRange(V, Block).getUnsignedMax().ule(Limit));
}

uint64_t shaderopt::getUpperBound(const Value *V, BoundRefiner Refine) {
  if (const auto *Number = dyn_cast<ConstantInt>(V))
    return Number->getLimitedValue();
  return ValueFacts(Refine).getRange(V).getUnsignedMax().getLimitedValue();
}
