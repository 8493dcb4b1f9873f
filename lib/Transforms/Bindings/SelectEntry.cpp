//===- SelectEntry.cpp - Takes one shader of a library --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Keeps one entry point of a module and removes the others. Resources that
/// only the others use stay in the interface, where they count as unused.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/Bindings/SelectEntry.h"
#include "shaderopt/IR/Diagnostics.h"
#include "shaderopt/IR/InterfaceAnalysis.h"
#include "shaderopt/Support/Error.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace shaderopt;

Expected<std::string> shaderopt::parseEntryName(StringRef Parameters) {
  if (Parameters.empty())
    return makeError("the entry point's name is missing");
  return Parameters.str();
}

PreservedAnalyses SelectEntryPass::run(Module &M, ModuleAnalysisManager &AM) {
  Interface *IF = getInterface(M, AM);
  if (!IF)
    return PreservedAnalyses::all();
  const auto Chosen = find_if(IF->EntryPoints, [&](const EntryPoint &E) {
    return Name == E.Name || Name == E.Name + ':' + getEnumName(E.Stage).str();
  });
  if (Chosen == IF->EntryPoints.end()) {
    const auto GetName = [](const EntryPoint &E) -> StringRef {
      return E.Name;
    };
    reportError(M.getContext(),
                "the module has no entry point '" + Name + "'; it has " +
                    join(map_range(IF->EntryPoints, GetName), ", "));
    return PreservedAnalyses::all();
  }

  std::iter_swap(Chosen, IF->EntryPoints.begin());
  for (const EntryPoint &Other : drop_begin(IF->EntryPoints))
    if (Function *F = M.getFunction(Other.Name); F && F->use_empty())
      F->eraseFromParent();
  IF->EntryPoints.resize(1);
  return PreservedAnalyses::none();
}
