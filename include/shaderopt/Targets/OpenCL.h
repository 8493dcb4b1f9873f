//===- OpenCL.h - The OpenCL target -----------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Writes a compute shader as an OpenCL kernel in SPIR-V. docs/opencl.md
/// describes the kernel.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TARGETS_OPENCL_H
#define SHADEROPT_TARGETS_OPENCL_H

#include "shaderopt/Support/LLVM.h"
#include <string>

namespace llvm {
class Module;
} // namespace llvm

namespace shaderopt {

struct Interface;

namespace opencl {

struct Options {
  /// SPIRV-LLVM-Translator's `llvm-spirv`. If empty, it is searched on `PATH`.
  std::string Translator;
};

/// Turns \p M into SPIR, and has the translator's program write that as SPIR-V.
/// \p M must be legal IR, of any control flow, that has been through the passes
/// of Transforms/OpenCL. It is no shader IR afterwards.
Error write(llvm::Module &M, const Interface &IF, const Options &Opts,
            SmallVectorImpl<char> &Out);

} // namespace opencl
} // namespace shaderopt

#endif // SHADEROPT_TARGETS_OPENCL_H
