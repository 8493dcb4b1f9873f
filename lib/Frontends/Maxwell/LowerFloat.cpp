//===- LowerFloat.cpp - Lowers float arithmetic ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Lowers the arithmetic on floats, doubles and packed halves. Halves are
/// computed as floats, and rounded when they are packed.
///
//===----------------------------------------------------------------------===//

#include "Lowerings.h"
#include "Rounding.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::maxwell;

static Type *getFloatType(Machine &M) {
  switch (M.I.opcode()) {
  case Opcode::DADD:
  case Opcode::DMUL:
  case Opcode::DFMA:
  case Opcode::DMNMX:
  case Opcode::DSET:
  case Opcode::DSETP:
    return M.B.getDoubleTy();
  default:
    return M.F32;
  }
}

/// Applies saturation and denormal flushing to a result.
static Value *finish(Machine &M, Value *V) {
  return M.flush(M.I[Field::Sat] ? M.B.createSaturate(V) : V);
}

static Value *createSum(ShaderBuilder &B, Value *X, Value *Y) {
  // Compilers move, negate and saturate by adding -0.
  if (auto *Zero = dyn_cast<Constant>(X); Zero && Zero->isNegativeZeroValue())
    return Y;
  if (auto *Zero = dyn_cast<Constant>(Y); Zero && Zero->isNegativeZeroValue())
    return X;
  if (auto *Negation = dyn_cast<UnaryOperator>(Y))
    return B.CreateFSub(X, Negation->getOperand(0));
  if (auto *Negation = dyn_cast<UnaryOperator>(X))
    return B.CreateFSub(Y, Negation->getOperand(0));
  return B.CreateFAdd(X, Y);
}

/// Whether \p V is an interpolated input, whose last bits are the host's
/// choice.
static bool isInterpolated(Machine &M, Value *V) {
  if (auto *Divided = dyn_cast<BinaryOperator>(V);
      Divided && Divided->getOpcode() == llvm::Instruction::FMul &&
      Divided->hasAllowContract())
    V = Divided->getOperand(0);
  auto *Load = dyn_cast<InputLoadOp>(V);
  if (!Load || M.IF.Stage != Stage::Pixel)
    return isa<InterpolateOp>(V);
  const Varying &Input = M.IF.Inputs[Load->getVarying()];
  return !Input.isBuiltin() && Input.Interpolation != Interpolation::Flat;
}

/// `X * Y + Z`, of which \p Z may be null.
static Value *createProduct(Machine &M, Value *X, Value *Y, Value *Z) {
  ShaderBuilder &B = M.B;
  if (M.I.get<FlushMode>(Field::Denormals) == FlushMode::FMZ) {
    Value *Zero = B.getFloat(0);
    Value *AnyZero = B.CreateFCmpOEQ(X, Zero);
    AnyZero = B.CreateOr(AnyZero, B.CreateFCmpOEQ(Y, Zero));
    X = B.CreateSelect(AnyZero, Zero, X);
    Y = B.CreateSelect(AnyZero, Zero, Y);
  }
  // NVIDIA's compiler finishes an interpolation with a product that rounds to
  // zero.
  if (auto Mode = M.I.get<Rounding>(Field::Round);
      Mode != Rounding::Nearest &&
      (Z || (!isInterpolated(M, X) && !isInterpolated(M, Y))))
    return roundMulAdd(B, Mode, X, Y, Z, M.I[Field::Denormals]);
  return Z ? B.createMath(Intrinsic::fma, {X, Y, Z}) : B.CreateFMul(X, Y);
}

void maxwell::lowerFloatAdd(Machine &M) {
  Value *X = M.floatSource(Operand::A, getFloatType(M));
  Value *Y = M.floatSource(Operand::B, getFloatType(M));
  auto Mode = M.I.get<Rounding>(Field::Round);
  M.setResult(finish(
      M, Mode == Rounding::Nearest
             ? createSum(M.B, X, Y)
             : roundMulAdd(M.B, Mode, X, nullptr, Y, M.I[Field::Denormals])));
}

void maxwell::lowerFloatMultiply(Machine &M) {
  Type *T = getFloatType(M);
  Value *X = M.floatSource(Operand::A, T);
  Value *Y = M.floatSource(Operand::B, T);
  Value *Z = M.I.has(Field::NegC) ? M.floatSource(Operand::C, T) : nullptr;
  static constexpr float Scales[] = {1, 0.5, 0.25, 0.125, 8, 4, 2};
  if (unsigned Scale = M.I[Field::Scale])
    X = M.B.CreateFMul(X, M.B.getFloat(Scales[Scale]));
  M.setResult(finish(M, createProduct(M, X, Y, Z)));
}

void maxwell::lowerFloatMinMax(Machine &M) {
  Value *X = M.floatSource(Operand::A, getFloatType(M));
  Value *Y = M.floatSource(Operand::B, getFloatType(M));
  auto Choose = [&](bool Min) {
    return M.B.createMath(Min ? Intrinsic::minimumnum : Intrinsic::maximumnum,
                          {X, Y});
  };
  Value *WantsMin = M.predicate(Field::Pc);
  if (auto *Known = dyn_cast<ConstantInt>(WantsMin))
    return M.setResult(Choose(Known->isOne()));
  Value *Min = Choose(true);
  M.setResult(M.B.CreateSelect(WantsMin, Min, Choose(false)));
}

void maxwell::lowerFloatSet(Machine &M) {
  Value *X = M.floatSource(Operand::A, getFloatType(M));
  Value *Y = M.floatSource(Operand::B, getFloatType(M));
  finishSet(M, compareFloats(M.B, M.I.get<Condition>(Field::Test), X, Y));
}

void maxwell::lowerFloatSelect(Machine &M) {
  Value *X = M.source(Operand::A);
  Value *Y = M.source(Operand::B, X->getType());
  Value *First =
      compareFloats(M.B, M.I.get<Condition>(Field::Test),
                    M.flush(M.source(Operand::C, M.F32)), M.B.getFloat(0));
  M.set(Field::Rd, M.B.CreateSelect(First, X, Y));
}

/// Chooses a division's slow path, which is right for all operands, unless the
/// fast one can neither overflow nor underflow.
void maxwell::lowerDivisionCheck(Machine &M) {
  ShaderBuilder &B = M.B;
  constexpr float Largest = 0x1p50f;
  Value *Slow = B.getFalse();
  for (Operand Which : {Operand::A, Operand::B}) {
    Value *Size = B.createMath(Intrinsic::fabs, M.source(Which, M.F32));
    Slow = B.CreateOr(Slow, B.CreateFCmpUGT(Size, B.getFloat(Largest)));
    Slow = B.CreateOr(Slow, B.CreateFCmpOLT(Size, B.getFloat(1 / Largest)));
  }
  M.setPredicate(Field::Pd, Slow);
}

/// The host's sin, cos and exp2 need no range reduction, so this is a move.
void maxwell::lowerRangeReduction(Machine &M) {
  M.set(Field::Rd, M.floatSource(Operand::B, M.F32));
}

/// Takes and gives the high word of a double.
static void lowerDoubleEstimate(Machine &M, bool Root) {
  ShaderBuilder &B = M.B;
  Value *Words = B.createVector({M.number(0), M.source(Operand::A, M.I32)});
  Value *X = M.modifyFloat(Operand::A, B.CreateBitCast(Words, B.getDoubleTy()));
  X = Root ? B.createRSqrt(X)
           : B.CreateFDiv(ConstantFP::get(X->getType(), 1), X);
  Words = B.CreateBitCast(finish(M, X), Words->getType());
  M.set(Field::Rd, B.createComponent(Words, 1));
}

void maxwell::lowerMathFunction(Machine &M) {
  ShaderBuilder &B = M.B;
  auto Function = M.I.get<MathFunction>(Field::Mode);
  if (Function == MathFunction::Rcp64H || Function == MathFunction::Rsq64H)
    return lowerDoubleEstimate(M, Function == MathFunction::Rsq64H);
  static constexpr Intrinsic::ID Intrinsics[] = {
      Intrinsic::cos, Intrinsic::sin, Intrinsic::exp2, Intrinsic::log2};
  Value *X = M.floatSource(Operand::A, M.F32);
  // These are approximations, so the host may optimize them freely.
  B.setPrecise(false);
  if (Function == MathFunction::Rcp)
    X = B.CreateFDiv(B.getFloat(1), X);
  else if (Function == MathFunction::Rsq)
    X = B.createRSqrt(X);
  else if (Function == MathFunction::Sqrt)
    X = B.createMath(Intrinsic::sqrt, X);
  else
    X = B.createMath(Intrinsics[unsigned(Function)], X);
  M.set(Field::Rd, finish(M, X));
  B.setPrecise(true);
}

namespace {

using HalfPair = std::array<Value *, 2>;

} // namespace

static Value *flushHalf(Machine &M, Value *V) {
  return M.I[Field::Denormals] ? M.B.createQuantize(V) : V;
}

static HalfPair readHalves(Machine &M, Operand Which) {
  static constexpr Field Parts[] = {Field::PartA, Field::PartB, Field::PartC};
  Field Part = Parts[unsigned(Which)];
  bool IsImmediate = Which == Operand::B && M.I.has(Field::ImmHigh);
  auto Swizzle = M.I.get<HalfSwizzle>(Part);
  // A constant has no swizzle, and is always one float.
  if (Swizzle == HalfSwizzle::F32 || (M.I.has(Field::Bank) && !M.I.has(Part))) {
    Value *V = M.floatSource(Which, M.F32);
    return {V, V};
  }
  Value *Halves = M.B.createUnpackHalf2x16(
      IsImmediate ? M.number(M.I[Field::ImmHigh] << 16 | M.I[Field::Imm])
                  : M.source(Which, M.I32));
  auto Read = [&](unsigned Index) {
    return M.modifyFloat(Which,
                         flushHalf(M, M.B.createComponent(Halves, Index)));
  };
  Value *First = Read(Swizzle == HalfSwizzle::High);
  return {First, Swizzle == HalfSwizzle::Both ? Read(1) : First};
}

void maxwell::lowerHalfArithmetic(Machine &M) {
  ShaderBuilder &B = M.B;
  HalfPair X = readHalves(M, Operand::A), Y = readHalves(M, Operand::B), Z = {};
  if (M.I.opcode() == Opcode::HFMA2)
    Z = readHalves(M, Operand::C);
  auto Compute = [&](unsigned Lane) {
    return finish(M, M.I.opcode() == Opcode::HADD2
                         ? createSum(B, X[Lane], Y[Lane])
                         : createProduct(M, X[Lane], Y[Lane], Z[Lane]));
  };

  auto Merge = M.I.get<HalfMerge>(Field::Merge);
  Value *First = Compute(Merge == HalfMerge::High);
  if (Merge == HalfMerge::F32)
    return M.set(Field::Rd, First);
  First = flushHalf(M, First);
  if (Merge == HalfMerge::Both)
    return M.set(Field::Rd, packHalves(B, First, flushHalf(M, Compute(1))));
  Value *Old = M.get(Field::Rd, M.I32);
  M.set(Field::Rd, insertBits(B, Old, packHalves(B, First),
                              Merge == HalfMerge::High ? 16 : 0, 16));
}

void maxwell::lowerHalfSet(Machine &M) {
  ShaderBuilder &B = M.B;
  HalfPair X = readHalves(M, Operand::A), Y = readHalves(M, Operand::B);
  auto Test = M.I.get<Condition>(Field::Test);
  HalfPair Results = {compareFloats(B, Test, X[0], Y[0]),
                      compareFloats(B, Test, X[1], Y[1])};
  if (M.I[Field::BothHalves])
    return finishSet(M, B.CreateAnd(Results[0], Results[1]));

  Value *Other = M.predicate(Field::Pc);
  for (Value *&Result : Results)
    Result = combine(B, M.I.get<Logic>(Field::Combine), Result, Other);
  if (M.I.opcode() == Opcode::HSETP2) {
    M.setPredicate(Field::Pd, Results[0]);
    return M.setPredicate(Field::Pq, Results[1]);
  }
  constexpr uint32_t HalfOne = 0x3c00;
  uint32_t True = M.I[Field::BoolFloat] ? HalfOne : UINT16_MAX;
  Value *Low = B.CreateSelect(Results[0], M.number(True), M.number(0));
  Value *High = B.CreateSelect(Results[1], M.number(True << 16), M.number(0));
  M.set(Field::Rd, B.CreateOr(Low, High));
}
