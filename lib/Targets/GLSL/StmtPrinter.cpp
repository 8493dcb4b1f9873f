//===- StmtPrinter.cpp - Prints GLSL statements ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Lists a function's lines, finds the narrowest scope of each variable, and
/// prints them.
///
//===----------------------------------------------------------------------===//

#include "Names.h"
#include "Stmt.h"
#include "llvm/Support/raw_ostream.h"

using namespace shaderopt;
using namespace shaderopt::glsl;

static constexpr unsigned IndentWidth = 4;
/// Deeper lines are indented no further, or the text would grow quadratically.
static constexpr unsigned MaxIndentDepth = 32;

namespace {

/// A simple statement, or a part of a compound one.
struct Line {
  enum PartType : uint8_t { Head, Else, End };
  Stmt *S;
  PartType Part;
};

/// Finds the last place that is in scope at each mention of a variable.
class ScopeFinder {
public:
  explicit ScopeFinder(Stmt &First) : First(First) {}

  void run(ArrayRef<Line> Lines);

private:
  void note(const Expr *X, Stmt &S);
  void note(Variable &V, Stmt &S);
  void declare(Variable &V);

  Stmt &First;
  unsigned LineNumber = 0;
  /// The line at which each block that is open started.
  SmallVector<unsigned, 8> Blocks = {0};
  SmallVector<Variable *, 32> Variables;
};

class BodyPrinter {
public:
  BodyPrinter(raw_ostream &OS, NameTable &Names) : OS(OS), Names(Names) {}

  void print(const Line &L);

private:
  raw_ostream &indent() {
    return OS.indent(std::min(Depth, MaxIndentDepth) * IndentWidth);
  }
  void printPlace(const Stmt &S);
  void printDeclarator(Variable &V);
  void printInitialization(const Stmt &S);
  void printTest(StringRef Keyword, const Expr *Value);
  void printLoopHead(const Stmt &S);
  void printCaseHead(const Stmt &S);
  void printHead(const Stmt &S);
  void printEnd(const Stmt &S);

  raw_ostream &OS;
  NameTable &Names;
  unsigned Depth = 1;
  unsigned NumNumbered = 0;
  /// How many of the loops that are open declare a counter.
  unsigned NumCounters = 0;
};

} // namespace

static SmallVector<Line, 32> listLines(Block &Body) {
  SmallVector<Line, 32> Lines;
  Stmt *Parent = nullptr;
  Block::iterator It = Body.begin();
  while (Parent || !It.isEnd()) {
    if (!It.isEnd()) {
      Stmt &S = *It++;
      S.Parent = Parent;
      Lines.push_back({&S, Line::Head});
      if (S.isCompound()) {
        Parent = &S;
        It = S.Body.begin();
      }
    } else if (It == Parent->Body.end() && !Parent->Else.empty()) {
      Lines.push_back({Parent, Line::Else});
      It = Parent->Else.begin();
    } else {
      Lines.push_back({Parent, Line::End});
      It = std::next(Parent->getIterator());
      Parent = Parent->Parent;
    }
  }
  return Lines;
}

void ScopeFinder::note(Variable &V, Stmt &S) {
  V.LastLine = LineNumber;
  if (!V.FirstLine) {
    V.FirstLine = LineNumber;
    V.Anchor = V.Persists ? &First : &S;
    V.Depth = V.Persists ? 0 : Blocks.size() - 1;
    Variables.push_back(&V);
  }
  // Move out of the blocks that have ended since the first mention.
  while (V.Depth >= Blocks.size() || Blocks[V.Depth] >= V.FirstLine ||
         V.Anchor->Kind == Stmt::Case) {
    V.Anchor = V.Anchor->Parent;
    --V.Depth;
  }
}

void ScopeFinder::note(const Expr *X, Stmt &S) {
  if (X)
    X->forEachVariable([&](Variable &V) { note(V, S); });
}

void ScopeFinder::declare(Variable &V) {
  Stmt &S = *V.Anchor;
  const Stmt &Assignment = S.Init ? *S.Init : S;
  if (Assignment.getAssigned() == &V && !Assignment.Value->mentions(&V) &&
      (!S.Init || V.LastLine <= S.LastLine)) {
    S.Declares = true;
  } else {
    V.Next = S.Declarations;
    S.Declarations = &V;
  }
  if (S.Parent)
    S.Parent->HasLocals = true;
}

void ScopeFinder::run(ArrayRef<Line> Lines) {
  for (const Line &L : Lines) {
    Stmt &S = *L.S;
    S.LastLine = ++LineNumber;
    if (L.Part != Line::Head)
      Blocks.pop_back();
    if (L.Part == (S.Kind == Stmt::DoWhile ? Line::End : Line::Head)) {
      for (const Stmt *Part : {S.Init, &S, S.Step}) {
        if (Part) {
          note(Part->Target, S);
          note(Part->Value, S);
        }
      }
    }
    if (L.Part != Line::End && S.isCompound())
      Blocks.push_back(LineNumber);
  }
  for (Variable *V : llvm::reverse(Variables))
    declare(*V);
}

/// Each statement gets its own directive, since a long one is wrapped later.
void BodyPrinter::printPlace(const Stmt &S) {
  if (S.Place.Line)
    OS << "#line " << S.Place.Line << ' ' << S.Place.File << '\n';
}

void BodyPrinter::printDeclarator(Variable &V) {
  if (V.Precise)
    OS << "precise ";
  if (V.Relaxed)
    OS << "mediump ";
  printType(OS, V.Type);
  OS << ' ';
  printName(OS, V);
  if (V.Length)
    OS << '[' << V.Length << ']';
}

void BodyPrinter::printInitialization(const Stmt &S) {
  printDeclarator(*S.getAssigned());
  OS << " = ";
  printExpr(OS, S.Value);
}

void BodyPrinter::printTest(StringRef Keyword, const Expr *Value) {
  OS << Keyword << " (";
  printExpr(OS, Value);
  OS << ')';
}

void BodyPrinter::printLoopHead(const Stmt &S) {
  if (!S.Value) {
    OS << "while (true)";
    return;
  }
  if (!S.Step)
    return printTest("while", S.Value);
  OS << "for (";
  if (S.Declares)
    printInitialization(*S.Init);
  else if (S.Init)
    printAssignment(OS, S.Init->Target, S.Init->Value);
  OS << "; ";
  printExpr(OS, S.Value);
  OS << "; ";
  printAssignment(OS, S.Step->Target, S.Step->Value);
  OS << ')';
}

void BodyPrinter::printCaseHead(const Stmt &S) {
  if (S.IsDefault) {
    OS << "default:";
    return;
  }
  for (const Expr *const &Label : S.Labels) {
    if (&Label != S.Labels.begin()) {
      OS << '\n';
      indent();
    }
    OS << "case ";
    printExpr(OS, Label);
    OS << ':';
  }
}

/// Whether \p S is all of an `else`, so that it can share that one's line.
static bool isElseIf(const Stmt &S) {
  if (S.Kind != Stmt::If || S.Declarations || !S.Parent)
    return false;
  const Block &Else = S.Parent->Else;
  return !Else.empty() && &Else.front() == &S && &Else.back() == &S;
}

void BodyPrinter::printHead(const Stmt &S) {
  if (!S.Hint.empty() && S.isCompound())
    OS << "[[" << S.Hint << "]] ";
  switch (S.Kind) {
  case Stmt::Assign:
    if (S.Declares)
      return printInitialization(S);
    return printAssignment(OS, S.Target, S.Value);
  case Stmt::Evaluate:
  case Stmt::Exit:
    return printExpr(OS, S.Value);
  case Stmt::Break:
    OS << "break";
    return;
  case Stmt::Continue:
    OS << "continue";
    return;
  case Stmt::If:
    return printTest("if", S.Value);
  case Stmt::Loop:
    return printLoopHead(S);
  case Stmt::DoWhile:
    OS << "do";
    return;
  case Stmt::Switch:
    return printTest("switch", S.Value);
  case Stmt::Case:
    return printCaseHead(S);
  }
}

void BodyPrinter::printEnd(const Stmt &S) {
  if (isElseIf(S))
    return;
  if (S.Declares)
    --NumCounters;
  if (S.Kind != Stmt::Switch)
    --Depth;
  if (S.Kind == Stmt::DoWhile) {
    printPlace(S);
    indent() << "} ";
    printTest("while", S.Value);
    OS << ";\n";
  } else if (S.Kind != Stmt::Case || S.HasLocals) {
    indent() << "}\n";
  }
}

void BodyPrinter::print(const Line &L) {
  const Stmt &S = *L.S;
  if (L.Part == Line::End)
    return printEnd(S);
  if (L.Part == Line::Else) {
    --Depth;
    indent() << "} else";
    if (!isElseIf(S.Else.front())) {
      OS << " {\n";
      ++Depth;
    }
    return;
  }

  const auto GiveName = [&](Variable &V) {
    if (V.Name.empty())
      V.Number = NumNumbered++;
    else
      V.Name = Names.claim(V.Name);
  };
  for (Variable *V = S.Declarations; V; V = V->Next) {
    GiveName(*V);
    indent();
    printDeclarator(*V);
    OS << ";\n";
  }
  if (S.Declares) {
    Variable &V = *(S.Init ? *S.Init : S).getAssigned();
    if (S.Init && NumCounters++ < CounterNames.size())
      V.Name = CounterNames.substr(NumCounters - 1, 1);
    else
      GiveName(V);
  }

  if (isElseIf(S))
    OS << (S.Place.Line ? '\n' : ' ');
  printPlace(S);
  if (!isElseIf(S) || S.Place.Line)
    indent();
  printHead(S);
  if (!S.isCompound()) {
    OS << ";\n";
    return;
  }
  OS << (S.Kind != Stmt::Case || S.HasLocals ? " {\n" : "\n");
  if (S.Kind != Stmt::Switch)
    ++Depth;
}

void glsl::printBody(raw_ostream &OS, Block &Body, NameTable &Names) {
  if (Body.empty())
    return;
  const SmallVector<Line, 32> Lines = listLines(Body);
  ScopeFinder(Body.front()).run(Lines);
  BodyPrinter Printer(OS, Names);
  bool AfterConstruct = false;
  for (const Line &L : Lines) {
    if (std::exchange(AfterConstruct, L.Part == Line::End) &&
        L.Part == Line::Head && !L.S->isJump() && L.S->Kind != Stmt::Case)
      OS << '\n';
    Printer.print(L);
  }
}
