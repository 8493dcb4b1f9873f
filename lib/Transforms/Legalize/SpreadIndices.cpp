//===- SpreadIndices.cpp - Removes non-uniform indices --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Makes each such handle a choice among those of constant elements.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/Legalize/SpreadIndices.h"
#include "Choices.h"
#include "Steps.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::legalize;

static Value *chooseElement(HandleOp &Handle, unsigned Count) {
  ShaderBuilder B(&Handle);
  Value *Choice = nullptr;
  for (unsigned Number = 0; Number != Count; ++Number) {
    Value *Index = B.getIndex(Number);
    Value *Element = B.createHandle(Handle.getType(), Handle.getResource(),
                                    Index, /*NonUniform=*/false);
    Choice = Choice ? B.CreateSelect(B.CreateICmpEQ(Handle.getIndex(), Index),
                                     Element, Choice)
                    : Element;
  }
  return Choice;
}

static Expected<bool> spreadIndices(Module &M, Interface &IF) {
  auto GetCount = [&](Instruction &I) -> unsigned {
    auto *Handle = dyn_cast<HandleOp>(&I);
    if (!Handle || !Handle->getNonUniform())
      return 0;
    unsigned Count = IF.Resources[Handle->getResource()].Count;
    return Count <= MaxChoices ? Count : 0;
  };
  if (none_of(IF.Resources, [](const Resource &R) { return R.IsArray; }))
    return false;

  SetVector<Value *> Roots;
  SetVector<Instruction *> Users;
  for (Instruction *Handle : findInstructions(M, GetCount)) {
    for (User *U : Handle->users())
      if (isa<CallInst>(U))
        Users.insert(cast<Instruction>(U));
    Value *Choice = chooseElement(*cast<HandleOp>(Handle), GetCount(*Handle));
    replace(*Handle, Choice);
    Roots.insert(Choice);
  }
  if (Roots.empty())
    return false;

  Choices Elements(Roots.getArrayRef());
  ArrayRef<Value *> Leaves = Elements.getLeaves();
  if (Error E = Elements.findOrigins(to_vector(seq<unsigned>(Leaves.size())),
                                     "resource"))
    return E;
  auto GetLeaf = [&](ShaderBuilder &, unsigned Origin, Value *) {
    return Leaves[Origin];
  };
  for (auto Work = Users.takeVector(); !Work.empty();) {
    Instruction *Access = Work.pop_back_val();
    Use *Chosen = find_if(Access->operands(), [&](Value *V) {
      return isa<SelectInst>(V) && Roots.contains(V);
    });
    if (Chosen != Access->op_end())
      if (Error E = Elements.resolve(*Chosen, GetLeaf, Work))
        return E;
  }
  eraseDeadCode(M);
  return true;
}

PreservedAnalyses SpreadIndicesPass::run(Module &M, ModuleAnalysisManager &AM) {
  return runStep(spreadIndices, M, AM);
}
