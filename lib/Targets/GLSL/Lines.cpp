//===- Lines.cpp - Source lines in GLSL -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Tracks the source location of the instruction that is being written, for
/// `#line` directives and for errors.
///
//===----------------------------------------------------------------------===//

#include "Context.h"
#include "shaderopt/IR/SourceLines.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Instruction.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::glsl;

/// Compilers count on from a directive's line, in a signed integer.
static constexpr unsigned MaxLine = 1 << 30;

void Context::setPlace(const Instruction *I) {
  Current = I;
  const DILocation *Place = I ? I->getDebugLoc().get() : nullptr;
  if (!Place || !Place->getLine() || Place->getLine() > MaxLine ||
      !Place->getFile() || IF.Modes.OmitsNames)
    return;
  const auto Source = Sources.try_emplace(Place->getFile(), Sources.size() + 1);
  Body.setPlace({Place->getLine(), Source.first->second});
}

void Context::refuse(ErrorKind Kind, const Twine &Cause) {
  if (Failure)
    return;
  Error E = makeError(Kind, Cause);
  Failure.keep(Current ? atSourceOf(*Current, std::move(E)) : std::move(E));
}

void Context::printSources(raw_ostream &OS) const {
  if (!Sources.empty())
    OS << '\n';
  for (const auto &[File, Number] : Sources) {
    printEscapedString(File->getFilename(),
                       OS << "// Source " << Number << " is \"");
    OS << "\".\n";
  }
}
