//===- SelectEntry.h - Takes one shader of a library ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares shader-select-entry, which keeps one entry point of a module and
/// removes the others.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_BINDINGS_SELECTENTRY_H
#define SHADEROPT_TRANSFORMS_BINDINGS_SELECTENTRY_H

#include "shaderopt/Support/LLVM.h"
#include "llvm/IR/PassManager.h"

namespace shaderopt {

/// Keeps the entry point `<name>` or `<name>:<stage>`, as the front ends do for
/// `--entry`.
///
/// Ensures:  it is the only one, and the others' functions are gone unless they
///           are called.
/// Refuses:  a name that no entry point has.
class SelectEntryPass : public llvm::PassInfoMixin<SelectEntryPass> {
public:
  explicit SelectEntryPass(std::string Name) : Name(std::move(Name)) {}
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);
  static bool isRequired() { return true; }
  void printParameters(llvm::raw_ostream &OS) const { OS << Name; }

private:
  std::string Name;
};

Expected<std::string> parseEntryName(StringRef Parameters);

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_BINDINGS_SELECTENTRY_H
