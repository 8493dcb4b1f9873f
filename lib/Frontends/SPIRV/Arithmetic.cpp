//===- Arithmetic.cpp - Arithmetic and conversions ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Lowers SPIR-V's arithmetic, comparisons, conversions and bit operations.
///
/// Where SPIR-V leaves only a result's value undefined and LLVM gives poison,
/// the result is frozen. Unlike a mask or a clamp, that costs nothing in the
/// output. Where LLVM's division would have undefined behaviour, the shader
/// IR's own is used.
///
//===----------------------------------------------------------------------===//

#include "Lowering.h"
#include "Variable.h"
#include "shaderopt/IR/Division.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::spirv;
using spv::Op;

namespace {

class ArithmeticLowering {
public:
  explicit ArithmeticLowering(Context &C) : C(C), B(C.B) {}

  /// Null if \p Opcode is not of this family.
  Value *lower(Op Opcode);
  bool lowerPair(Op Opcode);

private:
  Value *lowerBasic(Op Opcode);
  Value *lowerConversion(Op Opcode);
  Value *lowerBits(Op Opcode);
  Value *lowerLinear(Op Opcode);

  /// The first two operands, which have one type.
  std::pair<Value *, Value *> operands(TypeClass Class) {
    Value *X = C.value(0, Class);
    return {X, C.value(1, X->getType())};
  }
  Value *binary(Instruction::BinaryOps Opcode, TypeClass Class) {
    const auto [X, Y] = operands(Class);
    return B.CreateBinOp(Opcode, X, Y);
  }
  Value *compare(CmpInst::Predicate Predicate, TypeClass Class) {
    const auto [X, Y] = operands(Class);
    return B.CreateCmp(Predicate, X, Y);
  }
  Value *freeze(Value *V) { return isa<Constant>(V) ? V : B.CreateFreeze(V); }

  Value *shift(Instruction::BinaryOps Opcode);
  Value *divide(Instruction::BinaryOps Opcode, Value *X, Value *Y);
  Value *divide(Instruction::BinaryOps Opcode) {
    const auto [X, Y] = operands(TypeClass::Int);
    return divide(Opcode, X, Y);
  }
  Value *signedModulo();
  Value *convert(TypeClass From, TypeClass To, bool IsSigned);
  Value *bitcast();
  Value *extractBits(bool IsSigned);
  Value *insertBits();
  Value *multiplyMatrices();
  Value *integerDot(bool IsSignedX, bool IsSignedY, bool Accumulates);

  Context &C;
  ShaderBuilder &B;
};

} // namespace

Value *ArithmeticLowering::shift(Instruction::BinaryOps Opcode) {
  Value *X = C.value(0, TypeClass::Int);
  Value *Count = C.value(1, TypeClass::Int);
  Type *T = X->getType();
  if (getWidth(Count->getType()) != getWidth(T)) {
    C.fail("the shift count %{0} must have as many components as the value",
           C.word(1));
    return X;
  }
  Count = B.CreateZExtOrTrunc(Count, T);
  if (!isa<Constant>(Count))
    return freeze(B.CreateBinOp(Opcode, X, Count));
  return B.CreateBinOp(Opcode, X,
                       B.CreateAnd(Count, T->getScalarSizeInBits() - 1));
}

Value *ArithmeticLowering::divide(Instruction::BinaryOps Opcode, Value *X,
                                  Value *Y) {
  if (isSafeDivisor(Opcode, Y))
    return B.CreateBinOp(Opcode, X, Y);
  return C.createOp(getDivisionOp(Opcode), X->getType(), {X, Y});
}

/// The remainder that has the divisor's sign.
Value *ArithmeticLowering::signedModulo() {
  using namespace PatternMatch;
  const auto [X, Y] = operands(TypeClass::Int);
  const bool IsPositive = match(Y, m_StrictlyPositive());
  if (IsPositive && match(Y, m_Power2()))
    return B.CreateAnd(X, B.CreateSub(Y, ConstantInt::get(Y->getType(), 1)));
  Value *Rest = divide(Instruction::SRem, X, Y);
  Value *Differs = B.CreateIsNeg(IsPositive ? Rest : B.CreateXor(Rest, Y));
  if (!IsPositive)
    Differs = B.CreateAnd(Differs, B.CreateIsNotNull(Rest));
  return B.CreateSelect(Differs, B.CreateAdd(Rest, Y), Rest);
}

Value *ArithmeticLowering::lowerBasic(Op Opcode) {
  switch (Opcode) {
#define SPIRV_BINARY(Name, Opcode, Class)                                      \
  case Op::Op##Name:                                                           \
    return binary(Instruction::Opcode, TypeClass::Class);
#define SPIRV_COMPARISON(Name, Predicate, Class)                               \
  case Op::Op##Name:                                                           \
    return compare(CmpInst::Predicate, TypeClass::Class);
#include "Operators.def"
  case Op::OpSNegate:
    return B.CreateNeg(C.value(0, TypeClass::Int));
  case Op::OpFNegate:
    return B.CreateFNeg(C.value(0, TypeClass::Float));
  case Op::OpNot:
    return B.CreateNot(C.value(0, TypeClass::Int));
  case Op::OpLogicalNot:
    return B.CreateNot(C.value(0, TypeClass::Bool));
  case Op::OpShiftLeftLogical:
    return shift(Instruction::Shl);
  case Op::OpShiftRightLogical:
    return shift(Instruction::LShr);
  case Op::OpShiftRightArithmetic:
    return shift(Instruction::AShr);
  case Op::OpUDiv:
    return divide(Instruction::UDiv);
  case Op::OpSDiv:
    return divide(Instruction::SDiv);
  case Op::OpUMod:
    return divide(Instruction::URem);
  case Op::OpSRem:
    return divide(Instruction::SRem);
  case Op::OpSMod:
    return signedModulo();
  case Op::OpIsNan: {
    Value *X = C.value(0, TypeClass::Float);
    return B.CreateFCmpUNO(X, X);
  }
  case Op::OpIsInf: {
    Value *X = C.value(0, TypeClass::Float);
    return B.CreateFCmpOEQ(B.createMath(Intrinsic::fabs, X),
                           ConstantFP::getInfinity(X->getType()));
  }
  default:
    return nullptr;
  }
}

Value *ArithmeticLowering::convert(TypeClass From, TypeClass To,
                                   bool IsSigned) {
  Value *X = C.value(0, From);
  Type *T = withWidth(C.resultLeaf(To), getWidth(X->getType()));
  Value *Result =
      B.CreateCast(CastInst::getCastOpcode(X, IsSigned, T, IsSigned), X, T);
  return From == TypeClass::Float && To == TypeClass::Int ? freeze(Result)
                                                          : Result;
}

Value *ArithmeticLowering::bitcast() {
  Value *X = C.value(0, TypeClass::Number);
  Type *T = C.resultLeaf(TypeClass::Number);
  if (CastInst::isBitCastable(X->getType(), T))
    return B.CreateBitCast(X, T);
  C.fail("the operand and the result differ in size");
  return X;
}

Value *ArithmeticLowering::lowerConversion(Op Opcode) {
  switch (Opcode) {
  case Op::OpConvertFToU:
  case Op::OpConvertFToS:
    return convert(TypeClass::Float, TypeClass::Int,
                   Opcode == Op::OpConvertFToS);
  case Op::OpConvertUToF:
  case Op::OpConvertSToF:
    return convert(TypeClass::Int, TypeClass::Float,
                   Opcode == Op::OpConvertSToF);
  case Op::OpUConvert:
  case Op::OpSConvert:
  case Op::OpConvertUToPtr:
  case Op::OpConvertPtrToU:
    return convert(TypeClass::Int, TypeClass::Int, Opcode == Op::OpSConvert);
  case Op::OpFConvert:
    return convert(TypeClass::Float, TypeClass::Float, /*IsSigned=*/true);
  case Op::OpBitcast:
    return bitcast();
  default:
    return nullptr;
  }
}

Value *ArithmeticLowering::extractBits(bool IsSigned) {
  Value *X = C.value(0, TypeClass::Int);
  Value *Offset = C.index(1, /*IsSigned=*/false);
  Value *Count = C.index(2, /*IsSigned=*/false);
  return C.createOp(IsSigned ? OpCode::SBitExtract : OpCode::UBitExtract,
                    X->getType(), {X, Offset, Count});
}

Value *ArithmeticLowering::insertBits() {
  const auto [X, Field] = operands(TypeClass::Int);
  Value *Offset = C.index(2, /*IsSigned=*/false);
  Value *Count = C.index(3, /*IsSigned=*/false);
  return C.createOp(OpCode::BitInsert, X->getType(), {X, Field, Offset, Count});
}

Value *ArithmeticLowering::lowerBits(Op Opcode) {
  switch (Opcode) {
  case Op::OpBitFieldUExtract:
  case Op::OpBitFieldSExtract:
    return extractBits(Opcode == Op::OpBitFieldSExtract);
  case Op::OpBitFieldInsert:
    return insertBits();
  case Op::OpBitReverse:
    return B.createMath(Intrinsic::bitreverse, C.value(0, TypeClass::Int));
  case Op::OpBitCount: {
    Value *Count = B.createMath(Intrinsic::ctpop, C.value(0, TypeClass::Int));
    return B.CreateZExtOrTrunc(Count, withWidth(C.resultLeaf(TypeClass::Int),
                                                getWidth(Count->getType())));
  }
  default:
    return nullptr;
  }
}

/// DXC's matrices are row-major, so they are loaded through transposes.
/// Swapping the factors removes those.
Value *ArithmeticLowering::multiplyMatrices() {
  Value *X = C.value(0);
  Value *Y = C.value(1);
  const auto IsSwappable = [](Value *V) {
    return V->getType()->isVectorTy() || isa<TransposeOp>(V);
  };
  const auto Untransposed = [&](Value *V) {
    return V->getType()->isVectorTy() ? V : createTranspose(C, V);
  };
  Type *T = C.resultLeaf();
  if (!IsSwappable(X) || !IsSwappable(Y))
    return C.createOp(OpCode::MatrixMultiply, T, {X, Y});
  Value *Product = C.createOp(OpCode::MatrixMultiply,
                              T->isArrayTy() ? getTransposedType(T) : T,
                              {Untransposed(Y), Untransposed(X)});
  return T->isArrayTy() ? createTranspose(C, Product) : Product;
}

Value *ArithmeticLowering::integerDot(bool IsSignedX, bool IsSignedY,
                                      bool Accumulates) {
  auto [X, Y] = operands(TypeClass::Int);
  if (X->getType()->isIntegerTy(32)) {
    X = B.CreateBitCast(X, withWidth(B.getInt8Ty(), 4));
    Y = B.CreateBitCast(Y, X->getType());
  }
  Type *T = C.resultLeaf(TypeClass::Int)->getScalarType();
  const unsigned Width = getWidth(X->getType());
  X = B.CreateIntCast(X, withWidth(T, Width), IsSignedX);
  Y = B.CreateIntCast(Y, withWidth(T, Width), IsSignedY);
  Value *Products = B.CreateMul(X, Y);
  Value *Sum = B.createComponent(Products, 0);
  for (unsigned I = 1; I != Width; ++I)
    Sum = B.CreateAdd(Sum, B.createComponent(Products, I));
  if (!Accumulates)
    return Sum;
  return B.createMath(IsSignedX ? Intrinsic::sadd_sat : Intrinsic::uadd_sat,
                      {Sum, C.value(2, T)});
}

Value *ArithmeticLowering::lowerLinear(Op Opcode) {
  switch (Opcode) {
  case Op::OpVectorTimesScalar: {
    Value *X = C.value(0, TypeClass::Float);
    const SmallVector<Value *, 4> Copies(
        getWidth(X->getType()), C.value(1, X->getType()->getScalarType()));
    return B.CreateFMul(X, B.createVector(Copies));
  }
  case Op::OpMatrixTimesScalar:
  case Op::OpMatrixTimesVector:
  case Op::OpVectorTimesMatrix:
  case Op::OpMatrixTimesMatrix:
    return multiplyMatrices();
  case Op::OpSDot:
  case Op::OpSDotAccSat:
    return integerDot(true, true, Opcode == Op::OpSDotAccSat);
  case Op::OpUDot:
  case Op::OpUDotAccSat:
    return integerDot(false, false, Opcode == Op::OpUDotAccSat);
  case Op::OpSUDot:
  case Op::OpSUDotAccSat:
    return integerDot(true, false, Opcode == Op::OpSUDotAccSat);
  default:
    return nullptr;
  }
}

Value *ArithmeticLowering::lower(Op Opcode) {
  if (Value *V = lowerBasic(Opcode))
    return V;
  if (Value *V = lowerConversion(Opcode))
    return V;
  if (Value *V = lowerLinear(Opcode))
    return V;
  return lowerBits(Opcode);
}

/// Lowers an instruction that gives a low and a high part.
bool ArithmeticLowering::lowerPair(Op Opcode) {
  if (Opcode < Op::OpIAddCarry || Opcode > Op::OpSMulExtended)
    return false;
  const auto [X, Y] = operands(TypeClass::Int);
  Value *Low, *High;
  if (Opcode == Op::OpIAddCarry) {
    Low = B.CreateAdd(X, Y);
    High = B.CreateZExt(B.CreateICmpULT(Low, X), X->getType());
  } else if (Opcode == Op::OpISubBorrow) {
    Low = B.CreateSub(X, Y);
    High = B.CreateZExt(B.CreateICmpULT(X, Y), X->getType());
  } else {
    Low = B.CreateMul(X, Y);
    High = Opcode == Op::OpUMulExtended ? B.createUMulHigh(X, Y)
                                        : B.createSMulHigh(X, Y);
  }
  C.defineLeaves({Low, High});
  return true;
}

bool spirv::lowerArithmetic(Context &C) {
  static constexpr std::pair<Op, OpCode> Same[] = {
      {Op::OpDot, OpCode::Dot},
      {Op::OpAny, OpCode::Any},
      {Op::OpAll, OpCode::All},
      {Op::OpFMod, OpCode::FMod},
      {Op::OpQuantizeToF16, OpCode::Quantize},
      {Op::OpOuterProduct, OpCode::OuterProduct},
  };
  ArithmeticLowering Lowering(C);
  if (Value *V = Lowering.lower(C.opcode()))
    C.define(V);
  else if (const std::optional<OpCode> Code = lookUp(Same, C.opcode()))
    C.forward(*Code);
  else
    return Lowering.lowerPair(C.opcode());
  return true;
}
