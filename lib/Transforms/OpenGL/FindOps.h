//===- FindOps.h - Finds the calls of an operation --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Most shaders have none of the operations that a pass here changes, which the
/// module's declarations tell without a walk over the code.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_TRANSFORMS_OPENGL_FINDOPS_H
#define SHADEROPT_LIB_TRANSFORMS_OPENGL_FINDOPS_H

#include "shaderopt/IR/Ops.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

namespace shaderopt {

/// The calls of these operations for which \p Wanted holds, in the order of the
/// module.
template <typename Fn>
SmallVector<llvm::CallInst *> findOps(llvm::Module &M, ArrayRef<OpCode> Codes,
                                      Fn Wanted) {
  llvm::SmallPtrSet<const llvm::Value *, 16> Chosen;
  for (llvm::Function &F : M)
    if (F.isDeclaration() && llvm::is_contained(Codes, getOpCode(F)))
      for (llvm::User *U : F.users())
        if (Wanted(*cast<llvm::CallInst>(U)))
          Chosen.insert(U);
  // The order of uses differs between IR that was built and IR that was read.
  SmallVector<llvm::CallInst *> Found;
  if (!Chosen.empty())
    for (llvm::Function &F : M)
      for (llvm::Instruction &I : instructions(F))
        if (auto *Call = dyn_cast<llvm::CallInst>(&I);
            Call && Chosen.contains(Call))
          Found.push_back(Call);
  return Found;
}

} // namespace shaderopt

#endif // SHADEROPT_LIB_TRANSFORMS_OPENGL_FINDOPS_H
