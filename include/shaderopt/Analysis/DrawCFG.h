//===- DrawCFG.h - Draw a control-flow graph --------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares the pass that draws the control-flow graph for --emit-cfg.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_ANALYSIS_DRAWCFG_H
#define SHADEROPT_ANALYSIS_DRAWCFG_H

#include "shaderopt/Support/LLVM.h"
#include "llvm/IR/PassManager.h"

namespace shaderopt {

/// Appends a Graphviz cluster for each function to a string. Unlike LLVM's own
/// printer it names no node by its address, so the text can be compared.
class DrawCFGPass : public llvm::PassInfoMixin<DrawCFGPass> {
public:
  /// \p Title is an identifier that tells this drawing from others in \p Out.
  DrawCFGPass(std::string &Out, llvm::StringLiteral Title)
      : Out(Out), Title(Title) {}
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);
  static bool isRequired() { return true; }

private:
  std::string &Out;
  StringRef Title;
};

} // namespace shaderopt

#endif // SHADEROPT_ANALYSIS_DRAWCFG_H
