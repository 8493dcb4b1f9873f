//===- ForwardCopies.h - Reads copied arrays in place -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares shader-forward-copies, which reads an array directly from its
/// source if the shader copies it only to index it.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_SCALAR_FORWARDCOPIES_H
#define SHADEROPT_TRANSFORMS_SCALAR_FORWARDCOPIES_H

#include "llvm/IR/PassManager.h"

namespace shaderopt {

/// Reads an array in place that is copied, from an input or from a buffer that
/// never changes, only to be indexed:
///
///     %x0 = buffer.load(%b, index 0, stride 0, offset 16)   ; and so on
///     store %x0, element 0 of %copy                         ; and so on
///     %x = load element %i of %copy
///
/// becomes
///
///     %x = buffer.load(%b, index %i, stride 4, offset 16)
///
/// An array that is filled with constants becomes a table, and equal tables
/// merge.
class ForwardCopiesPass : public llvm::PassInfoMixin<ForwardCopiesPass> {
public:
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);
  static bool isRequired() { return true; }
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_SCALAR_FORWARDCOPIES_H
