//===- Payloads.cpp - Memory that stages share ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Lowers ray payloads, hit attributes, callable data and task payloads. Each
/// must be one variable, and have the same layout in every stage: a single
/// scalar or vector stays as it is, and anything else becomes an array of
/// words.
///
//===----------------------------------------------------------------------===//

#include "Variable.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::spirv;

namespace {

class PayloadVariable final : public Variable {
public:
  PayloadVariable(Context &C, const ParsedInstruction &Var, const TypeInfo &T,
                  AddressSpace Space);

  Value *loadLeaf(const AccessPath &P) override;
  void storeLeaf(const AccessPath &P, Value *V) override;
  Value *atomic(const AccessPath &P, const AtomicAccess &Access) override;
  Value *handle(const AccessPath &) override { return Global; }

private:
  void step(AccessPath &P, Value *Index) override;
  Value *getWordPointer(const AccessPath &P, unsigned Word);
  Value *loadWords(const AccessPath &P);
  void storeWords(const AccessPath &P, Value *V);
  bool isWritable() const;

  /// The type of a word; null if the variable is a lone leaf.
  Type *WordType = nullptr;
  GlobalVariable *Global;
};

} // namespace

PayloadVariable::PayloadVariable(Context &C, const ParsedInstruction &Var,
                                 const TypeInfo &T, AddressSpace Space)
    : Variable(C) {
  Type *Content = nullptr;
  if (T.NumLeaves == 1 && C.zero(T).size() == 1)
    Content = C.zero(T)[0]->getType();
  // Invocations write the components of a task payload side by side.
  if (!Content || !isNumericType(Content) || Space == TaskPayloadSpace) {
    WordType = T.Scalar == ScalarType::F32 && Space != TaskPayloadSpace
                   ? C.B.getFloatTy()
                   : C.B.getInt32Ty();
    Content = ArrayType::get(WordType, std::max(T.NumWords, 1U));
  }
  Global = C.B.createGlobal(Content, Space, C.globalName(Var.Result));
}

void PayloadVariable::step(AccessPath &P, Value *Index) {
  const TypeInfo &T = *P.Type;
  const auto *Known = dyn_cast<ConstantInt>(Index);
  if (!WordType)
    Variable::step(P, Index);
  else if (T.Kind == TypeKind::Struct)
    P.Offset += T.Members[Known->getZExtValue()].FirstWord;
  else if (T.Element->NumWords && !(Known && Known->uge(T.Length)))
    advance(P, Index, T.Element->NumWords);
}

Value *PayloadVariable::getWordPointer(const AccessPath &P, unsigned Word) {
  return C.B.CreateGEP(
      WordType, Global,
      combine(P.Index, P.Stride, C.B.getIndex(P.Offset + Word)));
}

Value *PayloadVariable::loadWords(const AccessPath &P) {
  SmallVector<Value *, 2> Words;
  for (unsigned I = 0; I != P.Type->NumWords; ++I)
    Words.push_back(C.B.CreateLoad(WordType, getWordPointer(P, I)));
  Value *Bits = C.B.createVector(Words);
  Type *T = P.Type->IR;
  if (T->getScalarSizeInBits() < 32) {
    Bits = C.B.CreateBitCast(Bits, C.B.getInt32Ty());
    Bits = C.B.CreateTrunc(Bits, C.B.getIntNTy(T->getScalarSizeInBits()));
  }
  return C.B.CreateBitCast(Bits, T);
}

void PayloadVariable::storeWords(const AccessPath &P, Value *V) {
  if (const unsigned Bits = V->getType()->getScalarSizeInBits(); Bits < 32)
    V = C.B.CreateZExt(C.B.CreateBitCast(V, C.B.getIntNTy(Bits)),
                       C.B.getInt32Ty());
  V = C.B.CreateBitCast(V, withWidth(WordType, P.Type->NumWords));
  for (unsigned I = 0; I != P.Type->NumWords; ++I) {
    Value *Word = C.B.createComponent(V, I);
    C.B.CreateStore(Word, getWordPointer(P, I));
  }
}

Value *PayloadVariable::loadLeaf(const AccessPath &P) {
  if (!WordType) {
    Value *V = C.B.CreateLoad(Global->getValueType(), Global);
    return P.Component ? extractComponent(C, V, P.Component) : V;
  }
  if (P.Type->Kind == TypeKind::Matrix)
    return loadColumns(P);
  if (P.Type->Kind != TypeKind::Vector)
    return loadWords(P);
  SmallVector<Value *, 4> Components;
  for (unsigned I = 0; I != P.Type->Length; ++I)
    Components.push_back(loadWords(enter(P, C.B.getIndex(I))));
  return C.B.createVector(Components);
}

bool PayloadVariable::isWritable() const {
  if (Global->getAddressSpace() == HitAttributeSpace)
    return C.EntryStage == Stage::Intersection;
  return C.EntryStage != Stage::Mesh;
}

void PayloadVariable::storeLeaf(const AccessPath &P, Value *V) {
  if (!isWritable())
    return Variable::storeLeaf(P, V);
  if (!WordType) {
    if (P.Component)
      V = insertComponent(C, C.B.CreateLoad(Global->getValueType(), Global), V,
                          P.Component);
    C.B.CreateStore(V, Global);
    return;
  }
  if (P.Type->Kind == TypeKind::Matrix)
    return storeColumns(P, V);
  if (P.Type->Kind != TypeKind::Vector)
    return storeWords(P, V);
  for (unsigned I = 0; I != P.Type->Length; ++I) {
    const AccessPath Component = enter(P, C.B.getIndex(I));
    storeWords(Component, C.B.createComponent(V, I));
  }
}

Value *PayloadVariable::atomic(const AccessPath &P,
                               const AtomicAccess &Access) {
  if (P.Type->IR != WordType || !isWritable())
    return Variable::atomic(P, Access);
  return C.createOp(OpCode::SharedAtomic, WordType,
                    {getWordPointer(P, 0), C.immediate(Access.Kind),
                     Access.Value, Access.Expected});
}

AccessPath spirv::declarePayload(Context &C, const ParsedInstruction &Var,
                                 const TypeInfo &T, AddressSpace Space) {
  if (!T.isData() || T.NumWords >= MaxTypeSize)
    C.fail(pastLimit("a payload must be plain data of fewer than {0} words"),
           MaxTypeSize);
  if (C.failed())
    return {nullptr, &T};
  return {&C.create<PayloadVariable>(Var, T, Space), &T};
}
