//===- Extended.cpp - GLSL.std.450 ----------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Lowers the instructions of GLSL.std.450. Most map to one operation or
/// intrinsic, as Spellings.def lists. The rest are expanded here.
///
//===----------------------------------------------------------------------===//

#include "Lowering.h"
#include "Variable.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::spirv;

/// The set and the instruction's number come before its operands.
static constexpr unsigned First = 2;

static OpCode findOperation(uint32_t Number) {
  switch (Number) {
#define SPIRV_STD_OP(Name, Instruction)                                        \
  case Instruction:                                                            \
    return OpCode::Name;
#include "shaderopt/SPIRV/Spellings.def"
  default:
    return OpCode::None;
  }
}

static Intrinsic::ID findIntrinsic(uint32_t Number) {
  static constexpr std::pair<uint32_t, Intrinsic::ID> Intrinsics[] = {
#define SPIRV_STD_INTRINSIC(Name, Instruction) {Instruction, Intrinsic::Name},
#include "shaderopt/SPIRV/Spellings.def"
  };
  return lookUp(Intrinsics, Number).value_or(Intrinsic::not_intrinsic);
}

static Value *lowerIntrinsic(Context &C, Intrinsic::ID ID) {
  Type *T = C.resultLeaf();
  if (!isLegalIntrinsic(ID, T)) {
    C.fail("this function is not defined for the result's type");
    return Constant::getNullValue(T);
  }
  SmallVector<Value *, 3> Operands;
  for (unsigned N = First; N != C.words().size(); ++N)
    Operands.push_back(C.value(N, T));
  if (ID == Intrinsic::abs)
    Operands.push_back(/*IsMinPoison=*/C.B.getFalse());
  return C.B.createMath(ID, Operands);
}

static Value *lowerLdexp(Context &C) {
  Value *X = C.value(First, TypeClass::Float);
  Value *Exponent = C.value(First + 1, TypeClass::Int);
  if (getWidth(Exponent->getType()) != getWidth(X->getType())) {
    C.fail("the exponent %{0} must have as many components as the value",
           C.word(First + 1));
    return X;
  }
  Exponent = C.B.CreateSExtOrTrunc(Exponent,
                                   Exponent->getType()->getWithNewBitWidth(32));
  return C.B.CreateLdexp(X, Exponent);
}

/// The fraction and the whole number, both with the sign of \p X.
static std::pair<Value *, Value *> splitWhole(Context &C, Value *X) {
  ShaderBuilder &B = C.B;
  Value *Whole = B.createMath(Intrinsic::trunc, X);
  Value *Rest = B.CreateFSub(X, Whole);
  // Infinity minus infinity is a NaN, but the fraction must be 0.
  Rest = B.CreateSelect(B.CreateFCmpOEQ(X, Whole),
                        ConstantFP::getZero(X->getType()), Rest);
  return {B.createMath(Intrinsic::copysign, {Rest, X}), Whole};
}

/// The significand in [0.5, 1) and the exponent. A denormal counts as zero, as
/// Vulkan allows, and an infinity or a NaN gives any values.
static std::pair<Value *, Value *> splitExponent(Context &C, Value *X,
                                                 Type *ExponentType) {
  ShaderBuilder &B = C.B;
  Type *T = X->getType();
  Type *Int = T->getWithNewType(B.getIntNTy(T->getScalarSizeInBits()));
  const auto GetBits = [&](Constant *F) { return B.CreateBitCast(F, Int); };
  Value *Mask = GetBits(ConstantFP::getInfinity(T));
  Value *Half = GetBits(ConstantFP::get(T, 0.5));

  Value *Bits = B.CreateBitCast(X, Int);
  Value *Field = B.CreateAnd(Bits, Mask);
  Value *IsZero = B.CreateIsNull(Field);
  Value *Biased = B.CreateSelect(IsZero, Half, Field);
  Value *Exponent = B.CreateAShr(B.CreateSub(Biased, Half),
                                 T->getScalarType()->getFPMantissaWidth() - 1);
  Value *Significand = B.CreateOr(B.CreateXor(Bits, Field), Half);
  Value *Sign = B.CreateAnd(Bits, GetBits(ConstantFP::getNegativeZero(T)));
  Significand = B.CreateBitCast(B.CreateSelect(IsZero, Sign, Significand), T);
  if (ExponentType && ExponentType->isIntOrIntVectorTy())
    Exponent =
        B.CreateSExtOrTrunc(Exponent, withWidth(ExponentType, getWidth(T)));
  return {Significand, Exponent};
}

/// Lowers Modf and Frexp, which give their second result through a pointer or
/// in a struct.
static void lowerSplit(Context &C, bool IsModf) {
  Value *X = C.value(First, TypeClass::Float);
  const AccessPath *Second =
      C.words().size() > First + 1 ? &C.path(First + 1) : nullptr;
  const TypeInfo &Result = C.resultType();
  Type *SecondType = Second                   ? Second->Type->IR
                     : Result.Members.empty() ? nullptr
                                              : Result.Members.back().Type->IR;
  const auto [Main, Other] =
      IsModf ? splitWhole(C, X) : splitExponent(C, X, SecondType);
  if (!Second)
    return C.defineLeaves({Main, Other});
  if (Other->getType() != SecondType)
    return C.fail("%{0} does not point to the type of the second result",
                  C.word(First + 1));
  Second->Root->storeLeaf(*Second, Other);
  C.define(Main);
}

static void lowerInterpolation(Context &C, uint32_t Number) {
  const AccessPath &P = C.path(First);
  if (!P.Type->IR)
    return C.fail("the interpolant %{0} must point to a scalar or a vector",
                  C.word(First));
  Value *Sample =
      Number == GLSLstd450InterpolateAtSample ? C.index(First + 1) : nullptr;
  Value *Offset =
      Number == GLSLstd450InterpolateAtOffset ? C.value(First + 1) : nullptr;
  C.define(P.Root->interpolate(P, Sample, Offset));
}

static bool lowerSpecial(Context &C, uint32_t Number) {
  Type *Words = withWidth(C.B.getInt32Ty(), 2);
  switch (Number) {
  case GLSLstd450Ldexp:
    C.define(lowerLdexp(C));
    return true;
  case GLSLstd450Modf:
  case GLSLstd450ModfStruct:
    lowerSplit(C, /*IsModf=*/true);
    return true;
  case GLSLstd450Frexp:
  case GLSLstd450FrexpStruct:
    lowerSplit(C, /*IsModf=*/false);
    return true;
  case GLSLstd450PackDouble2x32:
    C.define(C.B.CreateBitCast(C.value(First, Words), C.B.getDoubleTy()));
    return true;
  case GLSLstd450UnpackDouble2x32:
    C.define(C.B.CreateBitCast(C.value(First, C.B.getDoubleTy()), Words));
    return true;
  case GLSLstd450InterpolateAtCentroid:
  case GLSLstd450InterpolateAtSample:
  case GLSLstd450InterpolateAtOffset:
    lowerInterpolation(C, Number);
    return true;
  default:
    return false;
  }
}

bool spirv::lowerExtended(Context &C) {
  if (C.opcode() != spv::Op::OpExtInst || !isGLSLSet(C.instruction(C.word(0))))
    return false;
  const uint32_t Number = C.word(1);
  if (const OpCode Code = findOperation(Number); Code != OpCode::None)
    C.forward(Code, First);
  else if (lowerSpecial(C, Number))
    return true;
  else if (const Intrinsic::ID ID = findIntrinsic(Number))
    C.define(lowerIntrinsic(C, ID));
  else
    C.fail(unsupported("{0} is not supported"),
           findGLSLInstruction(Number)->name());
  return true;
}
