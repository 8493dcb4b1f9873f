//===- BitExpansions.cpp - Bit operations as arithmetic -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Expands each bit operation without branches, and without integers narrower
/// than its operands.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/IR/BitExpansions.h"
#include "shaderopt/IR/ShaderBuilder.h"

using namespace llvm;
using namespace shaderopt;

static constexpr unsigned WordBits = 32;

/// The fields of a `float`, and of a half.
static constexpr unsigned FloatMantissaBits = 23, FloatBias = 127;
static constexpr unsigned HalfBits = 16, HalfMantissaBits = 10, HalfBias = 15;
static constexpr uint32_t FloatExponent = 0x7f800000;
static constexpr uint32_t HalfSign = 0x8000, HalfExponent = 0x7c00;
/// What a half's bits are shifted by to become a `float`, and what is added.
static constexpr unsigned ExtraBits = FloatMantissaBits - HalfMantissaBits;
static constexpr uint32_t ExtraBias = (FloatBias - HalfBias)
                                      << FloatMantissaBits;
/// The smallest positive half, which is a denormal.
static constexpr float LeastHalf = 0x1p-24F;

namespace {

class BitExpander {
public:
  BitExpander(ShaderBuilder &B, CallInst &Call)
      : B(B), Call(Call), T(Call.getType()), X(Call.getArgOperand(0)) {}

  Value *expand();

private:
  Value *splat(Value *Scalar) {
    return B.createVector(SmallVector<Value *, 4>(getWidth(T), Scalar));
  }
  Value *getShift(unsigned Operand) {
    return splat(B.CreateAnd(Call.getArgOperand(Operand), WordBits - 1));
  }
  Value *getMask(unsigned Operand);
  /// Packs each component of the operand as \p Field says, or the reverse.
  /// @{
  Value *pack(function_ref<Value *(Value *, unsigned Bits)> Field);
  Value *unpack(function_ref<Value *(Value *, unsigned Bits)> Number);
  /// @}

  Value *reverseBits();
  Value *countBits();
  Value *findHighestBit();
  Value *extractBits(bool IsSigned);
  Value *insertBits();
  Value *multiplyHigh(bool IsSigned);
  Value *packNormalized(bool IsSigned);
  Value *unpackNormalized(bool IsSigned);
  Value *toHalf(Value *Float);
  Value *fromHalf(Value *Half);
  Value *quantize();

  ShaderBuilder &B;
  CallInst &Call;
  /// The result's type, and the first operand.
  Type *T;
  Value *X;
};

} // namespace

/// A mask with as many low bits set as the given operand says, from 0 to 32.
Value *BitExpander::getMask(unsigned Operand) {
  Value *Count = Call.getArgOperand(Operand);
  Value *High = B.CreateShl(B.getInt32(~0U), B.CreateAnd(Count, WordBits - 1));
  Value *IsAll = B.CreateICmpUGE(Count, B.getIndex(WordBits));
  return splat(B.CreateSelect(IsAll, B.getInt32(~0U), B.CreateNot(High)));
}

Value *BitExpander::reverseBits() {
  Value *V = X;
  uint32_t Mask = ~0U;
  for (unsigned Distance = WordBits / 2; Distance; Distance /= 2) {
    Mask ^= Mask << Distance;
    Value *Up = B.CreateShl(B.CreateAnd(V, Mask), Distance);
    V = B.CreateOr(Up, B.CreateAnd(B.CreateLShr(V, Distance), Mask));
  }
  return V;
}

/// Adds neighbouring fields of 1, 2 and 4 bits, and then the four bytes.
Value *BitExpander::countBits() {
  Value *V = X;
  for (const auto &[Distance, Mask] :
       {std::pair(1, 0x55555555), {2, 0x33333333}, {4, 0x0f0f0f0f}}) {
    Value *Low = B.CreateAnd(V, Mask);
    V = B.CreateAdd(Low, B.CreateAnd(B.CreateLShr(V, Distance), Mask));
  }
  return B.CreateLShr(B.CreateMul(V, ConstantInt::get(T, 0x01010101)),
                      WordBits - CHAR_BIT);
}

/// Reads the exponent of the number as a `float`. With the next bit cleared,
/// the conversion cannot round up to another power of two.
Value *BitExpander::findHighestBit() {
  Value *Sparse = B.CreateAnd(X, B.CreateNot(B.CreateLShr(X, 1)));
  Value *Float = B.CreateUIToFP(Sparse, T->getWithNewType(B.getFloatTy()));
  Value *Exponent = B.CreateLShr(B.CreateBitCast(Float, T), FloatMantissaBits);
  return B.createMath(Intrinsic::smax,
                      {B.CreateSub(Exponent, ConstantInt::get(T, FloatBias)),
                       Constant::getAllOnesValue(T)});
}

Value *BitExpander::extractBits(bool IsSigned) {
  Value *Mask = getMask(UBitExtractOp::CountArg);
  Value *Field =
      B.CreateAnd(B.CreateLShr(X, getShift(UBitExtractOp::OffsetArg)), Mask);
  if (!IsSigned)
    return Field;
  Value *Sign = B.CreateXor(Mask, B.CreateLShr(Mask, 1));
  return B.CreateSub(B.CreateXor(Field, Sign), Sign);
}

Value *BitExpander::insertBits() {
  Value *Offset = getShift(BitInsertOp::OffsetArg);
  Value *Mask = B.CreateShl(getMask(BitInsertOp::CountArg), Offset);
  Value *Field = B.CreateAnd(
      B.CreateShl(Call.getArgOperand(BitInsertOp::FieldArg), Offset), Mask);
  return B.CreateOr(Field, B.CreateAnd(X, B.CreateNot(Mask)));
}

/// Long multiplication, with each operand split into two halves.
Value *BitExpander::multiplyHigh(bool IsSigned) {
  const unsigned Bits = T->getScalarSizeInBits();
  const auto Low = [&](Value *V) { return B.CreateAnd(V, maxUIntN(Bits / 2)); };
  const auto High = [&](Value *V) { return B.CreateLShr(V, Bits / 2); };
  const auto MulAdd = [&](Value *L, Value *R, Value *Carry) {
    return B.CreateAdd(B.CreateMul(L, R), Carry);
  };
  Value *Y = Call.getArgOperand(1);
  Value *X0 = Low(X), *X1 = High(X), *Y0 = Low(Y), *Y1 = High(Y);
  Value *First = MulAdd(X1, Y0, High(B.CreateMul(X0, Y0)));
  Value *Second = MulAdd(X0, Y1, Low(First));
  Value *Result = MulAdd(X1, Y1, High(First));
  Result = B.CreateAdd(Result, High(Second));
  if (!IsSigned)
    return Result;
  Result = B.CreateSub(Result, B.CreateAnd(B.CreateAShr(X, Bits - 1), Y));
  return B.CreateSub(Result, B.CreateAnd(B.CreateAShr(Y, Bits - 1), X));
}

Value *BitExpander::pack(function_ref<Value *(Value *, unsigned)> Field) {
  const unsigned Count = getWidth(X->getType()), Bits = WordBits / Count;
  Value *Word = Field(B.createComponent(X, 0), Bits);
  for (const uint64_t I : seq(1U, Count))
    Word = B.CreateOr(
        Word, B.CreateShl(Field(B.createComponent(X, I), Bits), I * Bits));
  return Word;
}

/// \p Number gets each field in the low bits, with the later ones above it.
Value *BitExpander::unpack(function_ref<Value *(Value *, unsigned)> Number) {
  const unsigned Bits = WordBits / getWidth(T);
  SmallVector<Value *, 4> Components;
  for (const uint64_t I : seq(getWidth(T)))
    Components.push_back(Number(B.CreateLShr(X, I * Bits), Bits));
  return B.createVector(Components);
}

Value *BitExpander::packNormalized(bool IsSigned) {
  return pack([&](Value *V, unsigned Bits) {
    V = B.createMath(Intrinsic::maximumnum, {V, B.getFloat(IsSigned ? -1 : 0)});
    V = B.createMath(Intrinsic::minimumnum, {V, B.getFloat(1)});
    V = B.CreateFMul(V, B.getFloat(maxUIntN(Bits - IsSigned)));
    V = B.createMath(Intrinsic::roundeven, V);
    return IsSigned ? B.CreateAnd(B.CreateFPToSI(V, T), maxUIntN(Bits))
                    : B.CreateFPToUI(V, T);
  });
}

Value *BitExpander::unpackNormalized(bool IsSigned) {
  return unpack([&](Value *V, unsigned Bits) {
    V = IsSigned
            ? B.CreateAShr(B.CreateShl(V, WordBits - Bits), WordBits - Bits)
            : B.CreateAnd(V, maxUIntN(Bits));
    V = B.CreateFDiv(B.CreateSIToFP(V, B.getFloatTy()),
                     B.getFloat(maxUIntN(Bits - IsSigned)));
    return IsSigned ? B.createFMax(V, B.getFloat(-1)) : V;
  });
}

/// Rounds to the nearest half, and a tie to the even one.
Value *BitExpander::toHalf(Value *Float) {
  constexpr uint32_t QuietNaN = 0x7e00;
  constexpr uint32_t LeastNormal = ExtraBias + (1U << FloatMantissaBits);
  Value *Bits = B.CreateBitCast(Float, B.getInt32Ty());
  Value *Size = B.CreateAnd(Bits, INT32_MAX);
  Value *IsOdd = B.CreateAnd(B.CreateLShr(Size, ExtraBits), 1);
  Value *Rounded =
      B.CreateAdd(B.CreateAdd(Size, IsOdd),
                  B.getInt32((1U << (ExtraBits - 1)) - 1 - ExtraBias));
  Value *Normal =
      B.createMath(Intrinsic::umin, {B.CreateLShr(Rounded, ExtraBits),
                                     B.getInt32(HalfExponent)});
  Value *Steps = B.CreateFMul(B.createMath(Intrinsic::fabs, Float),
                              B.getFloat(1 / LeastHalf));
  Value *Denormal =
      B.CreateFPToUI(B.createMath(Intrinsic::roundeven, Steps), B.getInt32Ty());
  Value *Half = B.CreateSelect(B.CreateICmpULT(Size, B.getInt32(LeastNormal)),
                               Denormal, Normal);
  Half = B.CreateSelect(B.CreateICmpUGT(Size, B.getInt32(FloatExponent)),
                        B.getInt32(QuietNaN), Half);
  return B.CreateOr(Half, B.CreateAnd(B.CreateLShr(Bits, HalfBits), HalfSign));
}

Value *BitExpander::fromHalf(Value *Half) {
  Value *Size = B.CreateAnd(Half, HalfSign - 1);
  Value *Shifted = B.CreateShl(Size, ExtraBits);
  Value *IsFinite = B.CreateICmpULT(Size, B.getInt32(HalfExponent));
  Value *Bits =
      B.CreateAdd(Shifted, B.CreateSelect(IsFinite, B.getInt32(ExtraBias),
                                          B.getInt32(2 * ExtraBias)));
  Value *Denormal = B.CreateBitCast(
      B.CreateFMul(B.CreateUIToFP(Size, B.getFloatTy()), B.getFloat(LeastHalf)),
      B.getInt32Ty());
  Bits =
      B.CreateSelect(B.CreateICmpULT(Size, B.getInt32(1U << HalfMantissaBits)),
                     Denormal, Bits);
  Value *Sign = B.CreateShl(B.CreateAnd(Half, HalfSign), HalfBits);
  return B.CreateBitCast(B.CreateOr(Bits, Sign), B.getFloatTy());
}

Value *BitExpander::quantize() {
  SmallVector<Value *, 4> Components;
  for (const unsigned I : seq(getWidth(T))) {
    Value *Pair = B.createVector({B.createComponent(X, I), B.getFloat(0)});
    Value *Bits = B.createPackHalf2x16(Pair);
    Value *IsDenormal = B.CreateIsNull(B.CreateAnd(Bits, HalfExponent));
    Bits = B.CreateSelect(IsDenormal, B.CreateAnd(Bits, HalfSign), Bits);
    Components.push_back(B.createComponent(B.createUnpackHalf2x16(Bits), 0));
  }
  return B.createVector(Components);
}

Value *BitExpander::expand() {
  if (Call.getIntrinsicID() == Intrinsic::bitreverse)
    return reverseBits();
  if (Call.getIntrinsicID() == Intrinsic::ctpop)
    return countBits();
  switch (const OpCode Code = getOpCode(&Call)) {
  case OpCode::FindUMSB:
    return findHighestBit();
  case OpCode::FindLSB:
    return B.createFindUMSB(B.CreateAnd(X, B.CreateNeg(X)));
  case OpCode::FindSMSB:
    return B.createFindUMSB(B.CreateXor(X, B.CreateAShr(X, WordBits - 1)));
  case OpCode::UBitExtract:
  case OpCode::SBitExtract:
    return extractBits(Code == OpCode::SBitExtract);
  case OpCode::BitInsert:
    return insertBits();
  case OpCode::UMulHigh:
  case OpCode::SMulHigh:
    return multiplyHigh(Code == OpCode::SMulHigh);
  case OpCode::PackUnorm2x16:
  case OpCode::PackUnorm4x8:
    return packNormalized(/*IsSigned=*/false);
  case OpCode::PackSnorm2x16:
  case OpCode::PackSnorm4x8:
    return packNormalized(/*IsSigned=*/true);
  case OpCode::UnpackUnorm2x16:
  case OpCode::UnpackUnorm4x8:
    return unpackNormalized(/*IsSigned=*/false);
  case OpCode::UnpackSnorm2x16:
  case OpCode::UnpackSnorm4x8:
    return unpackNormalized(/*IsSigned=*/true);
  case OpCode::PackHalf2x16:
    return pack([&](Value *V, unsigned) { return toHalf(V); });
  case OpCode::UnpackHalf2x16:
    return unpack([&](Value *V, unsigned) { return fromHalf(V); });
  case OpCode::Quantize:
    return quantize();
  default:
    return nullptr;
  }
}

Value *shaderopt::expandBitOperation(ShaderBuilder &B, CallInst &Call) {
  return Call.arg_empty() ? nullptr : BitExpander(B, Call).expand();
}
