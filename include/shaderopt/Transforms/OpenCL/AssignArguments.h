//===- AssignArguments.h - Resources as kernel arguments --------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares shader-opencl-arguments, which assigns each buffer its arguments of
/// the OpenCL kernel.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_OPENCL_ASSIGNARGUMENTS_H
#define SHADEROPT_TRANSFORMS_OPENCL_ASSIGNARGUMENTS_H

#include "shaderopt/IR/Legal.h"
#include "llvm/IR/PassManager.h"

namespace shaderopt {

/// Each buffer is a pointer, followed by its size in bytes.
inline constexpr unsigned ArgumentsPerBuffer = 2;

/// SPIR-V's limit on the parameters of a function.
inline constexpr unsigned MaxKernelArguments = 255;

/// Numbers the kernel's arguments, in the order of the resources. The elements
/// of an array follow each other, and another view of a resource shares its
/// arguments.
///
/// A buffer takes two arguments, its pointer and its size, so the second buffer
/// changes so:
///
///     before: !{!"descriptor", !"storage_buffer", ...}
///     after:  !{!"descriptor", !"storage_buffer", ..., !"binding", i32 2}
///
/// Ensures:  each used resource has set 0, and its first argument as its
///           binding. No other has a binding.
/// Refuses:  any stage but compute, resources that are no buffers, unbounded
///           arrays, too many arguments, and sizes that can be specialized.
class AssignArgumentsPass : public llvm::PassInfoMixin<AssignArgumentsPass> {
public:
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);
  static bool isRequired() { return true; }
  static constexpr LegalSet Requires = {Legal::Handles};
  static constexpr LegalSet Ensures = {Legal::Bindings};
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_OPENCL_ASSIGNARGUMENTS_H
