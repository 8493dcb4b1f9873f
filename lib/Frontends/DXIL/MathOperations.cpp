//===- MathOperations.cpp - DXIL's arithmetic operations ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Lowers DXIL's arithmetic, bit and packing operations.
///
//===----------------------------------------------------------------------===//

#include "Operations.h"
#include "shaderopt/Frontends/D3D/Arithmetic.h"

using namespace llvm;

namespace shaderopt::dxil {

constexpr unsigned BytesPerWord = 4;

Value *lowerIntrinsic(const Call &C) {
  return C.B.createMath(C.argument(), C.slice(0, C.size()));
}

Value *lowerShaderOp(const Call &C) {
  return C.B.createOp(C.argument<OpCode>(), C.resultType(),
                      C.slice(0, C.size()));
}

Value *lowerSaturate(const Call &C) { return C.B.createSaturate(C[0]); }

Value *lowerClassify(const Call &C) {
  ShaderBuilder &B = C.B;
  Value *X = C[0];
  C.L.IF.Modes.NaNWidths |= X->getType()->getScalarSizeInBits();
  if (C.Op == Operation::IsNaN)
    return B.CreateFCmpUNO(X, X);
  // Test the bits, since a driver may assume that floats are finite and fold a
  // comparison.
  const fltSemantics &Format = X->getType()->getFltSemantics();
  const APInt Infinity = APFloat::getInf(Format).bitcastToAPInt();
  const APInt Least = APFloat::getSmallestNormalized(Format).bitcastToAPInt();
  Value *Exponent = B.CreateBitCast(X, B.getIntNTy(Infinity.getBitWidth()));
  if (C.Op == Operation::IsInf)
    return B.CreateICmpEQ(B.CreateShl(Exponent, 1), B.getInt(Infinity << 1));
  Exponent = B.CreateAnd(Exponent, Infinity);
  if (C.Op == Operation::IsFinite)
    return B.CreateICmpNE(Exponent, B.getInt(Infinity));
  return B.CreateICmpULT(B.CreateSub(Exponent, B.getInt(Least)),
                         B.getInt(Infinity - Least));
}

Value *lowerCountBits(const Call &C) {
  return C.B.CreateZExtOrTrunc(C.B.createMath(Intrinsic::ctpop, C[0]),
                               C.B.getInt32Ty());
}

Value *lowerFirstBitLow(const Call &C) {
  return d3d::createFirstBitLow(C.B, C[0]);
}

Value *lowerFirstBitHigh(const Call &C) {
  return d3d::createFirstBitHigh(C.B, C[0], C.argument());
}

Value *lowerWideMultiply(const Call &C) {
  const auto X = C.slice(0, 2);
  return C.returnParts([&](unsigned Part) -> Value * {
    if (Part == 0)
      return C.B.createOp(C.argument<OpCode>(), C.resultType(), X);
    return C.B.CreateMul(X[0], X[1]);
  });
}

Value *lowerDivide(const Call &C) {
  return C.returnParts([&](unsigned Part) {
    return d3d::createDivision(
        C.B, Part == 0 ? Instruction::UDiv : Instruction::URem, C[0], C[1]);
  });
}

Value *lowerAddWithCarry(const Call &C) {
  Value *Sum = C.B.CreateAdd(C[0], C[1]);
  return C.returnParts([&](unsigned Part) {
    return Part == 0 ? Sum : C.B.CreateICmpULT(Sum, C[0]);
  });
}

Value *lowerSubtractWithBorrow(const Call &C) {
  return C.returnParts([&](unsigned Part) {
    return Part == 0 ? C.B.CreateSub(C[0], C[1])
                     : C.B.CreateICmpULT(C[0], C[1]);
  });
}

Value *lowerFma(const Call &C) { return C.B.createFma(C[0], C[1], C[2]); }

Value *lowerMad(const Call &C) {
  return C.B.createMath(Intrinsic::fmuladd, C.slice(0, 3));
}

Value *lowerIntegerMad(const Call &C) {
  return C.B.CreateAdd(C.B.CreateMul(C[0], C[1]), C[2]);
}

Value *lowerMsad(const Call &C) {
  return d3d::createMaskedSad(C.B, C[0], C[1], C[2]);
}

Value *lowerBitExtract(const Call &C) {
  return d3d::createBitExtract(C.B, C.argument(), C[0], C[1], C[2]);
}

Value *lowerBitInsert(const Call &C) {
  return d3d::createBitInsert(C.B, C[0], C[1], C[2], C[3]);
}

Value *lowerDot(const Call &C) {
  const unsigned Width = C.size() / 2;
  return d3d::createDot(C.B, C.slice(0, Width), C.slice(Width, Width));
}

Value *lowerVectorDot(const Call &C) {
  constexpr size_t MaxWidth = 4;
  const SmallVector<Value *, 4> X = C.elements(0), Y = C.elements(1);
  Value *Sum = nullptr;
  for (size_t First = 0; First < X.size() && !C.L.failed(); First += MaxWidth) {
    const size_t Width = std::min(X.size() - First, MaxWidth);
    Value *Part = Width == 1
                      ? C.B.CreateFMul(X[First], Y[First])
                      : d3d::createDot(C.B, ArrayRef(X).slice(First, Width),
                                       ArrayRef(Y).slice(First, Width));
    Sum = Sum ? C.B.CreateFAdd(Sum, Part) : Part;
  }
  return Sum;
}

Value *lowerVectorReduce(const Call &C) {
  Value *Result = nullptr;
  for (Value *V : C.elements(0))
    Result = Result ? C.B.CreateBinOp(C.argument<Instruction::BinaryOps>(),
                                      Result, V)
                    : V;
  return Result;
}

Value *lowerDotHalves(const Call &C) {
  SmallVector<Value *, 4> X = C.slice(1, 4);
  for (Value *&V : X)
    V = C.B.CreateFPCast(V, C.B.getFloatTy());
  return C.B.CreateFAdd(d3d::createDot(C.B, {X[0], X[1]}, {X[2], X[3]}), C[0]);
}

Value *lowerDotBytes(const Call &C) {
  Value *Sum = C[0];
  for (unsigned I = 0; I != BytesPerWord; ++I) {
    Value *X = d3d::createByte(C.B, C[1], I, C.argument());
    Value *Y = d3d::createByte(C.B, C[2], I, C.argument());
    Sum = C.B.CreateAdd(Sum, C.B.CreateMul(X, Y));
  }
  return Sum;
}

Value *lowerUnpack(const Call &C) {
  const bool IsSigned = C.constantBelow(0, 2);
  return C.returnParts([&](unsigned I) {
    return C.B.CreateTrunc(d3d::createByte(C.B, C[1], I, IsSigned),
                           C.resultType());
  });
}

Value *lowerPack(const Call &C) {
  // The first mode truncates. Both that clamp take signed numbers.
  static constexpr std::pair<int, int> Ranges[] = {
      {0, 0}, {0, UINT8_MAX}, {INT8_MIN, INT8_MAX}};
  ShaderBuilder &B = C.B;
  const auto [Min, Max] = C.choose(0, Ranges);
  Value *Packed = nullptr;
  for (unsigned I = 0; I != BytesPerWord; ++I) {
    Value *Byte = B.CreateSExt(C[1 + I], B.getInt32Ty());
    if (Min != Max)
      Byte = B.createSClamp(Byte, B.getInt32(Min), B.getInt32(Max));
    Packed = Packed ? B.createBitInsert(Packed, Byte, B.getIndex(I * CHAR_BIT),
                                        B.getIndex(CHAR_BIT))
                    : Byte;
  }
  return Packed;
}

Value *lowerMakeDouble(const Call &C) {
  return C.B.CreateBitCast(C.B.createVector(C.slice(0, 2)), C.B.getDoubleTy());
}

Value *lowerSplitDouble(const Call &C) {
  return C.returnComponents(
      C.B.CreateBitCast(C[0], withWidth(C.B.getInt32Ty(), 2)));
}

Value *lowerBitCast(const Call &C) {
  return C.L.createBitCast(C[0], C.L.Source.Values[C.I.Result].Ty);
}

Value *lowerFloatToHalf(const Call &C) {
  return d3d::createFloatToHalf(C.B, C[0]);
}

Value *lowerHalfToFloat(const Call &C) {
  return d3d::createHalfToFloat(C.B, C[0]);
}

Value *lowerDoubleToFloat(const Call &C) {
  return C.B.CreateFPTrunc(C[0], C.B.getFloatTy());
}

Value *lowerDoubleToInt(const Call &C) {
  return d3d::createFloatToInt(C.B, C[0], C.B.getInt32Ty(), C.argument());
}

} // namespace shaderopt::dxil
