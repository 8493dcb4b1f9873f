//===- SetUpEntry.h - Applies wishes for the entry --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares shader-set-up-entry, which renames the entry point and records the
/// options that apply to the whole output.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_BINDINGS_SETUPENTRY_H
#define SHADEROPT_TRANSFORMS_BINDINGS_SETUPENTRY_H

#include "shaderopt/Transforms/Bindings/EntryOptions.h"
#include "llvm/IR/PassManager.h"

namespace shaderopt {

/// Records what the host asks of the output as a whole: the entry point's name,
/// whether names are stripped, and whether the y of `frag_coord` is flipped.
/// With `name=ps`, `define void @main()` becomes `define void @ps()`.
class SetUpEntryPass : public llvm::PassInfoMixin<SetUpEntryPass> {
public:
  explicit SetUpEntryPass(EntryOptions Options) : Options(std::move(Options)) {}
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);
  static bool isRequired() { return true; }
  void printParameters(raw_ostream &OS) const;

private:
  EntryOptions Options;
};

/// Reads `name=NAME;strip;flip-frag-coord`.
Expected<EntryOptions> parseEntryOptions(StringRef Parameters);

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_BINDINGS_SETUPENTRY_H
