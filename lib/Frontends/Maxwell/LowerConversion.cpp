//===- LowerConversion.cpp - Lowers conversions ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Lowers the conversions among floats and integers of all sizes.
///
//===----------------------------------------------------------------------===//

#include "Lowerings.h"
#include "Rounding.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::maxwell;

static unsigned getBits(NumberSize Size) { return 8 << unsigned(Size); }

/// A half becomes a float.
static Value *readFloat(Machine &M) {
  auto Size = M.I.get<NumberSize>(Field::SrcSize);
  if (Size != NumberSize::Half)
    return M.floatSource(
        Operand::B, Size == NumberSize::Double ? M.B.getDoubleTy() : M.F32);
  unsigned Index = !M.I.has(Field::Imm) && M.I[Field::PartB];
  return M.modifyFloat(Operand::B,
                       unpackHalf(M.B, M.source(Operand::B, M.I32), Index));
}

static Value *roundToWhole(Machine &M, Value *V) {
  static constexpr Intrinsic::ID Intrinsics[] = {
      Intrinsic::roundeven, Intrinsic::floor, Intrinsic::ceil,
      Intrinsic::trunc};
  return M.B.createMath(Intrinsics[M.I[Field::Round]], V);
}

/// Narrows or widens a float or a double to the destination's size.
static void writeFloat(Machine &M, Value *V) {
  auto Size = M.I.get<NumberSize>(Field::DstSize);
  // Between equal sizes, the field says how to round to a whole number.
  bool IsExact = M.I.opcode() == Opcode::F2F &&
                 Size == M.I.get<NumberSize>(Field::SrcSize);
  auto Mode = IsExact ? Rounding::Nearest : M.I.get<Rounding>(Field::Round);
  if (Size == NumberSize::Double)
    V = M.B.CreateFPExt(V, M.B.getDoubleTy());
  else if (V->getType()->isDoubleTy())
    V = M.flush(roundToFloat(M.B, Mode, V));
  if (M.I[Field::Sat])
    V = M.B.createSaturate(V);
  M.setResult(V);
  if (Size == NumberSize::Half)
    M.set(Field::Rd, roundToHalf(M.B, Mode, V));
}

void maxwell::lowerFloatToFloat(Machine &M) {
  Value *V = readFloat(M);
  bool ToWhole =
      M.I[Field::ToInteger] && M.I[Field::DstSize] == M.I[Field::SrcSize];
  writeFloat(M, ToWhole ? roundToWhole(M, V) : V);
}

/// Whether \p V comes from a conversion that may round, through at most a few
/// operations of one operand.
static bool isRoundedConversion(Value *V) {
  constexpr unsigned MaxDistance = 4;
  auto *From = dyn_cast<llvm::Instruction>(V);
  for (unsigned Step = 0;
       Step != MaxDistance &&
       isa_and_present<FPExtInst, UnaryOperator, IntrinsicInst>(From);
       ++Step)
    From = dyn_cast<llvm::Instruction>(From->getOperand(0));
  if (isa_and_present<SIToFPInst, UIToFPInst>(From))
    return int(From->getOperand(0)->getType()->getIntegerBitWidth()) >
           From->getType()->getFPMantissaWidth();
  return isa_and_present<FPTruncInst>(From);
}

/// Drivers merge a conversion to an integer with the conversion before it, even
/// if that rounds. An operation on the bits, which changes only a NaN, keeps
/// the two apart.
static Value *hideConversion(ShaderBuilder &B, Value *V) {
  if (!isRoundedConversion(V))
    return V;
  Type *T = B.getIntNTy(V->getType()->getPrimitiveSizeInBits());
  return B.CreateBitCast(
      createUMin(B, B.CreateBitCast(V, T), ConstantInt::getSigned(T, -2)),
      V->getType());
}

void maxwell::lowerFloatToInt(Machine &M) {
  Value *V = hideConversion(M.B, readFloat(M));
  unsigned Bits = getBits(M.I.get<NumberSize>(Field::DstSize));
  // With 64 bits on either side, a NaN gives the top bit alone.
  Value *IsNaN = Bits == 64 || V->getType()->isDoubleTy()
                     ? M.B.CreateFCmpUNO(V, V)
                     : M.B.getFalse();
  if (M.I.get<Rounding>(Field::Round) != Rounding::Zero)
    V = roundToWhole(M, V);
  bool Signed = M.I[Field::DstSigned];
  unsigned Width = std::max(Bits, 32u);
  V = M.B.createSaturatingCast(V, M.B.getIntNTy(Width), Signed);
  APInt Top = APInt::getSignMask(Bits);
  M.setResult(M.B.CreateSelect(
      IsNaN, M.B.getInt(Signed ? Top.sext(Width) : Top.zext(Width)),
      saturateInteger(M.B, V, Signed, Bits, Signed)));
}

namespace {

struct Integer {
  Value *V;
  bool Signed;
};

} // namespace

/// The source in 32 or 64 bits, with its absolute value but not its negation.
static Integer readInteger(Machine &M) {
  unsigned Bits = getBits(M.I.get<NumberSize>(Field::SrcSize));
  bool Signed = M.I[Field::SrcSigned];
  Value *V = M.source(Operand::B, M.B.getIntNTy(std::max(Bits, 32u)));
  if (Bits < 32)
    V = extractBits(M.B, V, M.I[Field::PartB] * 8, Bits, Signed);
  if (!Signed || !M.I[Field::AbsB])
    return {V, Signed};
  return {M.B.createMath(Intrinsic::abs, {V, M.B.getFalse()}), false};
}

void maxwell::lowerIntToFloat(Machine &M) {
  auto [V, Signed] = readInteger(M);
  bool Negates = M.isNegated(Operand::B);
  auto Mode = M.I.get<Rounding>(Field::Round);
  if (Negates && (Mode == Rounding::Up || Mode == Rounding::Down))
    Mode = Mode == Rounding::Up ? Rounding::Down : Rounding::Up;
  if (M.I.get<NumberSize>(Field::SrcSize) < NumberSize::Word)
    Mode = Rounding::Nearest;
  bool ToDouble = M.I.get<NumberSize>(Field::DstSize) == NumberSize::Double;
  V = roundInteger(M.B, Mode, V, Signed, ToDouble ? M.B.getDoubleTy() : M.F32);
  // Unlike a negation, this leaves zero positive.
  writeFloat(M, Negates ? M.B.CreateFSub(ConstantFP::getZero(V->getType()), V)
                        : V);
}

void maxwell::lowerIntToInt(Machine &M) {
  ShaderBuilder &B = M.B;
  auto [V, Signed] = readInteger(M);
  bool Saturates = M.I[Field::Sat], ToSigned = M.I[Field::DstSigned];
  unsigned Bits = getBits(M.I.get<NumberSize>(Field::DstSize));
  if (M.isNegated(Operand::B)) {
    // The negation of a word may need 33 bits.
    if (Saturates && M.I.get<NumberSize>(Field::SrcSize) == NumberSize::Word)
      V = B.CreateIntCast(V, B.getInt64Ty(), Signed);
    V = B.CreateNeg(V);
    Signed = true;
  }
  if (Saturates)
    return M.setResult(
        B.CreateTrunc(saturateInteger(B, V, Signed, Bits, ToSigned), M.I32));
  // ptxas takes a byte that was widened to a half to have zeros above it.
  bool Widens = M.I[Field::SrcSize] < M.I[Field::DstSize];
  M.setResult(extractBits(B, V, 0, Bits, ToSigned && !Widens));
}
