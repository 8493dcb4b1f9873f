//===- PipelineText.cpp - Making a pipeline safe to run -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Parses and rewrites the text of a pipeline. LLVM's parser tries its own
/// passes before any callback, so editing the text is the only way to change
/// how it builds them.
///
//===----------------------------------------------------------------------===//

#include "PipelineText.h"
#include "shaderopt/Support/Error.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace shaderopt;

/// LLVM's parser and pass managers recurse on nested pipelines.
static constexpr unsigned MaxDepth = 64;

/// These crash on shader IR: by design, on a token operand, or for want of a
/// target machine, a garbage collector, a profile or a vocabulary.
static constexpr StringLiteral CrashingPasses[] = {
    "ctx-prof-flatten-prethinlink", "free-machine-function",
    "print<demanded-bits>",         "print<ir2vec>",
    "require<gc-function>",         "trigger-crash-function",
    "trigger-crash-module"};

namespace {
/// A pass, or an adaptor with the passes in its parentheses.
struct Element {
  StringRef Text;
  std::vector<Element> Inner;

  StringRef getName() const { return Text.split('<').first; }
};
} // namespace

/// Reads a list of elements from the front of \p Text.
static Error parseList(StringRef &Text, unsigned Depth,
                       std::vector<Element> &List) {
  if (Depth > MaxDepth)
    return makeError(pastLimit("parentheses nest deeper than the limit of {0}"),
                     MaxDepth);
  do {
    // Parameters cannot hold any of these characters.
    Element &E = List.emplace_back();
    E.Text = Text.substr(0, Text.find_first_of(",()"));
    Text = Text.drop_front(E.Text.size());
    if (is_contained(CrashingPasses, E.Text))
      return makeError("LLVM's '{0}' crashes on shader IR: leave it out",
                       E.Text);
    if (!Text.consume_front("("))
      continue;
    if (Error Inner = parseList(Text, Depth + 1, E.Inner))
      return Inner;
    if (!Text.consume_front(")"))
      return makeError("the '(' after '{0}' needs a ')'", E.Text);
  } while (Text.consume_front(","));
  return Error::success();
}

static bool needsMemorySSA(const Element &E) {
  return E.getName() == "licm" || E.getName() == "lnicm" ||
         any_of(E.Inner, needsMemorySSA);
}

static void printList(ArrayRef<Element> List, bool IsInLoop, raw_ostream &OS);

/// Gives each of \p Passes its own adaptor, since many loop passes do not
/// preserve the MemorySSA that others need.
static void printLoopPasses(ArrayRef<Element> Passes, raw_ostream &OS) {
  OS << "function(";
  interleave(
      Passes, OS,
      [&](const Element &Pass) {
        OS << (needsMemorySSA(Pass) ? "loop-mssa(" : "loop(");
        printList(Pass, /*IsInLoop=*/true, OS);
        OS << ')';
      },
      ",");
  OS << ')';
}

static void printElement(const Element &E, bool IsInLoop, raw_ostream &OS) {
  if (!IsInLoop && needsMemorySSA(E)) {
    if (E.Inner.empty())
      return printLoopPasses(E, OS);
    if (E.Text == "loop")
      return printLoopPasses(E.Inner, OS);
  }
  // Of two parameters that disagree, the last counts.
  if (StringRef Rest = E.Text; Rest.consume_front("instcombine<"))
    OS << "instcombine<no-verify-fixpoint;" << Rest;
  else if (Rest == "instcombine")
    OS << "instcombine<no-verify-fixpoint>";
  else
    OS << Rest;
  if (E.Inner.empty())
    return;
  OS << '(';
  printList(E.Inner, IsInLoop || E.Text == "loop-mssa", OS);
  OS << ')';
}

static void printList(ArrayRef<Element> List, bool IsInLoop, raw_ostream &OS) {
  interleave(
      List, OS, [&](const Element &E) { printElement(E, IsInLoop, OS); }, ",");
}

Expected<std::string> shaderopt::repairPipeline(StringRef Pipeline) {
  std::vector<Element> List;
  if (Error E = parseList(Pipeline, 0, List))
    return E;
  if (!Pipeline.empty())
    return makeError("expected ',' or the end of the pipeline, but found '{0}'",
                     Pipeline);
  std::string Result;
  raw_string_ostream OS(Result);
  printList(List, /*IsInLoop=*/false, OS);
  return Result;
}
