//===- LLVMText.h - Parsing LLVM text ---------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Drives LLVM's parser so that it neither prints, exits nor runs out of stack,
/// and finds where the instructions stand in a module's text.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_SUPPORT_LLVMTEXT_H
#define SHADEROPT_SUPPORT_LLVMTEXT_H

#include "shaderopt/Support/InstructionStarts.h"
#include "shaderopt/Support/LLVM.h"

namespace llvm {
class Module;
} // namespace llvm

namespace shaderopt {

/// Fills the empty \p M, which keeps its own data layout. Does not verify.
Error parseLLVMText(StringRef Text, llvm::Module &M,
                    InstructionStarts *Starts = nullptr);

void printLLVMText(const llvm::Module &M, raw_ostream &OS,
                   InstructionStarts *Starts = nullptr);

} // namespace shaderopt

#endif // SHADEROPT_SUPPORT_LLVMTEXT_H
