//===- PrintStructure.h - Prints structured control flow --------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares shader-print-structure, which prints the ifs, loops and switches
/// that the writers see in a structured function.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_CONTROLFLOW_PRINTSTRUCTURE_H
#define SHADEROPT_TRANSFORMS_CONTROLFLOW_PRINTSTRUCTURE_H

#include "llvm/IR/PassManager.h"
#include "llvm/Support/raw_ostream.h"

namespace shaderopt {

/// Prints the statements of `StructuredCFG`, and changes nothing.
///
/// Refuses:  a function that is not structured.
class PrintStructurePass : public llvm::PassInfoMixin<PrintStructurePass> {
public:
  explicit PrintStructurePass(llvm::raw_ostream &OS) : OS(OS) {}
  llvm::PreservedAnalyses run(llvm::Function &F,
                              llvm::FunctionAnalysisManager &AM);
  static bool isRequired() { return true; }

private:
  llvm::raw_ostream &OS;
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_CONTROLFLOW_PRINTSTRUCTURE_H
