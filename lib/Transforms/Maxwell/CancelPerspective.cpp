//===- CancelPerspective.cpp - Cancels the division by w ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Removes the perspective correction that Maxwell's pixel shaders do
/// themselves. It looks at the products that use the reciprocal of FragCoord.w.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/Maxwell/CancelPerspective.h"
#include "Recovery.h"
#include "shaderopt/IR/InterfaceAnalysis.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace shaderopt;
using namespace shaderopt::maxwell;

static bool isW(const Interface &IF, Value *V) {
  auto *Load = dyn_cast<InputLoadOp>(V);
  return Load && Load->getComponent() == 3 &&
         IF.Inputs[Load->getVarying()].Builtin == Builtin::FragCoord;
}

/// The input of which \p V is the hardware's value.
static Value *matchDivided(const Interface &IF, Value *V) {
  Value *Input, *W;
  if (!match(V, m_FMul(m_Value(Input), m_Value(W))) ||
      !cast<Instruction>(V)->hasAllowContract())
    return nullptr;
  return isW(IF, W) ? Input : nullptr;
}

/// \p I without the pair, if it multiplies a divided input by \p Reciprocal.
static Value *cancel(const Interface &IF, Instruction &I, Value *Reciprocal) {
  Value *Divided, *Addend = nullptr;
  auto Fused = [&](auto X, auto Y) {
    return match(&I, m_Intrinsic<Intrinsic::fma>(X, Y, m_Value(Addend)));
  };
  if (!match(&I, m_c_FMul(m_Value(Divided), m_Specific(Reciprocal))) &&
      !Fused(m_Value(Divided), m_Specific(Reciprocal)) &&
      !Fused(m_Specific(Reciprocal), m_Value(Divided)))
    return nullptr;
  Value *Input = matchDivided(IF, Divided);
  if (!Input || !Addend)
    return Input;
  return IRBuilder<>(&I).CreateFAddFMF(Input, Addend, &I);
}

PreservedAnalyses CancelPerspectivePass::run(Module &M,
                                             ModuleAnalysisManager &AM) {
  Interface *IF = getInterface(M, AM);
  if (!IF || IF->findInput(Builtin::FragCoord) == Unassigned)
    return PreservedAnalyses::all();
  Leftovers Dead;
  for (ShaderOp *Load : findOps(M, OpCode::InputLoad)) {
    if (!isW(*IF, Load))
      continue;
    for (User *Reciprocal : Load->users()) {
      if (!match(Reciprocal, m_FDiv(m_FPOne(), m_Specific(Load))))
        continue;
      for (User *Product : to_vector(Reciprocal->users()))
        if (Value *New = cancel(*IF, *cast<Instruction>(Product), Reciprocal))
          Dead.replace(cast<Instruction>(Product), New);
    }
  }
  return Dead.sweep();
}
