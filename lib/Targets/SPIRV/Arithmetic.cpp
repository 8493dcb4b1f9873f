//===- Arithmetic.cpp - LLVM's arithmetic in SPIR-V -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// LLVM's arithmetic in SPIR-V.
///
//===----------------------------------------------------------------------===//

#include "Arithmetic.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace shaderopt;
using namespace shaderopt::spirv;
using namespace shaderopt::spirv::writer;
using spv::Op;

Id writer::keepPrecise(WriterContext &W, Id Result, const Instruction &I) {
  if (isa<FPMathOperator>(I) && !I.hasAllowContract())
    W.decorate(Result, spv::Decoration::NoContraction);
  return Result;
}

/// Writes \p Opcode with the type of \p I.
static Id emitLike(WriterContext &W, const Instruction &I, Op Opcode,
                   ArrayRef<const Value *> Values) {
  const Id Type = W.getType(I.getType());
  OperandList Ops;
  for (const Value *V : Values)
    Ops.push_back(W.get(V));
  return W.emit(Opcode, Type, Ops);
}

//===----------------------------------------------------------------------===//
// Vectors and matrices
//===----------------------------------------------------------------------===//

/// The place that an `insertelement` or `insertvalue` fills, if it is known.
static std::optional<unsigned> getInsertedPlace(const Value *V) {
  if (const auto *Insert = dyn_cast<InsertValueInst>(V))
    return Insert->getNumIndices() == 1 ? std::optional(Insert->getIndices()[0])
                                        : std::nullopt;
  uint64_t Lane;
  if (match(V, m_InsertElt(m_Value(), m_Value(), m_ConstantInt(Lane))) &&
      Lane < getWidth(V->getType()))
    return Lane;
  return std::nullopt;
}

/// Whether \p V is an insertion that only another one goes on from.
static bool isInsideChain(const Value *V) {
  return V->hasOneUse() && V->use_begin()->getOperandNo() == 0 &&
         getInsertedPlace(V) && getInsertedPlace(V->user_back());
}

using PartList = SmallVector<const Value *, 4>;

/// What a chain of insertions puts in each place, or null, and what it starts
/// from.
static const Value *collectChain(const Instruction &Last, PartList &Parts) {
  Type *T = Last.getType();
  Parts.assign(T->isVectorTy()  ? getWidth(T)
               : T->isArrayTy() ? T->getArrayNumElements()
                                : T->getStructNumElements(),
               nullptr);
  const Value *V = &Last;
  do {
    const auto *Insert = cast<Instruction>(V);
    const Value *&Part = Parts[getInsertedPlace(V).value_or(0)];
    if (!Part)
      Part = Insert->getOperand(1);
    V = Insert->getOperand(0);
  } while (isInsideChain(V));
  return V;
}

/// The scalar that fills every component of \p V, if that is plain to see.
static const Value *getSplat(const Value *V) {
  if (const auto *C = dyn_cast<Constant>(V))
    return C->getType()->isVectorTy() ? C->getSplatValue() : nullptr;
  if (!isa<InsertElementInst>(V) || !getInsertedPlace(V) ||
      !isValueType(V->getType()))
    return nullptr;
  PartList Parts;
  collectChain(*cast<Instruction>(V), Parts);
  return all_equal(Parts) ? Parts[0] : nullptr;
}

/// The operand that a product takes as a scalar, if there is one.
static std::optional<unsigned> getScalarFactor(const User *U) {
  if (U->getType()->isVectorTy() && match(U, m_FMul(m_Value(), m_Value())) &&
      U->getOperand(0) != U->getOperand(1))
    for (unsigned I : {1, 0})
      if (getSplat(U->getOperand(I)))
        return I;
  return std::nullopt;
}

static Id writeChain(WriterContext &W, const Instruction &I) {
  if (isInsideChain(&I) || all_of(I.uses(), [](const Use &U) {
        return getScalarFactor(U.getUser()) == U.getOperandNo();
      }))
    return Id::None;
  const Id Type = W.getType(I.getType());
  if (W.hasFailed())
    return Type;
  PartList Parts;
  const Value *Base = collectChain(I, Parts);
  if (const auto *Known = dyn_cast<Constant>(Base))
    for (auto [Index, Part] : enumerate(Parts))
      if (!Part)
        Part = Known->getAggregateElement(Index);
  if (!is_contained(Parts, nullptr))
    return emitLike(W, I, Op::OpCompositeConstruct, Parts);

  Id Result = W.get(Base);
  for (auto [Index, Part] : enumerate(Parts))
    if (Part)
      Result = W.emit(Op::OpCompositeInsert, Type,
                      {W.get(Part), Result, Literal{uint32_t(Index)}});
  return Result;
}

static Id writeExtractElement(WriterContext &W, const ExtractElementInst &I) {
  const auto *Lane = dyn_cast<ConstantInt>(I.getIndexOperand());
  if (!Lane || Lane->uge(getWidth(I.getVectorOperandType())))
    return emitLike(W, I, Op::OpVectorExtractDynamic,
                    {I.getVectorOperand(), I.getIndexOperand()});
  const Id Type = W.getType(I.getType());
  return W.emit(
      Op::OpCompositeExtract, Type,
      {W.get(I.getVectorOperand()), Literal{uint32_t(Lane->getZExtValue())}});
}

static Id writeShuffle(WriterContext &W, const ShuffleVectorInst &I) {
  const Id Type = W.getType(I.getType());
  const Id First = W.get(I.getOperand(0));
  OperandList Ops = {
      First, isa<UndefValue>(I.getOperand(1)) ? First : W.get(I.getOperand(1))};
  for (int Lane : I.getShuffleMask())
    Ops.push_back(Literal{uint32_t(std::max(Lane, 0))});
  return W.emit(Op::OpVectorShuffle, Type, Ops);
}

static Id writeIndexed(WriterContext &W, const Instruction &I, Op Opcode,
                       OperandList Ops, ArrayRef<unsigned> Indices) {
  for (unsigned Index : Indices)
    Ops.push_back(Literal{Index});
  return W.emit(Opcode, W.getType(I.getType()), Ops);
}

//===----------------------------------------------------------------------===//
// Operators
//===----------------------------------------------------------------------===//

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
    NUMERIC(SRem, OpSRem)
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
      return emitLike(W, I, Logical ? Op::OpLogicalNot : Op::OpNot, {L});
    break;
  case Op::OpISub:
    if (match(L, m_Zero()))
      return emitLike(W, I, Op::OpSNegate, {R});
    break;
  case Op::OpSRem: {
    // Vulkan leaves OpSRem undefined for a negative operand.
    const Id Type = W.getType(I.getType());
    const Id Quotient = emitLike(W, I, Op::OpSDiv, {L, R});
    const Id Product = W.emit(Op::OpIMul, Type, {Quotient, W.get(R)});
    return W.emit(Op::OpISub, Type, {W.get(L), Product});
  }
  case Op::OpFMul:
    if (std::optional<unsigned> Factor = getScalarFactor(&I))
      return keepPrecise(W,
                         emitLike(W, I, Op::OpVectorTimesScalar,
                                  {I.getOperand(1 - *Factor),
                                   getSplat(I.getOperand(*Factor))}),
                         I);
    break;
  default:
    break;
  }
  return keepPrecise(W, emitLike(W, I, Opcode, {L, R}), I);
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
  Id Result = emitLike(W, I, Op::OpIsNan, {L});
  if (L != R && !match(R, m_NonNaN()))
    Result = W.emit(Op::OpLogicalOr, Type,
                    {Result, emitLike(W, I, Op::OpIsNan, {R})});
  return I.getPredicate() == CmpInst::FCMP_UNO
             ? Result
             : W.emit(Op::OpLogicalNot, Type, {Result});
}

static Id writeCompare(WriterContext &W, const CmpInst &I) {
  const CmpInst::Predicate P = I.getPredicate();
  if (P == CmpInst::FCMP_ORD || P == CmpInst::FCMP_UNO)
    return writeOrderTest(W, I);
  const Value *L = I.getOperand(0), *R = I.getOperand(1), *X;
  // Drivers that assume finite values fold the comparison, but keep this.
  if (P == CmpInst::FCMP_OEQ && match(L, m_FAbs(m_Value(X))) &&
      match(R, m_SpecificFP(std::numeric_limits<double>::infinity())))
    return emitLike(W, I, Op::OpIsInf, {X});
  const Op Opcode = getCompareOpcode(P, L->getType()->isIntOrIntVectorTy(1));
  return Opcode == Op::OpNop ? W.refuse(I) : emitLike(W, I, Opcode, {L, R});
}

static Id writeCastOfCondition(WriterContext &W, const CastInst &I) {
  Type *T = I.getType();
  const bool Signed = isa<SExtInst, SIToFPInst>(I);
  const Constant *True = T->isFPOrFPVectorTy()
                             ? ConstantFP::get(T, Signed ? -1 : 1)
                         : Signed ? Constant::getAllOnesValue(T)
                                  : ConstantInt::get(T, 1);
  return emitLike(W, I, Op::OpSelect,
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
  return emitLike(W, I, getCastOpcode(I.getOpcode()), {I.getOperand(0)});
}

static Id writeSelect(WriterContext &W, const SelectInst &I) {
  if (!isValueType(I.getType()))
    return W.refuse(I);
  const Value *Condition = I.getCondition();
  if (Condition->getType() == I.getType()) {
    if (match(I.getFalseValue(), m_Zero()))
      return emitLike(W, I, Op::OpLogicalAnd, {Condition, I.getTrueValue()});
    if (match(I.getTrueValue(), m_One()))
      return emitLike(W, I, Op::OpLogicalOr, {Condition, I.getFalseValue()});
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
    return emitLike(W, I, Op::OpFNegate, {I.getOperand(0)});
  case Instruction::ICmp:
  case Instruction::FCmp:
    return writeCompare(W, cast<CmpInst>(I));
  case Instruction::Select:
    return writeSelect(W, cast<SelectInst>(I));
  case Instruction::Freeze:
    return W.get(I.getOperand(0));
  case Instruction::ExtractElement:
    return writeExtractElement(W, cast<ExtractElementInst>(I));
  case Instruction::InsertElement:
    return getInsertedPlace(&I)
               ? writeChain(W, I)
               : emitLike(W, I, Op::OpVectorInsertDynamic,
                          {I.getOperand(0), I.getOperand(1), I.getOperand(2)});
  case Instruction::ShuffleVector:
    return writeShuffle(W, cast<ShuffleVectorInst>(I));
  case Instruction::ExtractValue:
    return writeIndexed(W, I, Op::OpCompositeExtract, {W.get(I.getOperand(0))},
                        cast<ExtractValueInst>(I).getIndices());
  case Instruction::InsertValue:
    return getInsertedPlace(&I) ? writeChain(W, I) : W.refuse(I);
  default:
    return W.refuse(I);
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
  if (Which == Intrinsic::fmuladd && !Call.hasAllowContract()) {
    const Id Product =
        keepPrecise(W, W.emit(Op::OpFMul, Type, {Ops[0], Ops[1]}), Call);
    return keepPrecise(W, W.emit(Op::OpFAdd, Type, {Product, Ops[2]}), Call);
  }
  GLSLstd450 Instruction = GLSLstd450Bad;
  switch (Which) {
#define LEGAL_INTRINSIC(Name, Scalars, Std, GLSL)                              \
  case Intrinsic::Name: /* NOLINT(bugprone-branch-clone) */                    \
    Instruction = GLSLstd450##Std;                                             \
    break;
#include "shaderopt/IR/LegalIntrinsics.def"
  default:
    break;
  }
  const Id Result = W.emitExtended(Instruction, Type, Ops);
  return Which == Intrinsic::fma ? keepPrecise(W, Result, Call) : Result;
}
