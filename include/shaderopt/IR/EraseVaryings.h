//===- EraseVaryings.h - Removes inputs or outputs --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Removes unused inputs or outputs from the interface. This is the one
/// exception to the rule that passes only append to it.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_IR_ERASEVARYINGS_H
#define SHADEROPT_IR_ERASEVARYINGS_H

#include "shaderopt/IR/Interface.h"
#include "llvm/ADT/BitVector.h"

namespace llvm {
class Module;
} // namespace llvm

namespace shaderopt {

/// Removes some inputs or outputs, which nothing may access, and renumbers the
/// accesses of the others.
void eraseVaryings(llvm::Module &M, Interface &IF, bool AreOutputs,
                   const llvm::BitVector &Erased);

} // namespace shaderopt

#endif // SHADEROPT_IR_ERASEVARYINGS_H
