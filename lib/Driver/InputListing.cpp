//===- InputListing.cpp - The listing for -g ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Chooses the text and the name of an input's listing.
///
//===----------------------------------------------------------------------===//

#include "InputListing.h"
#include "Frontend.h"
#include "Input.h"
#include "shaderopt/IR/Diagnostics.h"
#include "shaderopt/Support/LLVMText.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace shaderopt;

static std::string getInputName(const TranslateOptions &Options) {
  return Options.InputNames.empty() ? "shader" : Options.InputNames.front();
}

std::optional<Listing> shaderopt::makeListing(const Input &In,
                                              const TranslateOptions &Options,
                                              LLVMContext &Context) {
  if (!In.getStarts().empty())
    return Listing(Context, getInputName(Options), In.getAssembly(),
                   In.getStarts());
  std::string Text;
  raw_string_ostream OS(Text);
  InstructionStarts Starts;
  if (Error E =
          In.getFrontend()->disassemble(In.getBytes(), Options, OS, &Starts)) {
    reportWarning(Context, "-g has no listing to take lines from: " +
                               toString(std::move(E)));
    return std::nullopt;
  }
  return Listing(Context, getInputName(Options) + ".asm", Text, Starts);
}

void shaderopt::addListingLines(Module &M, const Input &In,
                                const TranslateOptions &Options,
                                InstructionStarts Starts) {
  if (any_of(M, [](const Function &F) { return F.getSubprogram(); }))
    return;
  std::string Name = getInputName(Options), Printed;
  if (!In.isText()) {
    Name += ".ll";
    raw_string_ostream OS(Printed);
    printLLVMText(M, OS, &Starts);
  }
  Listing(M.getContext(), Name,
          In.isText() ? toStringRef(In.getBytes()) : Printed, Starts)
      .locateAll(M);
}
