//===- UndeclaredOps.h - Operations without a declare -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Lets IR text call an operation that it does not declare, as LLVM allows for
/// its own intrinsics.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_DRIVER_UNDECLAREDOPS_H
#define SHADEROPT_LIB_DRIVER_UNDECLAREDOPS_H

#include "shaderopt/Support/Error.h"
#include "shaderopt/Support/InstructionStarts.h"

namespace llvm {
class Module;
} // namespace llvm

namespace shaderopt {

/// Parses \p Text into \p M, and declares the operations that it only calls.
/// Their names need no suffixes.
Error parseWithUndeclaredOps(StringRef Text, llvm::Module &M,
                             InstructionStarts *Starts);

} // namespace shaderopt

#endif // SHADEROPT_LIB_DRIVER_UNDECLAREDOPS_H
