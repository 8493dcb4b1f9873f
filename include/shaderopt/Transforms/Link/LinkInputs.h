//===- LinkInputs.h - Matches inputs to outputs -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares shader-link-inputs, which redeclares a stage's inputs to match the
/// outputs of the previous stage.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_LINK_LINKINPUTS_H
#define SHADEROPT_TRANSFORMS_LINK_LINKINPUTS_H

#include "shaderopt/IR/VaryingList.h"
#include "llvm/IR/PassManager.h"

namespace shaderopt {

/// Replaces a stage's inputs with ones that are declared exactly like the
/// outputs of the previous stage. An input reads the output that has its
/// semantic, or else the one at its own location. A component that no output
/// has reads as 0. If the previous stage writes only x and y,
///
///     %v = call <3 x float> @llvm.shader.input.load(0, 0, 0)
///
/// becomes
///
///     %x = call float @llvm.shader.input.load(0, 0, 0)
///     %y = call float @llvm.shader.input.load(0, 0, 1)
///     %v = <%x, %y, 0.0>
///
/// Ensures:  each input that is not a built-in has the location, type and size
///           of an output. Inputs may change their positions in the interface.
/// Refuses:  an input whose scalars have another width than the output's; one
///           that is interpolated, but whose output holds integers.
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
