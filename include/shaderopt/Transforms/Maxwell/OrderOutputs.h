//===- OrderOutputs.h - Orders a hull shader's outputs ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Orders a hull shader's outputs.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_MAXWELL_ORDEROUTPUTS_H
#define SHADEROPT_TRANSFORMS_MAXWELL_ORDEROUTPUTS_H

#include "llvm/IR/PassManager.h"

namespace shaderopt::maxwell {

/// The invocations of a patch run in step on the hardware, so they read each
/// other's outputs with no barrier. This puts one between each store and a
/// later load, and each load and a later store, where all invocations pass it
/// once.
///
/// Ensures:  only accesses within one conditional or loop are left unordered.
/// Refuses:  a conditional or loop that writes an output of a control point and
///           reads it from another.
class OrderOutputsPass : public llvm::PassInfoMixin<OrderOutputsPass> {
public:
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);
  static bool isRequired() { return true; }
};

} // namespace shaderopt::maxwell

#endif // SHADEROPT_TRANSFORMS_MAXWELL_ORDEROUTPUTS_H
