//===- Arithmetic.cpp - LLVM's arithmetic in SPIR-V -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Writes LLVM's arithmetic instructions and intrinsics as SPIR-V.
///
//===----------------------------------------------------------------------===//

#include "Arithmetic.h"
#include "Composites.h"
#include "shaderopt/IR/Ops.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace shaderopt;
using namespace shaderopt::spirv;
using namespace shaderopt::spirv::writer;
using spv::Op;

Id writer::keepPrecise(WriterContext &W, Id Result, const Instruction &I) {
  if (isPreciseArithmetic(I, getOpCode(&I)))
    W.decorate(Result, spv::Decoration::NoContraction);
  return Result;
}

static Op getBinaryOpcode(unsigned Opcode, bool Logical) {
  switch (Opcode) {
  case Instruction::And:
    return Logical ? Op::OpLogicalAnd : Op::OpBitwiseAnd;
  case Instruction::Or:
    return Logical ? Op::OpLogicalOr : Op::OpBitwiseOr;
  case Instruction::Xor:
    return Logical ? Op::OpLogicalNotEqual : Op::OpBitwiseXor;
#define NUMERIC(LLVM, SPIRV)                                                   \
  case Instruction::LLVM:                                                      \
    return Logical ? Op::OpNop : Op::SPIRV;
    NUMERIC(Add, OpIAdd)
    NUMERIC(Sub, OpISub)
    NUMERIC(Mul, OpIMul)
    NUMERIC(UDiv, OpUDiv)
    NUMERIC(SDiv, OpSDiv)
    NUMERIC(URem, OpUMod)
    NUMERIC(Shl, OpShiftLeftLogical)
    NUMERIC(LShr, OpShiftRightLogical)
    NUMERIC(AShr, OpShiftRightArithmetic)
    NUMERIC(FAdd, OpFAdd)
    NUMERIC(FSub, OpFSub)
    NUMERIC(FMul, OpFMul)
    NUMERIC(FDiv, OpFDiv)
    NUMERIC(FRem, OpFRem)
#undef NUMERIC
  default:
    return Op::OpNop;
  }
}

static Id writeBinary(WriterContext &W, const BinaryOperator &I) {
  const bool Logical = I.getType()->isIntOrIntVectorTy(1);
  const Op Opcode = getBinaryOpcode(I.getOpcode(), Logical);
  const Value *L = I.getOperand(0), *R = I.getOperand(1);
  switch (Opcode) {
  case Op::OpNop:
    return W.refuse(I);
  case Op::OpLogicalNotEqual:
  case Op::OpBitwiseXor:
    if (match(R, m_AllOnes()))
      return W.emitLike(I, Logical ? Op::OpLogicalNot : Op::OpNot, {L});
    break;
  case Op::OpISub:
    if (match(L, m_Zero()))
      return W.emitLike(I, Op::OpSNegate, {R});
    break;
  case Op::OpFMul:
    if (std::optional<unsigned> Factor = getScalarFactor(&I))
      return keepPrecise(W,
                         W.emitLike(I, Op::OpVectorTimesScalar,
                                    {I.getOperand(1 - *Factor),
                                     getSplat(I.getOperand(*Factor))}),
                         I);
    break;
  default:
    break;
  }
  return keepPrecise(W, W.emitLike(I, Opcode, {L, R}), I);
}

static Op getCompareOpcode(CmpInst::Predicate P, bool Logical) {
  switch (P) {
  case CmpInst::ICMP_EQ:
    return Logical ? Op::OpLogicalEqual : Op::OpIEqual;
  case CmpInst::ICMP_NE:
    return Logical ? Op::OpLogicalNotEqual : Op::OpINotEqual;
#define ORDER(LLVM, SPIRV)                                                     \
  case CmpInst::LLVM##GT:                                                      \
    return Logical ? Op::OpNop : Op::SPIRV##GreaterThan;                       \
  case CmpInst::LLVM##GE:                                                      \
    return Logical ? Op::OpNop : Op::SPIRV##GreaterThanEqual;                  \
  case CmpInst::LLVM##LT:                                                      \
    return Logical ? Op::OpNop : Op::SPIRV##LessThan;                          \
  case CmpInst::LLVM##LE:                                                      \
    return Logical ? Op::OpNop : Op::SPIRV##LessThanEqual;
    ORDER(ICMP_U, OpU)
    ORDER(ICMP_S, OpS)
    ORDER(FCMP_O, OpFOrd)
    ORDER(FCMP_U, OpFUnord)
#undef ORDER
  case CmpInst::FCMP_OEQ:
    return Op::OpFOrdEqual;
  case CmpInst::FCMP_ONE:
    return Op::OpFOrdNotEqual;
  case CmpInst::FCMP_UEQ:
    return Op::OpFUnordEqual;
  case CmpInst::FCMP_UNE:
    return Op::OpFUnordNotEqual;
  default:
    return Op::OpNop;
  }
}

/// Only OpenCL's SPIR-V has OpOrdered and OpUnordered.
static Id writeOrderTest(WriterContext &W, const CmpInst &I) {
  const Id Type = W.getType(I.getType());
  const Value *L = I.getOperand(0), *R = I.getOperand(1);
  Id Result = W.emitLike(I, Op::OpIsNan, {L});
  if (L != R && !match(R, m_NonNaN()))
    Result = W.emit(Op::OpLogicalOr, Type,
                    {Result, W.emitLike(I, Op::OpIsNan, {R})});
  return I.getPredicate() == CmpInst::FCMP_UNO
             ? Result
             : W.emit(Op::OpLogicalNot, Type, {Result});
}

static Id writeCompare(WriterContext &W, const CmpInst &I) {
  const CmpInst::Predicate P = I.getPredicate();
  if (P == CmpInst::FCMP_ORD || P == CmpInst::FCMP_UNO)
    return writeOrderTest(W, I);
  const Value *L = I.getOperand(0), *R = I.getOperand(1), *X;
  // A driver that assumes finite values would fold a comparison with infinity,
  // but it keeps OpIsInf.
  if (P == CmpInst::FCMP_OEQ && match(L, m_FAbs(m_Value(X))) &&
      match(R, m_SpecificFP(std::numeric_limits<double>::infinity())))
    return W.emitLike(I, Op::OpIsInf, {X});
  const Op Opcode = getCompareOpcode(P, L->getType()->isIntOrIntVectorTy(1));
  return Opcode == Op::OpNop ? W.refuse(I) : W.emitLike(I, Opcode, {L, R});
}

static Id writeCastOfCondition(WriterContext &W, const CastInst &I) {
  Type *T = I.getType();
  const bool Signed = isa<SExtInst, SIToFPInst>(I);
  const Constant *True = T->isFPOrFPVectorTy()
                             ? ConstantFP::get(T, Signed ? -1 : 1)
                         : Signed ? Constant::getAllOnesValue(T)
                                  : ConstantInt::get(T, 1);
  return W.emitLike(I, Op::OpSelect,
                    {I.getOperand(0), True, Constant::getNullValue(T)});
}

static Op getCastOpcode(unsigned Opcode) {
  switch (Opcode) {
  case Instruction::Trunc:
  case Instruction::ZExt:
    return Op::OpUConvert;
  case Instruction::SExt:
    return Op::OpSConvert;
  case Instruction::FPToUI:
    return Op::OpConvertFToU;
  case Instruction::FPToSI:
    return Op::OpConvertFToS;
  case Instruction::UIToFP:
    return Op::OpConvertUToF;
  case Instruction::SIToFP:
    return Op::OpConvertSToF;
  case Instruction::FPTrunc:
  case Instruction::FPExt:
    return Op::OpFConvert;
  default:
    return Op::OpBitcast;
  }
}

static Id writeCast(WriterContext &W, const CastInst &I) {
  if (!isValueType(I.getSrcTy()) || !isNumericType(I.getType()))
    return W.refuse(I);
  if (!isNumericType(I.getSrcTy()))
    return isa<BitCastInst>(I) ? W.refuse(I) : writeCastOfCondition(W, I);
  if (I.getSrcTy() == I.getType())
    return W.get(I.getOperand(0));
  return W.emitLike(I, getCastOpcode(I.getOpcode()), {I.getOperand(0)});
}

static Id writeSelect(WriterContext &W, const SelectInst &I) {
  if (!isValueType(I.getType()))
    return W.refuse(I);
  const Value *Condition = I.getCondition();
  if (Condition->getType() == I.getType()) {
    if (match(I.getFalseValue(), m_Zero()))
      return W.emitLike(I, Op::OpLogicalAnd, {Condition, I.getTrueValue()});
    if (match(I.getTrueValue(), m_One()))
      return W.emitLike(I, Op::OpLogicalOr, {Condition, I.getFalseValue()});
  }
  Id Chooser = W.get(Condition);
  const unsigned Width = getWidth(I.getType());
  if (!W.isAtLeast(1, 4) && getWidth(Condition->getType()) != Width)
    Chooser =
        W.emitOnce(Op::OpCompositeConstruct, W.getType(ScalarType::Bool, Width),
                   OperandList(Width, Chooser));
  const Id Type = W.getType(I.getType());
  return W.emit(Op::OpSelect, Type,
                {Chooser, W.get(I.getTrueValue()), W.get(I.getFalseValue())});
}

Id writer::writeArithmetic(WriterContext &W, const Instruction &I) {
  if (const auto *Binary = dyn_cast<BinaryOperator>(&I))
    return writeBinary(W, *Binary);
  if (const auto *Cast = dyn_cast<CastInst>(&I))
    return writeCast(W, *Cast);
  switch (I.getOpcode()) {
  case Instruction::FNeg:
    return W.emitLike(I, Op::OpFNegate, {I.getOperand(0)});
  case Instruction::ICmp:
  case Instruction::FCmp:
    return writeCompare(W, cast<CmpInst>(I));
  case Instruction::Select:
    return writeSelect(W, cast<SelectInst>(I));
  case Instruction::Freeze:
    return W.get(I.getOperand(0));
  default:
    return writeComposite(W, I);
  }
}

Id writer::writeIntrinsic(WriterContext &W, const CallInst &Call) {
  const Intrinsic::ID Which = Call.getIntrinsicID();
  if (!isLegalIntrinsic(Which, Call.getType()))
    return W.refuse(Call);
  const Id Type = W.getType(Call.getType());
  OperandList Ops;
  for (const Value *Argument : Call.args())
    if (!Argument->getType()->isIntegerTy(1)) // The flag of `abs`.
      Ops.push_back(W.get(Argument));

  if (Which == Intrinsic::ctpop || Which == Intrinsic::bitreverse)
    return W.emit(Which == Intrinsic::ctpop ? Op::OpBitCount : Op::OpBitReverse,
                  Type, Ops);
  GLSLstd450 Instruction = GLSLstd450Bad;
  switch (Which) {
#define SPIRV_STD_INTRINSIC(Name, Spelling)                                    \
  case Intrinsic::Name: /* NOLINT(bugprone-branch-clone) */                    \
    Instruction = Spelling;                                                    \
    break;
#include "shaderopt/SPIRV/Spellings.def"
  default:
    break;
  }
  return keepPrecise(W, W.emitExtended(Instruction, Type, Ops), Call);
}
