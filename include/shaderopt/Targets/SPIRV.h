//===- SPIRV.h - The SPIR-V target ------------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Writes legal shader IR as SPIR-V for Vulkan.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TARGETS_SPIRV_H
#define SHADEROPT_TARGETS_SPIRV_H

#include "shaderopt/Support/Environment.h"
#include "shaderopt/Support/LLVM.h"

namespace llvm {
class Module;
} // namespace llvm

namespace shaderopt {
struct Interface;
} // namespace shaderopt

namespace shaderopt::spirv {

/// Appends the module to \p Out, in the newest SPIR-V version that the
/// environment takes. \p M must pass verifyShader(). What is not legal IR is
/// refused by name. \p Needs is what findRequiredFeatures() gives.
Error write(const llvm::Module &M, const Interface &IF, const Environment &Env,
            const FeatureSet &Needs, SmallVectorImpl<char> &Out);

/// Appends one module with the entry points of all \p Modules, which `write`
/// has made of one input.
Error link(ArrayRef<SmallVector<char, 0>> Modules, SmallVectorImpl<char> &Out);

} // namespace shaderopt::spirv

#endif // SHADEROPT_TARGETS_SPIRV_H
