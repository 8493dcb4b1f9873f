//===- SetUpEntry.cpp - Applies wishes for the entry ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Renames the entry point and records the options that apply to the whole
/// output.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/Bindings/SetUpEntry.h"
#include "shaderopt/IR/Diagnostics.h"
#include "shaderopt/IR/InterfaceAnalysis.h"
#include "shaderopt/Support/Error.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace shaderopt;

static Error rename(Module &M, Interface &IF, StringRef Name) {
  if (IF.EntryPoints.size() != 1)
    return makeError(
        wrongUsage(
            "only one entry point can be named '{0}'; choose it with --entry"),
        Name);
  if (Name.starts_with("llvm.") || Name.contains('\0'))
    return makeError(
        wrongUsage("an entry point cannot be named '{0}': the name must not "
                   "start with 'llvm.' or contain a NUL byte"),
        Name);
  Function *Entry = M.getFunction(IF.EntryPoints.front().Name);
  GlobalValue *Other = M.getNamedValue(Name);
  if (Other && Other != Entry)
    Other->setName(Name + ".other");
  Entry->setName(Name);
  IF.EntryPoints.front().Name = Name;
  return Error::success();
}

PreservedAnalyses SetUpEntryPass::run(Module &M, ModuleAnalysisManager &AM) {
  Interface *IF = getInterface(M, AM);
  if (!IF)
    return PreservedAnalyses::all();
  IF->Modes.OmitsNames |= Options.Strip;
  IF->Modes.FlipsFragCoord |= Options.FlipFragCoord;
  if (!Options.Name.empty())
    reportError(M.getContext(), rename(M, *IF, Options.Name));
  return PreservedAnalyses::none();
}

void SetUpEntryPass::printParameters(raw_ostream &OS) const {
  ListSeparator Separator(";");
  if (!Options.Name.empty())
    OS << Separator << "name=" << Options.Name;
  if (Options.Strip)
    OS << Separator << "strip";
  if (Options.FlipFragCoord)
    OS << Separator << "flip-frag-coord";
}

Expected<EntryOptions> shaderopt::parseEntryOptions(StringRef Parameters) {
  EntryOptions Options;
  for (StringRef Item : split(Parameters, ';')) {
    if (Item.consume_front("name="))
      Options.Name = Item;
    else if (Item == "strip")
      Options.Strip = true;
    else if (Item == "flip-frag-coord")
      Options.FlipFragCoord = true;
    else if (!Item.empty())
      return makeError("unknown parameter '{0}'; expected name=<name>, strip "
                       "or flip-frag-coord",
                       Item);
  }
  return Options;
}
