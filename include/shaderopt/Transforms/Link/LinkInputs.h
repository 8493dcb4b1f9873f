//===- LinkInputs.h - Matches inputs to outputs -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The pass shader-link-inputs.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_LINK_LINKINPUTS_H
#define SHADEROPT_TRANSFORMS_LINK_LINKINPUTS_H

#include "shaderopt/IR/VaryingList.h"
#include "llvm/IR/PassManager.h"

namespace shaderopt {

/// Replaces a stage's inputs with ones that are declared exactly as the outputs
/// of the stage before. An input reads the output that has its semantic, or
/// else what is at its own location. A component that no output has reads as 0.
///
/// Ensures: each input that is no built-in has the place, type and size of an
///          output. Inputs may change their positions in the interface.
/// Refuses: an input whose scalars have another width than the output's; one
///          that is interpolated, but whose output holds integers.
class LinkInputsPass : public llvm::PassInfoMixin<LinkInputsPass> {
public:
  explicit LinkInputsPass(std::vector<Varying> PrevOutputs)
      : PrevOutputs(std::move(PrevOutputs)) {}
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);
  static bool isRequired() { return true; }
  void printParameters(raw_ostream &OS) const;

private:
  std::vector<Varying> PrevOutputs;
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_LINK_LINKINPUTS_H
