//===- ForceNonUniform.cpp - Distrusts resource indices -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Marks every computed index into a resource array as non-uniform.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/Workarounds/ForceNonUniform.h"
#include "shaderopt/IR/Ops.h"
#include "llvm/IR/Constants.h"

using namespace llvm;
using namespace shaderopt;

PreservedAnalyses ForceNonUniformPass::run(Module &M, ModuleAnalysisManager &) {
  for (ShaderOp *Handle : findOps(M, OpCode::Handle))
    if (!isa<Constant>(cast<HandleOp>(Handle)->getIndex()))
      Handle->setArgOperand(HandleOp::NonUniformArg,
                            ConstantInt::getTrue(M.getContext()));
  return PreservedAnalyses::none();
}
