//===- Variables.cpp - Variables in legal IR ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Implements the matching of variables and their elements in legal IR.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/IR/Variables.h"
#include "shaderopt/IR/Types.h"
#include "llvm/IR/GlobalVariable.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Operator.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace shaderopt;

Type *shaderopt::getVariableType(const Value *V) {
  if (const auto *Alloca = dyn_cast<AllocaInst>(V))
    return Alloca->getAllocatedType();
  const auto *Global = dyn_cast<GlobalVariable>(V);
  return Global ? Global->getValueType() : nullptr;
}

bool shaderopt::isLegalVariableType(const Type *T) {
  if (const auto *Array = dyn_cast<ArrayType>(T))
    return Array->getNumElements() && isValueType(Array->getElementType());
  return isValueType(T);
}

std::optional<VariableElement> shaderopt::matchVariableElement(Value *Pointer) {
  auto *GEP = dyn_cast<GEPOperator>(Pointer);
  Value *Variable = GEP ? GEP->getPointerOperand() : Pointer;
  Type *T = getVariableType(Variable);
  auto *Alloca = dyn_cast<AllocaInst>(Variable);
  if (!T || !isLegalVariableType(T) || (Alloca && Alloca->isArrayAllocation()))
    return std::nullopt;
  if (!T->isArrayTy())
    return GEP ? std::nullopt
               : std::optional(VariableElement{Variable, nullptr, T});

  Type *Element = T->getArrayElementType();
  Value *Index = nullptr;
  if (!GEP)
    Index = ConstantInt::get(Type::getInt32Ty(T->getContext()), 0);
  else if (GEP->getNumIndices() == 1 && GEP->getSourceElementType() == Element)
    Index = GEP->getOperand(1);
  else if (GEP->getNumIndices() == 2 && GEP->getSourceElementType() == T &&
           PatternMatch::match(GEP->getOperand(1), PatternMatch::m_Zero()))
    Index = GEP->getOperand(2);
  if (!Index || !Index->getType()->isIntegerTy(32))
    return std::nullopt;
  return VariableElement{Variable, Index, Element};
}
