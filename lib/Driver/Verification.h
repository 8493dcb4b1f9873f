//===- Verification.h - Checking modules ------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Runs LLVM's verifier and the project's together.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_DRIVER_VERIFICATION_H
#define SHADEROPT_LIB_DRIVER_VERIFICATION_H

#include "shaderopt/IR/Interface.h"
#include "shaderopt/IR/Legal.h"

namespace llvm {
class Module;
class PassInstrumentationCallbacks;
} // namespace llvm

namespace shaderopt {

/// Checks a module against \p IF, or, if that is null, by itself.
Error verifyModuleAndShader(const llvm::Module &M, const Interface *IF);

/// Checks a module from outside against its stored interface, and gives that if
/// there is one.
Expected<std::optional<Interface>> verifyStoredShader(llvm::Module &M);

/// Checks \p M after each pass, against its stored interface or else \p IF.
void registerVerifier(llvm::PassInstrumentationCallbacks &Instrumentation,
                      const llvm::Module &M, const Interface *IF);

/// What a pass declares that it needs of its input, and promises of its output.
struct Contract {
  LegalSet Requires, Ensures;
};

/// The contract of the pass with this name. It is empty for LLVM's.
Contract findContract(StringRef PassName);

} // namespace shaderopt

#endif // SHADEROPT_LIB_DRIVER_VERIFICATION_H
