//===- EnvironmentPass.h - Passes for a target ------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Defines the base class of the passes that depend on the target's
/// `Environment`.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_ENVIRONMENTPASS_H
#define SHADEROPT_TRANSFORMS_ENVIRONMENTPASS_H

#include "shaderopt/Support/Environment.h"
#include "llvm/IR/PassManager.h"

namespace shaderopt {

/// Such a pass has a row `SHADER_ENVIRONMENT_PASS(Name, Class)` in its group's
/// Passes.def, and takes the parameters of Environment::parse.
template <typename PassT>
class EnvironmentPass : public llvm::PassInfoMixin<PassT> {
public:
  explicit EnvironmentPass(const Environment &Env) : Env(Env) {}

  static bool isRequired() { return true; }
  void printParameters(raw_ostream &OS) const { Env.print(OS); }

protected:
  Environment Env;
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_ENVIRONMENTPASS_H
