//===- EraseVaryings.cpp - Removes inputs or outputs ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Removes varyings from the interface, and renumbers the accesses to those
/// that remain.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/IR/EraseVaryings.h"
#include "shaderopt/IR/Ops.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace shaderopt;

void shaderopt::eraseVaryings(Module &M, Interface &IF, bool AreOutputs,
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
