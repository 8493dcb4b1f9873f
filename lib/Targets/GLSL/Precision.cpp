//===- Precision.cpp - mediump and highp ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Gives relaxed values `mediump` variables, and keeps all other arithmetic at
/// full precision.
///
/// The IR marks the operation that may lose precision, but GLSL looks at its
/// operands. So a `mediump` operand of an operation that is not relaxed is
/// first copied to a `highp` variable.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/IR/Precision.h"
#include "FunctionWriter.h"
#include "llvm/IR/Constants.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::glsl;
using glsl::Expr;

void FunctionWriter::chooseRelaxedVariables() {
  if (!C.Env.has(Native::PrecisionQualifiers))
    return;
  for (ValueInfo &Info : Values)
    Info.Relaxed = C.relaxes(isRelaxed(Info.V));
  for (const ValueInfo &Info : Values)
    Values[Info.Leader].Relaxed &= Info.Relaxed;
}

/// Whether \p V is a constant that would change as a `mediump` one.
static bool isWideConstant(const Value *V) {
  if (const auto *Float = dyn_cast<ConstantFP>(V))
    return !ConstantFP::isValueValidForType(Type::getHalfTy(V->getContext()),
                                            Float->getValue());
  return isa<ConstantAggregate, ConstantDataVector>(V) &&
         any_of(
             seq(V->getType()->isArrayTy() ? V->getType()->getArrayNumElements()
                                           : getWidth(V->getType())),
             [&](uint64_t I) {
               return isWideConstant(cast<Constant>(V)->getAggregateElement(I));
             });
}

/// Whether the result of \p Info depends on the precision of \p Operands.
static bool computes(const ValueInfo &Info, ArrayRef<const Value *> Operands) {
  if (isa<SelectInst, InsertElementInst, InsertValueInst, ShuffleVectorInst>(
          Info.V))
    return any_of(Operands, isWideConstant);
  if (Info.Code != OpCode::None)
    return getOpInfo(Info.Code).Effect == Effect::Pure ||
           isa<DerivXOp, DerivYOp, FwidthOp>(Info.V);
  return isa<BinaryOperator, CastInst, FCmpInst, CallInst>(Info.V) &&
         !isa<BitCastInst>(Info.V);
}

const Expr *FunctionWriter::buildWithPrecision(const ValueInfo &Info) {
  SmallVector<std::pair<ValueInfo *, const Expr *>, 4> Widened;
  if (C.hasMediump() && !isRelaxed(Info.V)) {
    // The insertions that lead to a vector are written with it.
    SmallVector<const Value *, 8> Operands(
        cast<User>(Info.V)->operand_values());
    for (size_t I = 0; I != Operands.size(); ++I)
      if (const ValueInfo *Operand = Values.find(Operands[I]);
          Operand && Operand->Form == ValueInfo::Link)
        append_range(Operands, cast<User>(Operand->V)->operand_values());
    const auto Has = [&](const Value *V, Precision P) {
      const ValueInfo *Operand = Values.find(V);
      return Operand && Operand->X && Operand->X->Precision == P;
    };
    // One precise operand is enough for an operator.
    const bool IsPrecise = isa<BinaryOperator, FCmpInst>(Info.V) &&
                           any_of(Operands, [&](const Value *V) {
                             return Has(V, Precision::High);
                           });
    if (!IsPrecise && computes(Info, Operands))
      for (const Value *V : Operands)
        if (ValueInfo *Operand = Values.find(V); Has(V, Precision::Medium))
          Widened.emplace_back(
              Operand, std::exchange(Operand->X, Body.widen(Operand->X)));
  }
  const Expr *X = Info.Code == OpCode::None ? build(Info) : buildOp(Info);
  for (const auto &[Operand, Own] : Widened)
    Operand->X = Own;
  return X;
}
