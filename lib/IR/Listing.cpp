//===- Listing.cpp - Lines of a listing -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Turns offsets in a listing into lines.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/IR/Listing.h"
#include "shaderopt/IR/SourceLines.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace shaderopt;

Listing::Listing(LLVMContext &C, StringRef Name, StringRef Text,
                 const InstructionStarts &Starts)
    : File(getSourceFile(C, Name, Text)) {
  unsigned Line = 1;
  size_t Counted = 0;
  for (const size_t Start : Starts) {
    Line += Text.slice(Counted, Start).count('\n');
    Counted = std::max(Counted, Start);
    Lines.push_back(Line);
  }
}

DebugLoc Listing::getLocation(Function &F, size_t Number) const {
  return getSourceLocation(F, File, Number < Lines.size() ? Lines[Number] : 0);
}

void Listing::locateAll(Module &M) const {
  size_t Number = 0;
  for (Function &F : M)
    for (Instruction &I : instructions(F))
      I.setDebugLoc(getLocation(F, Number++));
}
