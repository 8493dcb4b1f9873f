//===- MakeKernel.h - Lowers to SPIR ----------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares shader-opencl-kernel, which turns a compute shader into an OpenCL
/// kernel.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_OPENCL_MAKEKERNEL_H
#define SHADEROPT_TRANSFORMS_OPENCL_MAKEKERNEL_H

#include "shaderopt/IR/Legal.h"
#include "llvm/IR/PassManager.h"

namespace shaderopt {

/// Rewrites the module as SPIR, the LLVM IR that SPIRV-LLVM-Translator reads.
/// Buffers become arguments, and operations become calls of OpenCL's library.
///
///     define void @main()
///
/// gives, for one buffer,
///
///     define spir_kernel void @main(ptr addrspace(1) %0, i32 %1)
///
/// Requires: `shader-opencl-arguments` and `shader-opencl-expand-math` have
///           run.
/// Ensures:  the module is no longer shader IR, and has no interface. None of
///           the project's other passes may follow.
/// Refuses:  an operation or a built-in that OpenCL lacks.
class MakeKernelPass : public llvm::PassInfoMixin<MakeKernelPass> {
public:
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);
  static bool isRequired() { return true; }
  static constexpr LegalSet Requires =
      LegalValues | LegalSet{Legal::Calls, Legal::Bindings};
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_OPENCL_MAKEKERNEL_H
