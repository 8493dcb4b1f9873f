//===- LLVMText.h - Parsing LLVM text ---------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Drives LLVM's parser so that it neither prints, exits nor runs out of stack.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_SUPPORT_LLVMTEXT_H
#define SHADEROPT_SUPPORT_LLVMTEXT_H

#include "shaderopt/Support/LLVM.h"

namespace llvm {
class Module;
} // namespace llvm

namespace shaderopt {

/// Fills the empty \p M, which keeps its own data layout. Does not verify.
Error parseLLVMText(StringRef Text, llvm::Module &M);

} // namespace shaderopt

#endif // SHADEROPT_SUPPORT_LLVMTEXT_H
