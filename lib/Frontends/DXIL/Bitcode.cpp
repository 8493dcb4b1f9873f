//===- Bitcode.cpp - A checked LLVM module --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Implements the queries on the tables that the bitcode reader fills.
///
//===----------------------------------------------------------------------===//

#include "Bitcode.h"
#include "llvm/Bitcode/LLVMBitCodes.h"
#include "llvm/IR/Constants.h"

using namespace llvm;
using namespace shaderopt::dxil;

std::optional<StringRef> bc::Function::getAttribute(StringRef Key) const {
  for (const Attribute &A : Attributes)
    if (A.Key == Key)
      return A.Text;
  return std::nullopt;
}

FastMathFlags bc::Instruction::getFastMathFlags() const {
  if (Flags & bitc::UnsafeAlgebra)
    return FastMathFlags::getFast();
  FastMathFlags FMF;
  FMF.setAllowReassoc(Flags & bitc::AllowReassoc);
  FMF.setNoNaNs(Flags & bitc::NoNaNs);
  FMF.setNoInfs(Flags & bitc::NoInfs);
  FMF.setNoSignedZeros(Flags & bitc::NoSignedZeros);
  FMF.setAllowReciprocal(Flags & bitc::AllowReciprocal);
  FMF.setAllowContract(Flags & bitc::AllowContract);
  FMF.setApproxFunc(Flags & bitc::ApproxFunc);
  return FMF;
}

std::optional<uint64_t> bc::Module::getInteger(ValueID ID) const {
  const Value &V = Values[ID];
  if ((V.Kind == ValueKind::Scalar || V.Kind == ValueKind::Zero) &&
      V.Ty->isIntegerTy())
    return V.Data;
  return std::nullopt;
}

std::optional<uint64_t> bc::Module::getIntegerMember(ValueID ID,
                                                     unsigned Index) const {
  const Value &V = Values[ID];
  if (V.Kind == ValueKind::Zero)
    return 0;
  if (V.Kind != ValueKind::Aggregate ||
      Index >= Composites[V.Data].Elements.size())
    return std::nullopt;
  return getInteger(Composites[V.Data].Elements[Index]);
}

bc::ValueID bc::Module::stripPointerCasts(ValueID ID) const {
  while (Values[ID].Kind == ValueKind::PointerCast)
    ID = Composites[Values[ID].Data].Elements[0];
  return ID;
}

ArrayRef<bc::NodeID> bc::Module::getNamedNode(StringRef Name) const {
  for (const NamedNode &N : NamedNodes)
    if (N.Name == Name)
      return N.Operands;
  return {};
}

ArrayRef<bc::Attachment>
bc::Module::getAttachments(const Instruction &I) const {
  if (I.FirstAttachment == None)
    return {};
  const size_t Index = &I - Instructions.data();
  return ArrayRef(Attachments)
      .drop_front(I.FirstAttachment)
      .take_while([&](const Attachment &A) { return A.Instruction == Index; });
}

bc::NodeID bc::Module::getAttachment(const Instruction &I,
                                     StringRef Kind) const {
  for (const Attachment &A : getAttachments(I))
    if (A.Kind == Kind)
      return A.Node;
  return None;
}

static Constant *buildScalar(Type *Ty, uint64_t Bits) {
  const APInt Number(Ty->getScalarSizeInBits(), Bits, /*isSigned=*/false,
                     /*implicitTrunc=*/true);
  if (Ty->isIntegerTy())
    return ConstantInt::get(Ty->getContext(), Number);
  return ConstantFP::get(Ty->getContext(),
                         APFloat(Ty->getFltSemantics(), Number));
}

Constant *
bc::Module::buildConstant(ValueID ID,
                          function_ref<Constant *(ValueID)> GetMember) const {
  const Value &V = Values[ID];
  if (V.Kind == ValueKind::Zero)
    return Constant::getNullValue(V.Ty);
  if (V.Kind == ValueKind::Scalar)
    return buildScalar(V.Ty, V.Data);

  SmallVector<Constant *, 16> Members;
  for (const uint64_t Element : Composites[V.Data].Elements)
    Members.push_back(V.Kind == ValueKind::Sequence
                          ? buildScalar(V.Ty->getContainedType(0), Element)
                          : GetMember(Element));
  if (auto *Ty = dyn_cast<StructType>(V.Ty))
    return ConstantStruct::get(Ty, Members);
  if (auto *Ty = dyn_cast<ArrayType>(V.Ty))
    return ConstantArray::get(Ty, Members);
  return ConstantVector::get(Members);
}
