//===- DropStrayAccesses.cpp - Constant indices past the end --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Removes accesses whose constant index is out of bounds. It visits only the
/// calls of the operations that take an index.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/Legalize/DropStrayAccesses.h"
#include "Steps.h"
#include "shaderopt/IR/Interface.h"
#include "shaderopt/IR/Ops.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::legalize;

static bool isPast(const Value *Index, unsigned Count) {
  const auto *Known = dyn_cast_or_null<ConstantInt>(Index);
  return Known && Known->uge(Count);
}

template <typename OpT>
static bool dropIfStray(OpT &Op, const Interface &IF, bool IsInput,
                        const Value *Vertex) {
  ArrayRef<Varying> Varyings = IsInput ? IF.Inputs : IF.Outputs;
  // The verifier has yet to see what a front end has made.
  if (Op.getVarying() >= Varyings.size())
    return false;
  const Varying &V = Varyings[Op.getVarying()];
  const auto IsPastVertices = [&] {
    const unsigned Count =
        IsInput ? IF.getInputVertexCount(V) : IF.getOutputVertexCount(V);
    return Count && isPast(Vertex, Count);
  };
  if (!isPast(Op.getRow(), std::max(V.Rows, 1U)) &&
      !(Vertex && IsPastVertices()))
    return false;
  replace(Op, Op.use_empty() ? nullptr : Constant::getNullValue(Op.getType()));
  return true;
}

static bool resetIfStray(Use &Index, unsigned Count) {
  if (!Count || !isPast(Index, Count))
    return false;
  Index.set(Constant::getNullValue(Index->getType()));
  return true;
}

static bool clampIfStray(Use &Count, unsigned Most) {
  if (!isPast(Count, SaturatingAdd(Most, 1U)))
    return false;
  Count.set(ConstantInt::get(Count->getType(), Most));
  return true;
}

static bool dropIfStray(CallInst &Call, OpCode Code, const Interface &IF) {
  switch (Code) {
  case OpCode::InputLoad: {
    auto &Op = static_cast<InputLoadOp &>(Call);
    return dropIfStray(Op, IF, /*IsInput=*/true, Op.getVertex());
  }
  case OpCode::Interpolate:
    return dropIfStray(static_cast<InterpolateOp &>(Call), IF, /*IsInput=*/true,
                       nullptr);
  case OpCode::OutputLoad: {
    auto &Op = static_cast<OutputLoadOp &>(Call);
    return dropIfStray(Op, IF, /*IsInput=*/false, Op.getVertex());
  }
  case OpCode::OutputStore: {
    auto &Op = static_cast<OutputStoreOp &>(Call);
    return dropIfStray(Op, IF, /*IsInput=*/false, Op.getVertex());
  }
  case OpCode::Handle: {
    const unsigned Resource = static_cast<HandleOp &>(Call).getResource();
    return Resource < IF.Resources.size() &&
           resetIfStray(Call.getArgOperandUse(HandleOp::IndexArg),
                        IF.Resources[Resource].Count);
  }
  case OpCode::SetMeshOutputs: {
    const bool Changed =
        clampIfStray(Call.getArgOperandUse(SetMeshOutputsOp::VerticesArg),
                     IF.Modes.OutputVertices);
    return clampIfStray(Call.getArgOperandUse(SetMeshOutputsOp::PrimitivesArg),
                        IF.Modes.OutputPrimitives) ||
           Changed;
  }
  case OpCode::HitObject:
    return resetIfStray(Call.getArgOperandUse(HitObjectOp::IndexArg),
                        static_cast<HitObjectOp &>(Call).getCount());
  default:
    return resetIfStray(Call.getArgOperandUse(QueryOp::IndexArg),
                        static_cast<QueryOp &>(Call).getCount());
  }
}

static Expected<bool> dropStrayAccesses(Module &M, Interface &IF) {
  bool Changed = false;
  for (Function &F : M) {
    const OpCode Code = getOpCode(F);
    if (is_contained({OpCode::InputLoad, OpCode::Interpolate,
                      OpCode::OutputLoad, OpCode::OutputStore, OpCode::Handle,
                      OpCode::SetMeshOutputs, OpCode::Query, OpCode::HitObject},
                     Code))
      for (User *Call : make_early_inc_range(F.users()))
        Changed |= dropIfStray(*cast<CallInst>(Call), Code, IF);
  }
  return Changed;
}

PreservedAnalyses DropStrayAccessesPass::run(Module &M,
                                             ModuleAnalysisManager &AM) {
  return runStep(dropStrayAccesses, M, AM);
}
