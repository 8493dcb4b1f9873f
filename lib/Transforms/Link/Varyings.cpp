//===- Varyings.cpp - What linking passes share ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Operations name varyings by their positions, so those must be rewritten.
///
//===----------------------------------------------------------------------===//

#include "Varyings.h"
#include "shaderopt/IR/Ops.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace shaderopt;

uint64_t link::getSlot(const Varying &V, unsigned Row, unsigned Component) {
  constexpr unsigned SlotsInLocation = 4;
  const uint64_t Location =
      V.Location + uint64_t(Row) * (V.getNumLocations() / std::max(V.Rows, 1U));
  return Location * SlotsInLocation + V.Component +
         uint64_t(Component) * divideCeil(getBitWidth(V.Type), 32);
}

bool link::hasSemanticOf(const Varying &In, const Varying &Out) {
  return !In.Semantic.empty() && In.Semantic == Out.Semantic &&
         (In.Rate == Rate::Patch) == (Out.Rate == Rate::Patch) &&
         In.SemanticIndex - Out.SemanticIndex < std::max(Out.Rows, 1U);
}

void link::eraseVaryings(Module &M, Interface &IF, bool AreOutputs,
                         const BitVector &Erased) {
  if (Erased.none())
    return;
  std::vector<Varying> &Varyings = AreOutputs ? IF.Outputs : IF.Inputs;
  std::vector<Varying> Kept;
  SmallVector<unsigned, 32> NewIndices;
  for (auto [Index, V] : enumerate(Varyings)) {
    NewIndices.push_back(Kept.size());
    if (!Erased[Index])
      Kept.push_back(std::move(V));
  }
  Varyings = std::move(Kept);
  for (ShaderOp *Call : findOps(M, VaryingAccessOp::Codes))
    if (const auto *Access = cast<VaryingAccessOp>(Call);
        Access->isOfOutput() == AreOutputs)
      Call->setArgOperand(VaryingAccessOp::VaryingArg,
                          ConstantInt::get(Type::getInt32Ty(M.getContext()),
                                           NewIndices[Access->getVarying()]));
}
