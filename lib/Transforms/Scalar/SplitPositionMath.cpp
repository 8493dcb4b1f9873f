//===- SplitPositionMath.cpp - One depth for one formula ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Walks back from the stores to the position, through variables too, and
/// rewrites the sums that it finds.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/Scalar/SplitPositionMath.h"
#include "shaderopt/IR/InterfaceAnalysis.h"
#include "shaderopt/IR/ShaderBuilder.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace shaderopt;

using ValueSet = SmallSetVector<Value *, 32>;

static void addStoredValues(Module &M, unsigned Output, ValueSet &Sources) {
  for (ShaderOp *Call : findOps(M, {OpCode::OutputStore}))
    if (auto *Store = static_cast<OutputStoreOp *>(Call);
        Store->getVarying() == Output)
      Sources.insert(Store->getValue());
}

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

/// Returns what replaces \p Call, or null.
static Value *split(CallInst &Call, ShaderBuilder &B) {
  const OpCode Code = getOpCode(&Call);
  const bool IsLegacy = Code == OpCode::LegacyMad || Code == OpCode::LegacyDot;
  const bool IsMultiplyAdd =
      Call.getIntrinsicID() == Intrinsic::fmuladd || Code == OpCode::LegacyMad;
  if (!IsMultiplyAdd && !IsLegacy && Code != OpCode::Dot)
    return nullptr;
  B.SetInsertPoint(&Call);
  B.setFastMathFlags(Call.getFastMathFlags());
  Value *L = Call.getArgOperand(0), *R = Call.getArgOperand(1);
  Value *Product = IsLegacy ? B.createLegacyMul(L, R) : B.CreateFMul(L, R);
  B.setFastMathFlags(withFixedRounding(Call.getFastMathFlags()));
  if (IsMultiplyAdd)
    return B.CreateFAdd(Product, Call.getArgOperand(2));
  Value *Sum = B.createComponent(Product, 0);
  for (unsigned Lane = 1; Lane != getWidth(Product->getType()); ++Lane)
    Sum = B.CreateFAdd(Sum, B.createComponent(Product, Lane));
  return Sum;
}

PreservedAnalyses SplitPositionMathPass::run(Module &M,
                                             ModuleAnalysisManager &AM) {
  const Interface *IF = getInterface(M, AM);
  if (!IF)
    return PreservedAnalyses::all();
  ValueSet Sources;
  for (auto [Index, Output] : enumerate(IF->Outputs))
    if (Output.Builtin == Builtin::Position && Output.Invariant)
      addStoredValues(M, Index, Sources);
  if (Sources.empty())
    return PreservedAnalyses::all();
  addSources(Sources);

  ShaderBuilder B(M);
  for (Value *V : Sources) {
    if (auto *Call = dyn_cast<CallInst>(V)) {
      if (Value *Sum = split(*Call, B)) {
        Call->replaceAllUsesWith(Sum);
        Call->eraseFromParent();
      }
    } else if (auto *I = dyn_cast<BinaryOperator>(V);
               I && is_contained({Instruction::FAdd, Instruction::FSub},
                                 I->getOpcode())) {
      I->copyFastMathFlags(withFixedRounding(I->getFastMathFlags()));
    }
  }
  return PreservedAnalyses::none();
}
