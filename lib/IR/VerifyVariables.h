//===- VerifyVariables.h - Checks global variables --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares the verifier's checks of global variables.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_IR_VERIFYVARIABLES_H
#define SHADEROPT_LIB_IR_VERIFYVARIABLES_H

#include "shaderopt/Support/Error.h"

namespace llvm {
class Module;
} // namespace llvm

namespace shaderopt {

/// Checks that no constant is written, and that no function uses two variables
/// where its stage has only one.
Error verifyVariables(const llvm::Module &M);

} // namespace shaderopt

#endif // SHADEROPT_LIB_IR_VERIFYVARIABLES_H
