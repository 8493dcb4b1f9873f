//===- OutputSources.cpp - What outputs are computed from -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Walks back from the stores to outputs, along operands and from each variable
/// to the stores into it.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Analysis/OutputSources.h"
#include "shaderopt/IR/Interface.h"
#include "shaderopt/IR/Ops.h"
#include "llvm/IR/GlobalVariable.h"
#include "llvm/IR/Operator.h"

using namespace llvm;
using namespace shaderopt;

/// Adds all that the values in \p Sources are computed from.
static void addSources(ValueSet &Sources) {
  for (size_t Next = 0; Next != Sources.size(); ++Next) {
    Value *V = Sources[Next];
    if (V->getType()->isPointerTy())
      for (User *U : V->users())
        if (isa<StoreInst, GEPOperator>(U))
          Sources.insert(U);
    if (!isa<Instruction, GEPOperator>(V))
      continue;
    for (Value *Operand : cast<User>(V)->operands())
      if (isa<Instruction, GlobalVariable, GEPOperator>(Operand))
        Sources.insert(Operand);
  }
}

ValueSet
shaderopt::findOutputSources(Module &M, const Interface &IF,
                             function_ref<bool(const Varying &)> IsWanted) {
  ValueSet Sources;
  if (none_of(IF.Outputs, IsWanted))
    return Sources;
  for (ShaderOp *Call : findOps(M, {OpCode::OutputStore}))
    if (auto *Store = static_cast<OutputStoreOp *>(Call);
        IsWanted(IF.Outputs[Store->getVarying()]))
      Sources.insert(Store->getValue());
  addSources(Sources);
  return Sources;
}
