//===- OrderOutputs.h - Orders a hull shader's outputs ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares shader-maxwell-order-outputs, which adds barriers between a Maxwell
/// hull shader's stores and loads of outputs.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_MAXWELL_ORDEROUTPUTS_H
#define SHADEROPT_TRANSFORMS_MAXWELL_ORDEROUTPUTS_H

#include "llvm/IR/PassManager.h"

namespace shaderopt::maxwell {

/// The invocations of a patch run in lockstep on the hardware, so they read
/// each other's outputs without a barrier. This pass puts one between each
/// store and a later load, and between each load and a later store, at a point
/// that all invocations pass once.
///
///     call void @llvm.shader.output.store(0, 0, 0, %x, %id)
///     %y = call float @llvm.shader.output.load(0, 0, 0, %other)
///
/// becomes
///
///     call void @llvm.shader.output.store(0, 0, 0, %x, %id)
///     call void @llvm.shader.barrier(workgroup, none, 0)
///     %y = call float @llvm.shader.output.load(0, 0, 0, %other)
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
