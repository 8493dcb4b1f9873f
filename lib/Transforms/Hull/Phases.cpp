//===- Phases.cpp - What the passes on hull phases share ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Finds the functions that are hull shader phases, and inlines them.
///
//===----------------------------------------------------------------------===//

#include "Phases.h"
#include "shaderopt/Support/Error.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;
using namespace shaderopt;

Expected<hull::Phases> hull::findPhases(Module &M, const Interface &IF,
                                        StringRef Attribute) {
  Phases Found;
  if (IF.EntryPoints.size() == 1)
    Found.Entry = M.getFunction(IF.EntryPoints.front().Name);
  if (!Found.Entry || Found.Entry->isDeclaration())
    return makeError("the hull shader has no entry point");
  LLVMContext &Context = M.getContext();
  const FunctionType *PhaseType = FunctionType::get(
      Type::getVoidTy(Context), Type::getInt32Ty(Context), /*isVarArg=*/false);
  for (Function &F : M) {
    if (!F.hasFnAttribute(Attribute))
      continue;
    if (F.getFunctionType() != PhaseType || F.isDeclaration() || !F.use_empty())
      return makeError("the hull phase '{0}' must be a definition of type "
                       "'void (i32)' that nothing calls",
                       F.getName());
    Found.List.push_back(&F);
  }
  return Found;
}

Error hull::inlinePhase(Function &Phase) {
  while (!Phase.use_empty()) {
    InlineFunctionInfo Info;
    const InlineResult Result = InlineFunction(
        *cast<CallInst>(Phase.user_back()), Info, /*MergeAttributes=*/false,
        /*CalleeAAR=*/nullptr, /*InsertLifetime=*/false);
    if (!Result.isSuccess())
      return makeError(unsupported("cannot inline the hull phase '{0}': {1}"),
                       Phase.getName(), Result.getFailureReason());
  }
  Phase.eraseFromParent();
  return Error::success();
}
