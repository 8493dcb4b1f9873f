//===- SplitVaryingArrays.cpp - Indexes varyings by constants -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Replaces run-time indices into arrays of varyings with constant ones, for
/// OpenGL. Each access is repeated for every row that its index could select.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/OpenGL/SplitVaryingArrays.h"
#include "shaderopt/IR/InterfaceAnalysis.h"
#include "shaderopt/IR/ShaderBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;
using namespace shaderopt;

static constexpr unsigned RowArg = VaryingAccessOp::RowArg;

bool shaderopt::isLinkedBySemantic(const Varying &V, Stage S, bool IsOutput) {
  return !V.isBuiltin() && !V.Semantic.empty() &&
         S != (IsOutput ? Stage::Pixel : Stage::Vertex) &&
         getBitWidth(V.Type) == 32 && V.XfbBuffer == Unassigned;
}

static const Varying &getVarying(const Interface &IF, const CallInst &Call) {
  const auto &Access = cast<VaryingAccessOp>(Call);
  return (Access.isOfOutput() ? IF.Outputs : IF.Inputs)[Access.getVarying()];
}

static bool needsConstantRow(const Interface &IF, const Varying &V,
                             bool IsOutput, const Environment &Env) {
  if (isDistance(V.Builtin))
    return IsOutput ? IF.getOutputVertexCount(V) : IF.getInputVertexCount(V);
  return isLinkedBySemantic(V, IF.Stage, IsOutput) ||
         (!V.isBuiltin() && !Env.has(Native::EnhancedLayouts));
}

/// Repeats \p Access with each of the \p Count values of its operand \p Arg.
static void split(CallInst &Access, unsigned Arg, unsigned Count) {
  ShaderBuilder B(&Access);
  Value *Index = Access.getArgOperand(Arg);
  const bool Writes = isa<OutputStoreOp>(Access);
  Value *Result = nullptr;
  for (unsigned I = 0; I != Count; ++I) {
    B.SetInsertPoint(&Access);
    auto *Copy = cast<CallInst>(Access.clone());
    Copy->setArgOperand(Arg, B.getIndex(I));
    Value *IsChosen =
        Writes || Result ? B.CreateICmpEQ(Index, B.getIndex(I)) : nullptr;
    if (Writes)
      B.SetInsertPoint(SplitBlockAndInsertIfThen(IsChosen, Access.getIterator(),
                                                 /*Unreachable=*/false));
    B.Insert(Copy);
    Result =
        IsChosen && !Writes ? B.CreateSelect(IsChosen, Copy, Result) : Copy;
  }
  if (!Writes)
    Access.replaceAllUsesWith(Result);
  Access.eraseFromParent();
}

PreservedAnalyses SplitVaryingArraysPass::run(Module &M,
                                              ModuleAnalysisManager &AM) {
  const Interface *IF = getInterface(M, AM);
  if (!IF)
    return PreservedAnalyses::all();
  SmallVector<ShaderOp *, 16> Accesses =
      findOps(M, VaryingAccessOp::Codes, [&](const CallInst &Call) {
        return !isa<ConstantInt>(Call.getArgOperand(RowArg)) &&
               needsConstantRow(*IF, getVarying(*IF, Call),
                                cast<VaryingAccessOp>(Call).isOfOutput(), Env);
      });
  // Go backwards, so that splitting blocks moves each instruction only once.
  for (CallInst *Access : reverse(Accesses))
    split(*Access, RowArg, std::max(getVarying(*IF, *Access).Rows, 1U));
  if (IF->Stage != Stage::Geometry)
    return Accesses.empty() ? PreservedAnalyses::all()
                            : PreservedAnalyses::none();

  Accesses = findOps(M, OpCode::InputLoad, [](const CallInst &Call) {
    return !isa<Constant>(Call.getArgOperand(InputLoadOp::VertexArg));
  });
  for (CallInst *Load : Accesses)
    split(*Load, InputLoadOp::VertexArg,
          IF->getInputVertexCount(getVarying(*IF, *Load)));
  return PreservedAnalyses::none();
}
