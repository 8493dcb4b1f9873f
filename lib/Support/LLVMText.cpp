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
#include "AutoUpgrade.h"
#include "shaderopt/Support/Error.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/AsmParser/LLParser.h"
#include "llvm/IR/AssemblyAnnotationWriter.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/FormattedStream.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;
using namespace shaderopt;

/// LLVM's parser recurses on brackets, with a few kilobytes for each.
static constexpr unsigned MaxBracketDepth = 64;

/// LLVM also recurses through the types and metadata that refer to each other.
static constexpr unsigned MaxReferenceDepth = 256;

/// LLVM's parser gives each lane of a `splat` or a shuffle mask its own memory.
static constexpr unsigned MaxVectorWidth = 65536;

namespace {
/// A named type or a numbered metadata node.
struct Definition {
  SmallVector<Definition *, 2> References;
  /// The length of the longest chain of references from here; 0 until visited.
  unsigned Height = 0;
};
} // namespace

/// The name that starts with the sigil at the front of \p Text.
static StringRef takeName(StringRef Text) {
  if (Text.substr(1).starts_with("\""))
    return Text.take_front(std::min(Text.find('"', 2), Text.size() - 1) + 1);
  const auto IsPart = [](char C) {
    return isAlnum(C) || StringRef("-$._").contains(C);
  };
  return Text.take_front(1 + Text.drop_front().take_while(IsPart).size());
}

/// Whether \p Text, which follows a `<`, starts a vector type past the limit.
static bool isTooWide(StringRef Text) {
  Text = Text.ltrim();
  if (Text.consume_front("vscale"))
    Text = Text.ltrim().substr(1).ltrim();
  uint64_t Width = 0;
  return !Text.consumeInteger(10, Width) && Width > MaxVectorWidth;
}

/// Checks the depth of brackets and the width of vectors, and notes what each
/// definition refers to.
static Error scan(StringRef Text, StringMap<Definition> &Definitions) {
  unsigned Depth = 0;
  Definition *Current = nullptr;
  for (size_t I = 0; I < Text.size(); ++I) {
    const char C = Text[I];
    if (C == ';' || C == '"') {
      I = std::min(Text.find(C == ';' ? '\n' : '"', I + 1), Text.size());
    } else if (StringRef("([{<").contains(C)) {
      const auto GetLine = [&] { return Text.take_front(I).count('\n') + 1; };
      if (++Depth > MaxBracketDepth)
        return atLine(
            GetLine(), std::nullopt,
            makeError(pastLimit("brackets nest deeper than the limit of {0}"),
                      MaxBracketDepth));
      if (C == '<' && isTooWide(Text.substr(I + 1)))
        return atLine(
            GetLine(), std::nullopt,
            makeError(pastLimit("a vector is wider than the limit of {0}"),
                      MaxVectorWidth));
    } else if (StringRef(")]}>").contains(C)) {
      if (Depth && --Depth == 0)
        Current = nullptr;
    } else if ((C == '%' || C == '!') && (Current || Depth == 0)) {
      const StringRef Name = takeName(Text.substr(I));
      I += Name.size() - 1;
      if (Depth == 0 && Text.substr(I + 1).ltrim().starts_with("="))
        Current = &Definitions[Name];
      else if (Current)
        Current->References.push_back(&Definitions[Name]);
    }
  }
  return Error::success();
}

/// Whether every chain of references from \p D has at most \p Room links. A
/// cycle counts once.
static bool fits(Definition &D, unsigned Room) {
  if (D.Height || Room == 0)
    return D.Height && D.Height <= Room;
  D.Height = 1;
  unsigned Height = 1;
  for (Definition *Used : D.References) {
    if (!fits(*Used, Room - 1))
      return false;
    Height = std::max(Height, Used->Height + 1);
  }
  D.Height = Height;
  return true;
}

static Error checkLimits(StringRef Text) {
  StringMap<Definition> Definitions;
  if (Error E = scan(Text, Definitions))
    return E;
  for (auto &Entry : Definitions)
    if (!fits(Entry.second, MaxReferenceDepth))
      return makeError(
          pastLimit("types or metadata nest deeper than the limit of {0}"),
          MaxReferenceDepth);
  return Error::success();
}

static InstructionStarts findStarts(const Module &M, StringRef Text,
                                    const AsmParserContext &Places) {
  std::vector<size_t> Lines;
  for (const StringRef Line : split(Text, '\n'))
    Lines.push_back(Line.data() - Text.data());
  InstructionStarts Starts;
  for (const Function &F : M)
    for (const Instruction &I : instructions(F)) {
      const auto Place = Places.getInstructionLocation(&I);
      Starts.push_back(Place && Place->Start.Line < Lines.size()
                           ? Lines[Place->Start.Line]
                           : 0);
    }
  return Starts;
}

Error shaderopt::parseLLVMText(StringRef Text, Module &M,
                               InstructionStarts *Starts) {
  if (Error E = checkLimits(Text))
    return E;
  // The lexer needs the NUL that a copy ends in.
  SourceMgr Sources;
  const unsigned ID =
      Sources.AddNewSourceBuffer(MemoryBuffer::getMemBufferCopy(Text), SMLoc());
  Sources.setDiagHandler([](const SMDiagnostic &, void *) {});
  if (Error E = checkAutoUpgrade(Sources, M.getContext()))
    return E;

  SMDiagnostic Complaint;
  AsmParserContext Places;
  LLParser Parser(Sources.getMemoryBuffer(ID)->getBuffer(), Sources, Complaint,
                  &M, nullptr, M.getContext(), /*Slots=*/nullptr,
                  Starts ? &Places : nullptr);
  // Upgrading debug information would abort on a broken module.
  if (Parser.Run(/*UpgradeDebugInfo=*/false,
                 [&](StringRef, StringRef) { return M.getDataLayoutStr(); }))
    return atLine(Complaint.getLineNo(), Complaint.getColumnNo() + 1,
                  makeError(ErrorKind::Invalid, Complaint.getMessage()));
  if (Starts)
    *Starts = findStarts(M, Text, Places);
  return Error::success();
}

void shaderopt::printLLVMText(const Module &M, raw_ostream &OS,
                              InstructionStarts *Starts) {
  struct Recorder final : AssemblyAnnotationWriter {
    void emitInstructionAnnot(const Instruction *,
                              formatted_raw_ostream &Out) override {
      Found.push_back(Out.tell());
    }
    InstructionStarts Found;
  } Record;
  M.print(OS, Starts ? &Record : nullptr);
  if (Starts)
    *Starts = std::move(Record.Found);
}
