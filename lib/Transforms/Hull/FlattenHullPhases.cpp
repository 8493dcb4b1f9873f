//===- FlattenHullPhases.cpp - Places the fork and join phases ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Inlines a hull shader's fork and join phases, which compute the patch
/// constants, into its entry point.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/Hull/FlattenHullPhases.h"
#include "Phases.h"
#include "shaderopt/IR/Diagnostics.h"
#include "shaderopt/IR/InterfaceAnalysis.h"
#include "shaderopt/Support/Error.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;
using namespace shaderopt;

static bool readsControlPoints(const Function *Phase) {
  return any_of(instructions(Phase), [](const Instruction &I) {
    if (const auto *Load = dyn_cast<OutputLoadOp>(&I))
      return Load->getVertex() != nullptr;
    const auto *Load = dyn_cast<RangeLoadOp>(&I);
    return Load && Load->getIsOutput() && Load->getVertex();
  });
}

static void callInLoop(ShaderBuilder &B, Function &Phase, unsigned Count) {
  BasicBlock *Before = B.GetInsertBlock(), *Body = B.createBlock();
  BasicBlock *After = B.createBlock();
  B.CreateBr(Body);
  B.SetInsertPoint(Body);
  PHINode *Instance = B.CreatePHI(B.getInt32Ty(), 2);
  B.CreateCall(&Phase, Instance);
  Value *Next = B.CreateAdd(Instance, B.getIndex(1));
  B.CreateCondBr(B.CreateICmpULT(Next, B.getIndex(Count)), Body, After);
  Instance->addIncoming(B.getIndex(0), Before);
  Instance->addIncoming(Next, Body);
  B.SetInsertPoint(After);
}

static Error callInstances(ShaderBuilder &B, Function &Phase) {
  unsigned Count = 0;
  if (Phase.getFnAttribute(PatchPhaseAttribute)
          .getValueAsString()
          .getAsInteger(10, Count) ||
      Count > MaxPhaseInstances)
    return makeError("the hull phase '{0}' must have at most {1} instances",
                     Phase.getName(), MaxPhaseInstances);
  if (Count > 1 &&
      Count * Phase.getInstructionCount() > FlattenHullPhasesPass::UnrollLimit)
    callInLoop(B, Phase, Count);
  else
    for (const unsigned Instance : seq(Count))
      B.CreateCall(&Phase, B.getIndex(Instance));
  return Error::success();
}

static ReturnInst *findOnlyReturn(Function &F) {
  return find_singleton<ReturnInst>(F, [](BasicBlock &Block, bool) {
    return dyn_cast<ReturnInst>(Block.getTerminator());
  });
}

static Error flatten(Module &M, Interface &IF) {
  Expected<hull::Phases> Found = hull::findPhases(M, IF, PatchPhaseAttribute);
  if (!Found || Found->List.empty())
    return Found.takeError();
  ReturnInst *Return = findOnlyReturn(*Found->Entry);
  if (!Return)
    return makeError("the hull shader's entry point must have one 'ret'");

  ShaderBuilder B(Return);
  B.SetInsertPoint(Return->getParent());
  Return->eraseFromParent();
  BasicBlock *Exit = nullptr;
  if (IF.Modes.OutputVertices > 1) {
    if (any_of(Found->List, readsControlPoints))
      B.createBarrier(Scope::Workgroup, Scope::None, 0);
    BasicBlock *Body = B.createBlock();
    Exit = B.createBlock();
    Value *Invocation = B.createBuiltinLoad(IF, Builtin::InvocationId);
    B.CreateCondBr(B.CreateIsNull(Invocation), Body, Exit);
    B.SetInsertPoint(Body);
  }
  Error Result = Error::success();
  for (Function *Phase : Found->List)
    Result = joinErrors(std::move(Result), callInstances(B, *Phase));
  if (Exit) {
    B.CreateBr(Exit);
    B.SetInsertPoint(Exit);
  }
  B.CreateRetVoid();
  for (Function *Phase : Found->List)
    Result = joinErrors(std::move(Result), hull::inlinePhase(*Phase));
  return Result;
}

PreservedAnalyses FlattenHullPhasesPass::run(Module &M,
                                             ModuleAnalysisManager &AM) {
  Interface *IF = getInterface(M, AM);
  if (!IF || IF->Stage != Stage::Hull)
    return PreservedAnalyses::all();
  reportError(M.getContext(), flatten(M, *IF));
  return PreservedAnalyses::none();
}
