//===- DeleteLoops.h - Deletes loops without effect -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares shader-delete-loops, which deletes loops that have no effect.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_SCALAR_DELETELOOPS_H
#define SHADEROPT_TRANSFORMS_SCALAR_DELETELOOPS_H

#include "llvm/IR/PassManager.h"

namespace shaderopt {

/// Deletes each loop that touches no shared memory, writes nothing, and whose
/// values nothing after it uses:
///
///     loop:  %i = phi [0, %entry], [%next, %loop]
///            %next = add %i, 1
///            br (%next < %n), %loop, %exit
///
/// becomes `br %exit`. Unlike LLVM's `loop-deletion`, it need not prove that
/// the loop ends, since every API demands that of a shader. For the same
/// reason, such a loop without an exit becomes a return.
class DeleteLoopsPass : public llvm::PassInfoMixin<DeleteLoopsPass> {
public:
  llvm::PreservedAnalyses run(llvm::Function &F,
                              llvm::FunctionAnalysisManager &AM);
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_SCALAR_DELETELOOPS_H
