//===- Text.cpp - Wraps long lines ----------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Wraps long lines. A line's length depends on the input's names, so this
/// works on the printed text, in which each binary operator has a space on both
/// sides.
///
//===----------------------------------------------------------------------===//

#include "Text.h"

using namespace shaderopt;
using namespace shaderopt::glsl;

static constexpr size_t MaxColumns = 120, ContinuationIndent = 8;
/// No piece of a line is made shorter than the first, nor needs to be shorter
/// than the second however far it is indented.
static constexpr size_t MinPiece = 24, MinRoom = 60;

/// The cost of breaking the line before \p Rest, which follows a space. There
/// is none where the line must not break.
static std::optional<int> getBreakCost(char Before, StringRef Rest) {
  if (Before == ',' || Before == ';' || Rest.starts_with("||") ||
      Rest.starts_with("? ") || Rest.starts_with(": "))
    return 0;
  if (Rest.starts_with("&&"))
    return 1;
  if (Rest.starts_with("+ ") || Rest.starts_with("- ") ||
      Rest.starts_with("| "))
    return 2;
  if (Rest.starts_with("* ") || Rest.starts_with("/ "))
    return 3;
  return std::nullopt;
}

/// The space at which to break \p Line so that it fits \p Room, or failing
/// that the next one. It is the end if there is none.
static size_t findBreak(StringRef Line, size_t Room) {
  constexpr int CostOfDepth = 4;
  size_t Best = Line.size();
  int Depth = 0, Least = INT_MAX;
  for (size_t I = 0; I != Line.size() && (I <= Room || Least == INT_MAX); ++I) {
    const char C = Line[I];
    // A string has no quotes within it, since those are written as numbers.
    if (C == '"')
      I = std::min(Line.find('"', I + 1), Line.size() - 1);
    if (C == '(' || C == '[')
      ++Depth;
    else if (C == ')' || C == ']')
      --Depth;
    if (C != ' ' || I < MinPiece)
      continue;
    const std::optional<int> Cost =
        getBreakCost(Line[I - 1], Line.substr(I + 1));
    if (Cost && Depth * CostOfDepth + *Cost <= Least) {
      Least = Depth * CostOfDepth + *Cost;
      Best = I;
    }
  }
  return Best;
}

static void printLongLine(raw_ostream &OS, StringRef Line) {
  const size_t Indent = Line.find_first_not_of(' ');
  Line = Line.drop_front(Indent);
  for (size_t Column = Indent;; Column = Indent + ContinuationIndent) {
    const size_t Room = std::max(MaxColumns, Column + MinRoom) - Column;
    const size_t End = Line.size() > Room ? findBreak(Line, Room) : Line.size();
    OS.indent(Column) << Line.take_front(End);
    if (End == Line.size())
      return;
    OS << '\n';
    Line = Line.drop_front(End + 1);
  }
}

void glsl::printWrapped(raw_ostream &OS, StringRef Statements) {
  size_t Printed = 0;
  for (size_t Start = 0, End = 0; Start < Statements.size(); Start = End + 1) {
    End = std::min(Statements.find('\n', Start), Statements.size());
    if (End - Start <= MaxColumns)
      continue;
    printLongLine(OS << Statements.slice(Printed, Start),
                  Statements.slice(Start, End));
    Printed = End;
  }
  OS << Statements.drop_front(Printed);
}
