//===- PruneOutputs.h - Drops unread outputs --------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares shader-prune-outputs, which removes the outputs that the next stage
/// does not read.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_LINK_PRUNEOUTPUTS_H
#define SHADEROPT_TRANSFORMS_LINK_PRUNEOUTPUTS_H

#include "shaderopt/IR/VaryingList.h"
#include "llvm/IR/PassManager.h"

namespace shaderopt {

/// Removes the outputs that the next stage does not read, and their stores. An
/// input reads the outputs that have its semantic, and those at its location.
/// Built-ins stay, and so does what stream output captures or the shader itself
/// reads back. If nothing reads output 0,
///
///     call void @llvm.shader.output.store(0, 0, 0, %fog)
///     call void @llvm.shader.output.store(1, 0, 0, %color)
///
/// becomes
///
///     call void @llvm.shader.output.store(0, 0, 0, %color)
///
/// Ensures:  the other outputs keep their locations, but may change their
///           positions in the interface.
class PruneOutputsPass : public llvm::PassInfoMixin<PruneOutputsPass> {
public:
  explicit PruneOutputsPass(std::vector<Varying> NextInputs)
      : NextInputs(std::move(NextInputs)) {}
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);
  static bool isRequired() { return true; }
  void printParameters(raw_ostream &OS) const;

private:
  std::vector<Varying> NextInputs;
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_LINK_PRUNEOUTPUTS_H
