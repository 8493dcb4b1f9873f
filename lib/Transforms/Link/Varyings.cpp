//===- Varyings.cpp - What linking passes share ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Matches varyings by location and by semantic, and erases unread outputs with
/// their stores.
///
//===----------------------------------------------------------------------===//

#include "Varyings.h"
#include "shaderopt/IR/EraseVaryings.h"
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

void link::eraseOutputs(Module &M, Interface &IF, BitVector Unread) {
  for (const auto [Index, V] : enumerate(IF.Outputs))
    if (V.XfbBuffer != Unassigned)
      Unread.reset(Index);
  forEachOp(M, OpCode::OutputLoad, [&](const ShaderOp &Load, OpCode) {
    Unread.reset(cast<OutputLoadOp>(Load).getVarying());
  });
  for (ShaderOp *Store : findOps(M, OpCode::OutputStore, [&](CallInst &Store) {
         return Unread[cast<OutputStoreOp>(Store).getVarying()];
       }))
    Store->eraseFromParent();
  eraseVaryings(M, IF, /*AreOutputs=*/true, Unread);
}
