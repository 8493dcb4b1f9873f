//===- ReadIR.cpp - Reading shader IR -------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Drives LLVM's readers so that they neither print nor exit.
///
//===----------------------------------------------------------------------===//

#include "ReadIR.h"
#include "shaderopt/IR/ShaderBuilder.h"
#include "shaderopt/Support/Error.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/AsmParser/LLParser.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;
using namespace shaderopt;

/// LLVM's parser recurses on brackets, with a few kilobytes for each.
static constexpr unsigned MaxBracketDepth = 64;

bool shaderopt::isShaderBitcode(ArrayRef<uint8_t> Bytes) {
  // The magic number, and the start of the identification block.
  return toStringRef(Bytes).starts_with("BC\xC0\xDE\x35\x14");
}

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

static Expected<std::unique_ptr<Module>> parseText(StringRef Text,
                                                   LLVMContext &Context) {
  if (Text.contains("\ntarget triple = \"dxil-"))
    return makeError("the input is DXIL as LLVM text, not shader IR: "
                     "translate the bytecode that it came from");
  if (Error E = checkBracketDepth(Text))
    return E;
  // The lexer needs the NUL that a copy ends in.
  SourceMgr Sources;
  const unsigned ID =
      Sources.AddNewSourceBuffer(MemoryBuffer::getMemBufferCopy(Text), SMLoc());
  Sources.setDiagHandler([](const SMDiagnostic &, void *) {});

  auto M = std::make_unique<Module>("", Context);
  initializeModule(*M);
  SMDiagnostic Complaint;
  // Upgrading debug information would abort on a broken module.
  if (LLParser(Sources.getMemoryBuffer(ID)->getBuffer(), Sources, Complaint,
               M.get(), nullptr, Context)
          .Run(/*UpgradeDebugInfo=*/false))
    return makeError("line {0}, column {1}: {2}", Complaint.getLineNo(),
                     Complaint.getColumnNo() + 1, Complaint.getMessage());
  return M;
}

Expected<std::unique_ptr<Module>>
shaderopt::readIR(ArrayRef<uint8_t> Bytes, bool IsText, LLVMContext &Context) {
  Expected<std::unique_ptr<Module>> M =
      IsText ? parseText(toStringRef(Bytes), Context)
             : parseBitcodeFile({toStringRef(Bytes), ""}, Context);
  if (!M)
    return M;
  if ((*M)->getTargetTriple().getArch() == Triple::dxil)
    return makeError("the input is DXIL as LLVM text, not shader IR: "
                     "translate the bytecode that it came from");
  initializeModule(**M);
  return M;
}
