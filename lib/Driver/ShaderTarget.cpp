//===- ShaderTarget.cpp - The GPU that LLVM's passes see ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Implements TargetTransformInfo for shaders. Its answers about uniformity are
/// those of the operations' records, for the lanes of a wave.
///
//===----------------------------------------------------------------------===//

#include "ShaderTarget.h"
#include "shaderopt/Driver/PassRegistry.h"
#include "shaderopt/IR/Convergence.h"
#include "shaderopt/IR/InterfaceAnalysis.h"
#include "shaderopt/IR/Uniformity.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Analysis/TargetTransformInfoImpl.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace shaderopt;

namespace {
class ShaderTTI final : public TargetTransformInfoImplCRTPBase<ShaderTTI> {
public:
  explicit ShaderTTI(const Module &M)
      : TargetTransformInfoImplCRTPBase(M.getDataLayout()), M(M) {}

  /// A table in memory is slower on a GPU than the switch that it replaces.
  bool shouldBuildLookupTables() const override { return false; }
  /// Keeps jump threading and unswitching from duplicating control flow.
  bool hasBranchDivergence(const Function *) const override { return true; }
  InstructionUniformity getInstructionUniformity(const Value *V) const override;

private:
  const Interface *getStoredInterface() const;

  const Module &M;
  /// The interface, and the named metadata that it was read from. LLVM never
  /// invalidates a TargetTransformInfo, and passes change the interface.
  mutable std::optional<Interface> IF;
  mutable SmallVector<const MDNode *> ReadFrom;
};
} // namespace

const Interface *ShaderTTI::getStoredInterface() const {
  SmallVector<const MDNode *> Nodes;
  for (const NamedMDNode &Named : M.named_metadata()) {
    append_range(Nodes, Named.operands());
    Nodes.push_back(nullptr);
  }
  if (Nodes != ReadFrom) {
    ReadFrom = Nodes;
    IF = expectedToOptional(loadInterface(M));
  }
  return IF ? &*IF : nullptr;
}

/// Whether the wave operation \p Op may stand in a `break` block. Lanes reach
/// such a block in different iterations, but LLVM takes it to follow the loop.
static bool mayHaveLeftItsLoop(const Instruction &Op) {
  // Nothing here changes the function.
  auto &F = const_cast<Function &>(*Op.getFunction());
  if (findOps(F, {OpCode::ConvergenceLoop}).empty())
    return false;
  const auto Escaped = expectedToOptional(findEscapedMarkers(F));
  if (!Escaped || Escaped->empty())
    return !Escaped;
  const DominatorTree Tree(F);
  const LoopInfo Loops(Tree);
  return any_of(*Escaped, [&](const EscapedMarker &E) {
    const BasicBlock *Block = Op.getParent();
    return Tree.dominates(E.Header, Block) &&
           !Loops.getLoopFor(E.Header)->contains(Block) &&
           (E.StartsLoop || Tree.dominates(Block, E.Marker->getParent()));
  });
}

InstructionUniformity
ShaderTTI::getInstructionUniformity(const Value *V) const {
  const OpCode Code = getOpCode(V);
  const bool NeedsInterface =
      is_contained({Uniformity::WaveUniform, Uniformity::ByConstants},
                   getOpInfo(Code).Uniformity);
  switch (getAgreement(*V, LaneGroup::Wave,
                       NeedsInterface ? getStoredInterface() : nullptr)) {
  case Agreement::Never:
    break;
  case Agreement::AsOperands:
    return InstructionUniformity::Default;
  case Agreement::Always:
    if (!mayHaveLeftItsLoop(*cast<Instruction>(V)))
      return InstructionUniformity::AlwaysUniform;
  }
  return InstructionUniformity::NeverUniform;
}

TargetTransformInfo shaderopt::getShaderTTI(const Function &F) {
  return TargetTransformInfo(std::make_unique<ShaderTTI>(*F.getParent()));
}

void shaderopt::registerTargetAnalyses(FunctionAnalysisManager &FAM) {
  FAM.registerPass([] { return TargetIRAnalysis(getShaderTTI); });
  FAM.registerPass([] {
    TargetLibraryInfoImpl Library{Triple()};
    Library.disableAllFunctions();
    return TargetLibraryAnalysis(std::move(Library));
  });
}
