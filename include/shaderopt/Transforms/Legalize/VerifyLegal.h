//===- VerifyLegal.h - Checks for legal IR ----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares shader-verify, which checks each instruction and the interface
/// against the rules of legal IR in Legal.def.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_LEGALIZE_VERIFYLEGAL_H
#define SHADEROPT_TRANSFORMS_LEGALIZE_VERIFYLEGAL_H

#include "shaderopt/IR/Legal.h"
#include "shaderopt/Support/Environment.h"
#include "llvm/IR/PassManager.h"

namespace shaderopt {

struct Interface;

/// The rules that the writer for \p Env relies on.
LegalSet getLegalRules(const Environment &Env);

/// Names the first thing that breaks one of \p Rules. Without an interface,
/// the rules that concern it are passed over.
/// @{
Error verifyLegal(const llvm::Function &F, LegalSet Rules);
Error verifyLegal(const llvm::Module &M, const Interface *IF, LegalSet Rules);
/// @}

/// Reads `legal=<rule or target>;...`.
Expected<LegalSet> parseLegalRules(StringRef Parameters);

/// `shader-verify`: runs ShaderVerifierPass, and then checks the given rules.
class VerifyLegalPass : public llvm::PassInfoMixin<VerifyLegalPass> {
public:
  explicit VerifyLegalPass(LegalSet Rules = {}) : Rules(Rules) {}
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);
  static bool isRequired() { return true; }
  void printParameters(raw_ostream &OS) const;

private:
  LegalSet Rules;
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_LEGALIZE_VERIFYLEGAL_H
