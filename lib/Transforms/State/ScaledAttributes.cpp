//===- ScaledAttributes.cpp - Converts vertex inputs ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Emulates the scaled vertex formats by reading integers and converting them.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/State/ScaledAttributes.h"
#include "StateBuilder.h"

using namespace llvm;
using namespace shaderopt;

static AttributeFormat getFormat(const StateBuilder &B, unsigned Location) {
  return Location < getStateInfo(StateKey::AttributeFormat).Count
             ? AttributeFormat(
                   B.getFixed({StateKey::AttributeFormat, Location}))
             : AttributeFormat::Native;
}

Error ScaledAttributesPass::apply(StateBuilder &B) {
  if (B.IF.Stage != Stage::Vertex ||
      !B.Options.isAnySet(StateKey::AttributeFormat))
    return Error::success();
  for (Varying &V : B.IF.Inputs) {
    if (V.isBuiltin() || V.Type != ScalarType::F32 || V.Location == Unassigned)
      continue;
    const AttributeFormat Format = getFormat(B, V.Location);
    for (const unsigned Row : seq(V.getNumLocations()))
      if (getFormat(B, V.Location + Row) != Format)
        return makeError(
            wrongUsage("locations {0} and {1} are one input, and so "
                       "need one attribute-format"),
            V.Location, V.Location + Row);
    if (Format == AttributeFormat::Native)
      continue;
    V.Type =
        Format == AttributeFormat::SScaled ? ScalarType::I32 : ScalarType::U32;
    V.Matrix = false;
  }
  for (const InputRead &Read : B.findInputReads()) {
    const ScalarType Declared = B.IF.Inputs[Read.Varying].Type;
    Type *T = Read.Op->getType();
    if (isFloat(Declared) || !T->isFPOrFPVectorTy())
      continue;
    B.SetInsertPoint(Read.Op);
    const SmallVector<Value *, 4> Operands(cast<CallInst>(Read.Op)->args());
    Value *Whole = B.createOp(OpCode::InputLoad,
                              T->getWithNewType(B.getInt32Ty()), Operands);
    Read.Op->replaceAllUsesWith(isSigned(Declared) ? B.CreateSIToFP(Whole, T)
                                                   : B.CreateUIToFP(Whole, T));
    Read.Op->eraseFromParent();
  }
  return Error::success();
}
