//===- LLVMText.cpp - Parsing LLVM text -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Drives LLVM's parser so that it neither prints, exits nor runs out of stack.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Support/LLVMText.h"
#include "shaderopt/Support/Error.h"
#include "llvm/AsmParser/LLParser.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;
using namespace shaderopt;

/// LLVM's parser recurses on brackets, with a few kilobytes for each.
static constexpr unsigned MaxBracketDepth = 64;

static Error checkBracketDepth(StringRef Text) {
  unsigned Depth = 0;
  for (size_t I = 0; I < Text.size(); ++I) {
    const char C = Text[I];
    if (C == ';' || C == '"')
      I = std::min(Text.find(C == ';' ? '\n' : '"', I + 1), Text.size());
    else if (StringRef("([{<").contains(C) && ++Depth > MaxBracketDepth)
      return makeError("line {0}: brackets nest deeper than the limit of {1}",
                       Text.take_front(I).count('\n') + 1, MaxBracketDepth);
    else if (StringRef(")]}>").contains(C) && Depth)
      --Depth;
  }
  return Error::success();
}

Error shaderopt::parseLLVMText(StringRef Text, Module &M) {
  if (Error E = checkBracketDepth(Text))
    return E;
  // The lexer needs the NUL that a copy ends in.
  SourceMgr Sources;
  const unsigned ID =
      Sources.AddNewSourceBuffer(MemoryBuffer::getMemBufferCopy(Text), SMLoc());
  Sources.setDiagHandler([](const SMDiagnostic &, void *) {});

  SMDiagnostic Complaint;
  LLParser Parser(Sources.getMemoryBuffer(ID)->getBuffer(), Sources, Complaint,
                  &M, nullptr, M.getContext());
  // Upgrading debug information would abort on a broken module.
  if (Parser.Run(/*UpgradeDebugInfo=*/false,
                 [&](StringRef, StringRef) { return M.getDataLayoutStr(); }))
    return makeError("line {0}, column {1}: {2}", Complaint.getLineNo(),
                     Complaint.getColumnNo() + 1, Complaint.getMessage());
  return Error::success();
}
