//===- InlineCalls.cpp - Inlines every call -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Inlines every call into the entry points. Measures the call graph first, so
/// that a shader that would grow without bound is refused before any of it is
/// copied.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/ControlFlow/InlineCalls.h"
#include "shaderopt/IR/Diagnostics.h"
#include "shaderopt/IR/InterfaceAnalysis.h"
#include "shaderopt/IR/SourceLines.h"
#include "shaderopt/Support/Error.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;
using namespace shaderopt;

static bool needsInlining(const CallBase &Call) {
  const Function *Callee = Call.getCalledFunction();
  return !Callee || !Callee->isIntrinsic();
}

static SmallVector<CallBase *, 8> findCalls(Function &F) {
  SmallVector<CallBase *, 8> Calls;
  for (Instruction &I : instructions(F))
    if (auto *Call = dyn_cast<CallBase>(&I); Call && needsInlining(*Call))
      Calls.push_back(Call);
  return Calls;
}

static Error makeGrowthError() {
  return makeError(
      pastLimit("inlining would pass the limit of {0} added instructions"),
      InlineCallsPass::MaxInlinedInstructions);
}

/// How many instructions inlining adds to \p Entry. \p Sizes keeps each
/// function's size with its calls inlined, which is 0 while it is measured.
static Expected<uint64_t>
measureGrowth(Function &Entry, DenseMap<const Function *, uint64_t> &Sizes) {
  struct Frame {
    Function *F;
    SmallVector<CallBase *, 8> Calls;
    uint64_t Growth = 0;
  };
  SmallVector<Frame, 4> Stack = {{&Entry, findCalls(Entry)}};
  Sizes[&Entry] = 0;
  while (true) {
    Frame &Top = Stack.back();
    if (Top.Growth > InlineCallsPass::MaxInlinedInstructions)
      return makeGrowthError();
    if (Top.Calls.empty()) {
      Sizes[Top.F] = Top.F->getInstructionCount() + Top.Growth;
      if (Stack.size() == 1)
        return Top.Growth;
      Stack.pop_back();
      continue;
    }

    Function *Callee = Top.Calls.back()->getCalledFunction();
    if (!Callee)
      return atSourceOf(
          *Top.Calls.back(),
          makeError(unsupported("unsupported indirect call in '{0}'"),
                    Top.F->getName()));
    if (Callee->isDeclaration())
      return atSourceOf(
          *Top.Calls.back(),
          makeError(
              "function '{0}' has no body; link its definition into the module",
              Callee->getName()));
    auto [Size, IsNew] = Sizes.try_emplace(Callee, 0);
    if (IsNew) {
      Stack.push_back({Callee, findCalls(*Callee)});
      continue;
    }
    if (Size->second == 0)
      return atSourceOf(
          *Top.Calls.back(),
          makeError(
              unsupported(
                  "function '{0}' is recursive, and shaders cannot recurse"),
              Callee->getName()));
    Top.Growth += Size->second;
    Top.Calls.pop_back();
  }
}

static Error inlineCalls(Function &F) {
  // Last call first, so that splitting a block at a call moves little code.
  SmallVector<CallBase *, 8> Calls = findCalls(F);
  while (!Calls.empty()) {
    CallBase &Call = *Calls.pop_back_val();
    const Function *Callee = Call.getCalledFunction();
    InlineFunctionInfo Info;
    InlineResult Result =
        InlineFunction(Call, Info, /*MergeAttributes=*/false,
                       /*CalleeAAR=*/nullptr, /*InsertLifetime=*/false);
    if (!Result.isSuccess())
      return atSourceOf(Call, makeError(unsupported("cannot inline '{0}': {1}"),
                                        Callee->getName(),
                                        Result.getFailureReason()));
    for (CallBase *Inlined : Info.InlinedCallSites)
      if (needsInlining(*Inlined))
        Calls.push_back(Inlined);
  }
  return Error::success();
}

static Error inlineAll(Module &M, const Interface &IF) {
  SmallSetVector<Function *, 4> Entries;
  for (const EntryPoint &Entry : IF.EntryPoints)
    if (Function *F = M.getFunction(Entry.Name); F && !F->isDeclaration())
      Entries.insert(F);

  DenseMap<const Function *, uint64_t> Sizes;
  uint64_t Total = 0;
  for (Function *F : Entries) {
    Expected<uint64_t> Growth = measureGrowth(*F, Sizes);
    if (!Growth)
      return Growth.takeError();
    Total += *Growth;
    if (Total > InlineCallsPass::MaxInlinedInstructions)
      return makeGrowthError();
  }
  for (Function *F : Entries)
    if (Error E = inlineCalls(*F))
      return E;

  for (Function &F : M)
    if (!Entries.contains(&F) && !F.isDeclaration())
      F.deleteBody();
  for (Function &F : make_early_inc_range(M))
    if (F.isDeclaration() && !F.isIntrinsic() && F.use_empty())
      F.eraseFromParent();
  return Error::success();
}

PreservedAnalyses InlineCallsPass::run(Module &M, ModuleAnalysisManager &AM) {
  auto IsOrdinary = [](const Function &F) { return !F.isIntrinsic(); };
  auto First = find_if(M, IsOrdinary);
  if (First == M.end() || (First->use_empty() &&
                           std::none_of(std::next(First), M.end(), IsOrdinary)))
    return PreservedAnalyses::all();
  if (const Interface *IF = getInterface(M, AM))
    reportError(M.getContext(), inlineAll(M, *IF));
  return PreservedAnalyses::none();
}
