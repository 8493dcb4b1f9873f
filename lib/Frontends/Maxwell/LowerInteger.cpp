//===- LowerInteger.cpp - Lowers integer arithmetic -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Lowers integer additions with their carry chains, multiplications and
/// comparisons.
///
//===----------------------------------------------------------------------===//

#include "Lowerings.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::maxwell;

namespace {

struct Term {
  Value *V;
  bool Negated = false;
};

} // namespace

/// The carry out of `X + Y + CarryIn`, whose low 32 bits are \p Sum.
static Value *getCarry(ShaderBuilder &B, Value *X, Value *Sum, Value *CarryIn) {
  if (auto *Known = dyn_cast<ConstantInt>(CarryIn))
    return Known->isOne() ? B.CreateICmpULE(Sum, X) : B.CreateICmpULT(Sum, X);
  Value *WithCarry = B.CreateICmpULE(Sum, X);
  return B.CreateSelect(CarryIn, WithCarry, B.CreateICmpULT(Sum, X));
}

static Value *getOverflow(ShaderBuilder &B, Value *X, Value *Y, Value *Sum) {
  Value *LeavesX = B.CreateXor(X, Sum);
  return B.CreateIsNeg(B.CreateAnd(LeavesX, B.CreateXor(Y, Sum)));
}

/// Adds two terms as the hardware's adder does. A negated term is its
/// complement plus a carry in, which `.X` takes from the flag instead. Two
/// negations mean that carry alone. Sets the carry and overflow flags, which
/// the caller must keep.
static Value *addTerms(Machine &M, Term X, Term Y) {
  ShaderBuilder &B = M.B;
  Value *CarryIn =
      M.I[Field::X] ? M.flag(CarryFlag) : B.getInt1(X.Negated || Y.Negated);
  if (X.Negated)
    std::swap(X, Y);
  bool Complements = Y.Negated && !X.Negated;
  auto GetAddend = [&] { return Complements ? B.CreateNot(Y.V) : Y.V; };

  Value *Sum;
  if (Complements && !M.I[Field::X]) {
    Sum = B.CreateSub(X.V, Y.V);
  } else {
    Sum = B.CreateAdd(X.V, GetAddend());
    Sum = B.CreateAdd(Sum, B.CreateZExt(CarryIn, M.I32));
  }
  if (M.needs(CarryFlag)) {
    // Without a carry in, the carry of `X - S` is just `X >= S`. Adding a
    // constant is such a subtraction too, of its negation.
    Value *Subtrahend = nullptr;
    if (!M.I[Field::X]) {
      auto *Known = dyn_cast<ConstantInt>(Y.V);
      if (Complements)
        Subtrahend = Y.V;
      else if (Known && !Known->isZero() && !Y.Negated)
        Subtrahend = B.CreateNeg(Known);
    }
    M.setFlag(CarryFlag, Subtrahend ? B.CreateICmpUGE(X.V, Subtrahend)
                                    : getCarry(B, X.V, Sum, CarryIn));
  }
  if (!M.needs(OverflowFlag) && !M.I[Field::Sat])
    return Sum;

  Value *Overflow = getOverflow(B, X.V, GetAddend(), Sum);
  if (M.needs(OverflowFlag))
    M.setFlag(OverflowFlag, Overflow);
  if (!M.I[Field::Sat])
    return Sum;
  Value *Limit = B.CreateSelect(B.CreateIsNeg(Sum), M.number(INT32_MAX),
                                M.number(INT32_MIN));
  return B.CreateSelect(Overflow, Limit, Sum);
}

static void setSum(Machine &M, Value *Sum) {
  M.setResult(Sum, CarryFlag | OverflowFlag);
}

void maxwell::lowerAdd(Machine &M) {
  ShaderBuilder &B = M.B;
  if (M.writesPredicate(Field::Pd))
    return M.refuseInstruction(
        "tests a generic address, which is not supported");
  unsigned Shift = M.I[Field::Shift];
  Value *X = M.source(Operand::A, M.I32);
  if (M.I[Field::High]) {
    Value *FromA = Shift ? B.CreateLShr(X, 32 - Shift) : M.number(0);
    X = B.CreateOr(FromA, B.CreateShl(M.source(Operand::C, M.I32), Shift));
  } else if (Shift) {
    X = B.CreateShl(X, Shift);
  }
  Value *Y = M.source(Operand::B, M.I32);
  setSum(M, addTerms(M, {X, M.isNegated(Operand::A)},
                     {Y, M.isNegated(Operand::B)}));
}

static Term readAdd3Term(Machine &M, Operand Which, Field Part) {
  Value *V = M.source(Which, M.I32);
  if (auto Half = M.I.get<Add3Part>(Part); Half != Add3Part::Whole)
    V = extractBits(M.B, V, Half == Add3Part::High ? 16 : 0, 16);
  return {V, M.isNegated(Which)};
}

static Value *accumulate(ShaderBuilder &B, Value *Sum, Term T) {
  return T.Negated ? B.CreateSub(Sum, T.V) : B.CreateAdd(Sum, T.V);
}

/// A sum of three with the flags. Its carry counts to two.
static void addThreeWithFlags(Machine &M, ArrayRef<Term> Terms) {
  ShaderBuilder &B = M.B;
  Value *Sum = M.number(0), *Carries = M.number(0);
  auto Add = [&](Value *V) {
    Value *Old = std::exchange(Sum, B.CreateAdd(Sum, V));
    if (M.needs(CarryFlag | SecondCarryFlag) && Sum != V && Sum != Old)
      Carries =
          B.CreateAdd(Carries, B.CreateZExt(B.CreateICmpULT(Sum, V), M.I32));
  };
  for (Term T : Terms)
    Add(T.Negated ? B.CreateNot(T.V) : T.V);
  if (M.I[Field::X]) {
    Value *First = B.CreateZExt(M.flag(CarryFlag), M.I32);
    Add(B.CreateAdd(First, B.CreateZExt(M.flag(SecondCarryFlag), M.I32)));
  } else {
    Add(M.number(count_if(Terms, [](Term T) { return T.Negated; })));
  }
  if (M.needs(OverflowFlag))
    M.refuseInstruction("has its overflow flag read, which is not supported");
  if (M.needs(CarryFlag))
    M.setFlag(CarryFlag, B.CreateIsNotNull(Carries));
  if (M.needs(SecondCarryFlag))
    M.setFlag(SecondCarryFlag, B.CreateICmpUGT(Carries, M.number(1)));
  M.setResult(Sum, CarryFlag | SecondCarryFlag);
}

void maxwell::lowerAdd3(Machine &M) {
  ShaderBuilder &B = M.B;
  Term Terms[] = {readAdd3Term(M, Operand::A, Field::PartA),
                  readAdd3Term(M, Operand::B, Field::PartB),
                  readAdd3Term(M, Operand::C, Field::PartC)};
  if (auto Mode = M.I.get<Add3Mode>(Field::Mode); Mode != Add3Mode::Plain) {
    Value *X = accumulate(B, M.number(0), Terms[0]);
    Value *Y = accumulate(B, M.number(0), Terms[1]);
    Terms[0] = {Mode == Add3Mode::ShiftRight
                    ? B.createMaxwellAddShift(X, Y)
                    : B.CreateShl(B.CreateAdd(X, Y), 16)};
    Terms[1] = {M.number(0)};
  }
  if (M.I[Field::X] || M.needs(AllFlags))
    return addThreeWithFlags(M, Terms);
  if (Terms[0].Negated)
    std::swap(Terms[0], Terms[1]);
  Value *Sum = M.number(0);
  for (Term T : Terms)
    Sum = accumulate(B, Sum, T);
  M.set(Field::Rd, Sum);
}

static Value *multiplyHigh(Machine &M, Value *X, Value *Y) {
  ShaderBuilder &B = M.B;
  bool SignedX = M.I[Field::SignedA], SignedY = M.I[Field::SignedB];
  if (SignedX && SignedY)
    return B.createSMulHigh(X, Y);
  Value *High = B.createUMulHigh(X, Y);
  if (SignedX == SignedY)
    return High;
  // A negative factor was taken as 2^32 more than it is.
  if (SignedY)
    std::swap(X, Y);
  return B.CreateSub(High, B.CreateAnd(B.CreateAShr(X, 31), Y));
}

void maxwell::lowerMultiply(Machine &M) {
  ShaderBuilder &B = M.B;
  Value *X = M.source(Operand::A, M.I32), *Y = M.source(Operand::B, M.I32);
  bool High = M.I[Field::High];
  Term Product = {High ? multiplyHigh(M, X, Y) : B.CreateMul(X, Y),
                  M.isNegated(Operand::A)};
  if (M.I.opcode() == Opcode::IMUL)
    return M.setResult(Product.V);
  Term Addend = {M.source(Operand::C, M.I32), M.isNegated(Operand::C)};
  // The high word of a negation borrows from a low word that is not zero.
  if (High && Product.Negated && !Addend.Negated && !M.I[Field::X])
    Product.V = B.CreateAdd(
        Product.V, B.CreateZExt(B.CreateIsNotNull(B.CreateMul(X, Y)), M.I32));
  setSum(M, addTerms(M, Product, Addend));
}

void maxwell::lowerPartMultiply(Machine &M) {
  // A's parts, in pairs of unsigned and signed. B's start at the second pair,
  // and C's have the sign of the product.
  static constexpr struct {
    unsigned First, Count;
  } Parts[] = {{0, 32}, {0, 24}, {0, 16}, {16, 16}};
  auto Read = [&](Operand Which, unsigned Part, bool Signed) {
    return extractBits(M.B, M.source(Which, M.I32), Parts[Part].First,
                       Parts[Part].Count, Signed);
  };
  unsigned PartA = M.I[Field::PartA], PartB = M.I[Field::PartB];
  Value *X = Read(Operand::A, PartA / 2, PartA % 2);
  Value *Y = Read(Operand::B, PartB / 2 + 1, PartB % 2);
  Value *Z = Read(Operand::C, M.I[Field::PartC], (PartA | PartB) % 2);
  setSum(M, addTerms(M, {M.B.CreateMul(X, Y)}, {Z}));
}

void maxwell::lowerShortMultiply(Machine &M) {
  ShaderBuilder &B = M.B;
  Value *X = M.source(Operand::A, M.I32), *Y = M.source(Operand::B, M.I32);
  Value *Z = M.source(Operand::C, M.I32);
  unsigned Factors = M.I[Field::PartA] * HighA | M.I[Field::PartB] * HighB |
                     M.I[Field::SignedA] * SignedA |
                     M.I[Field::SignedB] * SignedB |
                     M.I[Field::Left] * ShiftProduct;
  unsigned Mode = Factors | M.I[Field::Mode] * LowC;
  bool Merges = M.I[Field::Merge];
  if (!M.I[Field::X] && !M.needs(AllFlags))
    return M.set(Field::Rd,
                 B.createMaxwellXmad(X, Y, Z, Mode | Merges * MergeB));

  // The flags come from the last addition, so that must stand alone.
  Value *Product = B.createMaxwellXmad(X, Y, M.number(0), Factors);
  if (Mode != Factors)
    Z = B.CreateSub(B.createMaxwellXmad(X, Y, Z, Mode), Product);
  Value *Sum = addTerms(M, {Product}, {Z});
  setSum(M, Merges ? insertBits(B, Sum, Y, 16, 16) : Sum);
}

/// One word of a longer minimum, from the top down. The zero flag says that the
/// words so far are equal, and otherwise the sign flag that A is less.
static void lowerLongMinMax(Machine &M, Value *X, Value *Y, Value *WantsMin) {
  ShaderBuilder &B = M.B;
  Value *Less = compareIntegers(B, IntTest::LT, M.I[Field::Signed], X, Y);
  Value *Equal = B.CreateICmpEQ(X, Y);
  if (M.I.get<MinMaxMode>(Field::Mode) != MinMaxMode::High) {
    Value *Open = M.flag(ZeroFlag);
    Less = B.CreateSelect(Open, Less, M.flag(SignFlag));
    Equal = B.CreateAnd(Open, Equal);
  }
  if (M.needs(ZeroFlag | SignFlag)) {
    M.setFlag(ZeroFlag, Equal);
    M.setFlag(SignFlag, Less);
  }
  M.setResult(B.CreateSelect(B.CreateXor(Less, WantsMin), Y, X),
              ZeroFlag | SignFlag);
}

void maxwell::lowerMinMax(Machine &M) {
  Value *X = M.source(Operand::A, M.I32), *Y = M.source(Operand::B, M.I32);
  Value *WantsMin = M.predicate(Field::Pc);
  bool Signed = M.I[Field::Signed];
  if (M.I.get<MinMaxMode>(Field::Mode) != MinMaxMode::Plain)
    return lowerLongMinMax(M, X, Y, WantsMin);
  if (auto *Known = dyn_cast<ConstantInt>(WantsMin))
    return M.setResult(createMinMax(M.B, X, Y, Known->isZero(), Signed));
  Value *Less = compareIntegers(M.B, IntTest::LT, Signed, X, Y);
  M.setResult(M.B.CreateSelect(M.B.CreateXor(Less, WantsMin), Y, X));
}

/// How the low words compared, by the flags of their difference.
static Value *testLowWords(Machine &M, IntTest Test) {
  static constexpr Condition Conditions[] = {
      Condition::F,  Condition::LO, Condition::EQU, Condition::LS,
      Condition::HI, Condition::NE, Condition::HS,  Condition::T};
  return testCondition(M, Conditions[unsigned(Test)]);
}

void maxwell::lowerIntSet(Machine &M) {
  Value *X = M.source(Operand::A, M.I32), *Y = M.source(Operand::B, M.I32);
  auto Test = M.I.get<IntTest>(Field::Test);
  Value *Result = compareIntegers(M.B, Test, M.I[Field::Signed], X, Y);
  if (M.I[Field::X]) {
    Value *Low = testLowWords(M, Test);
    Result = M.B.CreateSelect(M.B.CreateICmpEQ(X, Y), Low, Result);
  }
  finishSet(M, Result);
}

void maxwell::lowerIntSelect(Machine &M) {
  Value *X = M.source(Operand::A);
  Value *Y = M.source(Operand::B, X->getType());
  Value *First =
      compareIntegers(M.B, M.I.get<IntTest>(Field::Test), M.I[Field::Signed],
                      M.source(Operand::C, M.I32), M.number(0));
  M.set(Field::Rd, M.B.CreateSelect(First, X, Y));
}
