//===- Prerequisites.cpp - What LLVM's passes assume ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Inserts the passes that some of LLVM's own need before them, and skips those
/// that are unsound for convergent code. It edits the pipeline's text, since no
/// callback can come between the parser and one of LLVM's passes.
///
//===----------------------------------------------------------------------===//

#include "Prerequisites.h"
#include "shaderopt/IR/Convergence.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/CFG.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/PassInstrumentation.h"
#include "llvm/Transforms/Scalar/GVN.h"
#include "llvm/Transforms/Scalar/InductiveRangeCheckElimination.h"
#include "llvm/Transforms/Scalar/LoopFlatten.h"
#include "llvm/Transforms/Scalar/StructurizeCFG.h"
#include "llvm/Transforms/Utils/BreakCriticalEdges.h"

using namespace llvm;
using namespace shaderopt;

PreservedAnalyses SplitIrreducibleEdgesPass::run(Function &F,
                                                 FunctionAnalysisManager &AM) {
  ReversePostOrderTraversal<const Function *> Order(&F);
  if (!containsIrreducibleCFG<const BasicBlock *>(
          Order, AM.getResult<LoopAnalysis>(F)))
    return PreservedAnalyses::all();
  return BreakCriticalEdgesPass().run(F, AM);
}

static std::string getPrerequisites(StringRef Pass) {
  const auto Reducible = [] {
    return ("lower-switch,function(" + SplitIrreducibleEdgesPass::Name + "),")
        .str();
  };
  if (Pass == "unify-loop-exits")
    return "lower-switch,";
  if (Pass == "fix-irreducible")
    return Reducible();
  if (Pass == "structurizecfg")
    return Reducible() + "fix-irreducible,unify-loop-exits,";
  return "";
}

std::string shaderopt::addPrerequisites(StringRef Pipeline) {
  std::string Result;
  while (!Pipeline.empty()) {
    // Parameters cannot hold any of these characters.
    const StringRef Element = Pipeline.substr(0, Pipeline.find_first_of(",()"));
    Result += getPrerequisites(Element.split('<').first);
    Result += Pipeline.take_front(Element.size() + 1);
    Pipeline = Pipeline.substr(Element.size() + 1);
  }
  return Result;
}

static bool isConvergent(const Instruction &I) {
  const auto *Call = dyn_cast<CallBase>(&I);
  return Call && Call->isConvergent();
}

static const Function &getFunction(const Any &Unit) {
  if (const auto *L = any_cast<const Loop *>(&Unit))
    return *(*L)->getHeader()->getParent();
  return *any_cast<const Function *>(Unit);
}

static bool isMarker(const Instruction &I) {
  return isConvergenceMarker(getOpCode(&I));
}

void shaderopt::skipUnsoundPasses(
    PassInstrumentationCallbacks &Instrumentation) {
  Instrumentation.registerShouldRunOptionalPassCallback(
      [](StringRef Pass, const Any &Unit) {
        // These merge or copy code, or change its iterations, although it is
        // convergent.
        if (is_contained({GVNSinkPass::name(), IRCEPass::name(),
                          LoopFlattenPass::name()},
                         Pass))
          return none_of(instructions(getFunction(Unit)), isConvergent);
        // This one adds edges that lead around a loop's marker.
        return Pass != StructurizeCFGPass::name() ||
               none_of(instructions(getFunction(Unit)), isMarker);
      });
}
