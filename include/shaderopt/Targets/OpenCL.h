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

namespace opencl {

struct Options {
  /// SPIRV-LLVM-Translator's `llvm-spirv`. If empty, it is searched on `PATH`.
  std::string Translator;
};

/// Has the translator's program write \p M as SPIR-V. `shader-opencl-kernel`
/// must have made SPIR of it.
Error write(const llvm::Module &M, const Options &Opts,
            SmallVectorImpl<char> &Out);

} // namespace opencl
} // namespace shaderopt

#endif // SHADEROPT_TARGETS_OPENCL_H
