//===- Verifier.h - Checks shader IR ----------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Verifies the rules that shader IR adds to LLVM's. Passes and targets rely on
/// them.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_IR_VERIFIER_H
#define SHADEROPT_IR_VERIFIER_H

#include "shaderopt/IR/Interface.h"
#include "llvm/IR/PassManager.h"

namespace llvm {
class CallInst;
} // namespace llvm

namespace shaderopt {

/// Checks the interface by itself: its indices, shapes and modes.
Error verifyInterface(const Interface &IF);

/// Checks one call of an operation, with operands of any type, in a shader of
/// the stage \p S.
Error verifyOp(const llvm::CallInst &Call, const Interface &IF, Stage S);

/// Checks each operation against its record alone, for IR with no interface.
Error verifyOperations(const llvm::Module &M);

/// Checks the interface, each operation against its record, and each against
/// the varying or resource that it names. \p M must pass LLVM's verifier.
Error verifyShader(const llvm::Module &M, const Interface &IF);

/// Reports what verifyShader finds, and calls addOpAttributes.
class ShaderVerifierPass : public llvm::PassInfoMixin<ShaderVerifierPass> {
public:
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);
  static bool isRequired() { return true; }
};

/// Whether a stage may read this input. An interface may list others, as long
/// as nothing reads them.
bool hasBuiltinInput(Stage S, Builtin Kind);

} // namespace shaderopt

#endif // SHADEROPT_IR_VERIFIER_H
