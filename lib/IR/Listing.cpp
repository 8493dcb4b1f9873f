//===- Listing.cpp - Lines of a listing -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Turns offsets in a listing into lines, and fills the gaps that a front end
/// leaves.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/IR/Listing.h"
#include "shaderopt/IR/SourceLines.h"
#include "llvm/IR/DebugInfoMetadata.h"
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

template <typename RangeT>
static const DILocation *findFirstLocation(RangeT &&Instructions) {
  for (const Instruction &I : Instructions)
    if (I.getDebugLoc())
      return I.getDebugLoc();
  return nullptr;
}

static void completeFunction(Function &F, const DILocation *Nearest) {
  for (BasicBlock &Block : F) {
    if (const DILocation *First = findFirstLocation(Block))
      Nearest = First;
    for (Instruction &I : Block) {
      if (I.getDebugLoc())
        Nearest = I.getDebugLoc();
      // A builder keeps its location when it moves to another function.
      if (Nearest->getInlinedAtScope()->getSubprogram() != F.getSubprogram())
        Nearest = getSourceLocation(F, Nearest->getFile(), Nearest->getLine(),
                                    Nearest->getColumn());
      I.setDebugLoc(Nearest);
    }
  }
}

void shaderopt::completeLocations(Module &M) {
  const DILocation *InModule = nullptr;
  for (const Function &F : M)
    InModule = InModule ? InModule : findFirstLocation(instructions(F));
  if (!InModule)
    return;
  for (Function &F : M) {
    const DILocation *First = findFirstLocation(instructions(F));
    completeFunction(F, First ? First : InModule);
  }
}
