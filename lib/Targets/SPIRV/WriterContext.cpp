//===- WriterContext.cpp - What the parts of the SPIR-V writer share ------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Maps LLVM's types, constants and values to SPIR-V ids, for all parts of the
/// writer.
///
//===----------------------------------------------------------------------===//

#include "WriterContext.h"
#include "shaderopt/IR/ShaderBuilder.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::spirv;
using namespace shaderopt::spirv::writer;
using spv::Op;

WriterContext::WriterContext(const Module &M, const Interface &IF,
                             const Environment &Env, const FeatureSet &Needs)
    : ModuleBuilder(Env.Version), M(M), IF(IF), Features(Needs),
      SpecConstants(IF.SpecConstants.size(), Id::None) {
  // Few modules have more constants than instructions without a result.
  unsigned Count = 16;
  for (const Function &F : M)
    Count += countInstructions(F);
  Values.reserve(Count);
}

template <typename T> static std::string toText(const T &Printable) {
  std::string Text;
  raw_string_ostream(Text) << Printable;
  return StringRef(Text).trim().take_front(200).str();
}

Id WriterContext::refuse(const Value &V) {
  return hasFailed() ? createId()
                     : fail("SPIR-V has nothing for '" + toText(V) + "'");
}

Id WriterContext::declareType(Type *T) {
  if (isValueType(T)) {
    if (T->isVectorTy())
      return getVectorType(getType(T->getScalarType()), getWidth(T));
    const unsigned Bits = T->getScalarSizeInBits();
    if (Bits == 1)
      return getType(Op::OpTypeBool);
    return T->isIntegerTy() ? getIntType(Bits) : getFloatType(Bits);
  }
  if (isSPIRVType(T) && Kept)
    return Kept->import(cast<TargetExtType>(T)->getIntParameter(0));
  if (isMatrixType(T))
    return getType(Op::OpTypeMatrix,
                   {getType(T->getArrayElementType()),
                    Literal{uint32_t(T->getArrayNumElements())}});
  if (isGatherOffsetsType(T))
    return getArrayType(getType(T->getArrayElementType()), 4);
  if (withoutStatus(T) != T && isNumericType(withoutStatus(T)))
    return getType(Op::OpTypeStruct,
                   {getType(withoutStatus(T)), getIntType(32)});
  return fail("SPIR-V has nothing for the type '" + toText(*T) + "'");
}

Id WriterContext::getType(Type *T) {
  Id Result = Types.lookup(T);
  if (Result == Id::None)
    Types[T] = Result = declareType(T);
  return Result;
}

Id WriterContext::getType(ScalarType T, unsigned Components) {
  Id &Result = NumericTypes[to_underlying(T)][Components];
  if (Result == Id::None)
    Result =
        getVectorType(isSigned(T) ? getIntType(getBitWidth(T), true)
                                  : getType(getLLVMType(M.getContext(), T)),
                      Components);
  return Result;
}

Id WriterContext::declareScalar(Op Opcode, Type *T, uint64_t Bits) {
  const unsigned Width = T->getScalarSizeInBits();
  const bool Shared = Opcode == Op::OpConstant;
  OperandList Words;
  if (Width == 1 && Shared)
    Opcode = Bits ? Op::OpConstantTrue : Op::OpConstantFalse;
  else if (Width == 1)
    Opcode = Bits ? Op::OpSpecConstantTrue : Op::OpSpecConstantFalse;
  else
    Words.push_back(Literal{Lo_32(Bits & maskTrailingOnes<uint64_t>(Width))});
  if (Width == 64)
    Words.push_back(Literal{Hi_32(Bits)});
  const Id Type = getType(T);
  return Shared ? getConstant(Opcode, Type, Words)
                : declare(Opcode, Type, Words);
}

Id WriterContext::declareConstant(const Constant &C) {
  Type *T = C.getType();
  if (isa<ConstantExpr, GlobalValue>(C))
    return refuse(C);
  // An undefined value is 0, so that drivers agree on it.
  const bool Zero = isa<UndefValue>(C) || C.isNullValue();
  if (isValueType(T) && !T->isVectorTy()) {
    const auto *Float = dyn_cast<ConstantFP>(&C);
    const uint64_t Bits =
        Zero    ? 0
        : Float ? Float->getValue().bitcastToAPInt().getZExtValue()
                : cast<ConstantInt>(C).getZExtValue();
    return T->isIntegerTy(32) ? getUInt(Bits)
                              : declareScalar(Op::OpConstant, T, Bits);
  }
  const Id Type = getType(T);
  if (isSPIRVType(T))
    return getConstant(Op::OpUndef, Type);
  if (Zero || hasFailed())
    return getConstant(Op::OpConstantNull, Type);
  OperandList Elements;
  // LLVM is slow to make a constant of a float.
  if (const auto *Data = dyn_cast<ConstantDataVector>(&C);
      Data && T->isFPOrFPVectorTy())
    for (const unsigned I : seq(Data->getNumElements()))
      Elements.push_back(declareScalar(
          Op::OpConstant, T->getScalarType(),
          Data->getElementAsAPFloat(I).bitcastToAPInt().getZExtValue()));
  else
    for (unsigned I = 0; const Constant *Element = C.getAggregateElement(I);
         ++I)
      Elements.push_back(get(Element));
  return getConstant(Op::OpConstantComposite, Type, Elements);
}

Id WriterContext::get(const Value *V) {
  Id Result = Values.lookup(V);
  if (Result != Id::None)
    return Result;
  if (const auto *Extract = dyn_cast<ExtractElementInst>(V)) {
    if (const auto *Lane = dyn_cast<ConstantInt>(Extract->getIndexOperand())) {
      const Id Type = getType(V->getType());
      return emitOnce(Op::OpCompositeExtract, Type,
                      {get(Extract->getVectorOperand()),
                       Literal{uint32_t(Lane->getZExtValue())}});
    }
  }
  const auto *C = dyn_cast<Constant>(V);
  if (!C)
    return refuse(*V);
  Result = declareConstant(*C);
  return Values[V] = Result;
}

Id WriterContext::getScaled(const Value *V, uint32_t Factor, uint32_t Addend) {
  const auto *Known = dyn_cast<ConstantInt>(V);
  if (Known || Factor == 0)
    return getUInt((Known ? Known->getZExtValue() * Factor : 0) + Addend);
  Id Result = get(V);
  if (Factor != 1)
    Result = emitOnce(Op::OpIMul, getIntType(32), {Result, getUInt(Factor)});
  if (Addend != 0)
    Result = emitOnce(Op::OpIAdd, getIntType(32), {Result, getUInt(Addend)});
  return Result;
}

Id WriterContext::getSpecConstant(unsigned Index) {
  Id &Result = SpecConstants[Index];
  const SpecConstant &C = IF.SpecConstants[Index];
  if (Result == Id::None && C.Declaration) {
    Result = Kept->import(C.Declaration);
    // This is how a constant changes its sign.
    if (Type *T = getLLVMType(M.getContext(), C.Type); isSigned(C.Type))
      Result = getConstant(Op::OpSpecConstantOp, getType(T),
                           {Literal{to_underlying(Op::OpIAdd)}, Result,
                            get(Constant::getNullValue(T))});
  } else if (Result == Id::None) {
    Result = declareScalar(Op::OpSpecConstant,
                           getLLVMType(M.getContext(), C.Type), C.Default);
    decorate(Result, spv::Decoration::SpecId, Literal{C.ID});
    setName(Result, C.Name);
  }
  return Result;
}

Id WriterContext::emitLike(const Instruction &I, Op Opcode,
                           ArrayRef<const Value *> Values) {
  const Id Type = getType(I.getType());
  OperandList Ops;
  for (const Value *V : Values)
    Ops.push_back(get(V));
  return emit(Opcode, Type, Ops);
}

Id WriterContext::emitCast(Id Value, Id From, Id To) {
  if (From == To)
    return Value;
  if (const auto [Original, Type] = Casts.lookup(Value); Type == To)
    return Original;
  const Id Result = emitOnce(Op::OpBitcast, To, {Value});
  Casts[Result] = {Value, From};
  return Result;
}

Id WriterContext::getAs(const Value *V, Id To) {
  if (const auto *Known = dyn_cast<ConstantInt>(V);
      Known && Known->getType()->isIntegerTy(32))
    return getConstant(Op::OpConstant, To,
                       {Literal{uint32_t(Known->getZExtValue())}});
  const Id Given = get(V);
  return emitCast(Given, getType(V->getType()), To);
}

Id WriterContext::emitAccessChain(spv::StorageClass Class, Id Pointee, Id Base,
                                  Operands Indices) {
  if (Indices.empty())
    return Base;
  OperandList Ops = {Base};
  append_range(Ops, Indices);
  return emitOnce(Op::OpAccessChain, getPointerType(Class, Pointee), Ops);
}

Id WriterContext::emitSlice(Id Vector, Id Scalar, unsigned VectorWidth,
                            unsigned First, unsigned Width) {
  if (Width == VectorWidth)
    return Vector;
  if (Width == 1)
    return emit(Op::OpCompositeExtract, Scalar, {Vector, Literal{First}});
  OperandList Ops = {Vector, Vector};
  for (unsigned I = 0; I != Width; ++I)
    Ops.push_back(Literal{First + I});
  return emit(Op::OpVectorShuffle, getVectorType(Scalar, Width), Ops);
}

static Op getAtomicOpcode(AtomicKind Kind) {
  static constexpr Op Opcodes[] = {
      Op::OpAtomicIAdd,     Op::OpAtomicAnd,
      Op::OpAtomicOr,       Op::OpAtomicXor,
      Op::OpAtomicSMin,     Op::OpAtomicSMax,
      Op::OpAtomicUMin,     Op::OpAtomicUMax,
      Op::OpAtomicExchange, Op::OpAtomicCompareExchange,
      Op::OpAtomicLoad,     Op::OpAtomicStore,
      Op::OpAtomicFAddEXT,  Op::OpAtomicFMinEXT,
      Op::OpAtomicFMaxEXT};
  static_assert(std::size(Opcodes) == NumCases<AtomicKind>);
  return Opcodes[unsigned(Kind)];
}

Id WriterContext::emitAtomic(const AtomicTarget &Target, AtomicKind Kind,
                             const Value *Value, const llvm::Value *Expected) {
  Type *T = Value->getType();
  const Id Type = getType(T);
  const Id Relaxed = getUInt(0);
  OperandList Ops = {Target.Pointer, getUInt(uint32_t(Target.Scope)), Relaxed};
  if (Expected)
    Ops.push_back(Relaxed);
  if (Kind != AtomicKind::Load)
    Ops.push_back(getAs(Value, Target.Type));
  if (Expected)
    Ops.push_back(getAs(Expected, Target.Type));
  if (Kind == AtomicKind::Store) {
    emitVoid(Op::OpAtomicStore, Ops);
    return get(Value);
  }
  return emitCast(emit(getAtomicOpcode(Kind), Target.Type, Ops), Target.Type,
                  Type);
}

Id WriterContext::use(Id Variable, spv::StorageClass Class) {
  if (isAtLeast(1, 4) || Class == spv::StorageClass::Input ||
      Class == spv::StorageClass::Output)
    Used.insert(Variable);
  return Variable;
}
