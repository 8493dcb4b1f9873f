//===- InferNonUniform.h - Which indices differ -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares shader-infer-non-uniform, which sets each handle's `non_uniform`
/// flag by whether its index is dynamically uniform.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_SCALAR_INFERNONUNIFORM_H
#define SHADEROPT_TRANSFORMS_SCALAR_INFERNONUNIFORM_H

#include "llvm/IR/PassManager.h"
#include "llvm/Support/Error.h"

namespace shaderopt {

/// Sets the `non_uniform` operand of each handle by what is known of its index.
/// A driver must loop over the distinct values of a non-uniform index, so the
/// pass clears the operand where all invocations of a draw or a workgroup
/// agree:
///
///     %i = buffer.load(%constants, 0, 0, 0)
///     %t = handle(1, %i, true)
///
/// becomes
///
///     %t = handle(1, %i, false)
///
/// With the parameter `add`, it also sets the operand wherever they may not
/// agree, which repairs a shader that lacks `NonUniformResourceIndex`.
class InferNonUniformPass : public llvm::PassInfoMixin<InferNonUniformPass> {
public:
  explicit InferNonUniformPass(bool Adds = false) : Adds(Adds) {}
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);
  void printParameters(llvm::raw_ostream &OS) const;

private:
  bool Adds;
};

/// Reads whether the parameters are `add`.
llvm::Expected<bool> parseInferNonUniformOptions(llvm::StringRef Parameters);

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_SCALAR_INFERNONUNIFORM_H
