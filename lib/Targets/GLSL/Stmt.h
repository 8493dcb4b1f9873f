//===- Stmt.h - GLSL statements ---------------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares the statement tree of a function, and a builder that gives each
/// construct the shape in which a person would write it. Nothing here recurses
/// over statements, since they may nest very deeply.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_TARGETS_GLSL_STMT_H
#define SHADEROPT_LIB_TARGETS_GLSL_STMT_H

#include "Expr.h"
#include "llvm/ADT/simple_ilist.h"

namespace shaderopt::glsl {

class NameTable;

using Block = llvm::simple_ilist<Stmt, llvm::ilist_sentinel_tracking<true>>;

/// The operands of a `#line`. Both count from 1, and line 0 is no place.
struct SourcePlace {
  unsigned Line = 0, File = 0;
};

struct Stmt : llvm::ilist_node<Stmt, llvm::ilist_sentinel_tracking<true>> {
  enum KindType : uint8_t {
    /// `Target = Value`.
    Assign,
    /// `Value`, for its effect.
    Evaluate,
    Break,
    Continue,
    /// `Value`, which ends the invocation.
    Exit,
    If,
    /// Tests `Value`, if it has one, before each iteration.
    Loop,
    /// Tests `Value` after each iteration.
    DoWhile,
    /// Its body holds the cases.
    Switch,
    Case,
  };

  KindType Kind;
  bool IsDefault = false;
  const Expr *Target = nullptr;
  const Expr *Value = nullptr;
  ArrayRef<const Expr *> Labels;
  /// The attribute before a branch or a loop, such as `unroll`.
  StringRef Hint;
  SourcePlace Place;
  Block Body, Else;
  /// The assignments in the head of a `for`.
  Stmt *Init = nullptr, *Step = nullptr;
  /// The `if` around a loop, if the loop would do nothing where that skips it.
  const Stmt *Guard = nullptr;

  Stmt *Parent = nullptr;
  /// The variables that are declared before it.
  Variable *Declarations = nullptr;
  /// Whether it, or its `Init`, declares the variable that it assigns to.
  bool Declares = false;
  /// Whether something is declared directly in its body.
  bool HasLocals = false;
  unsigned LastLine = 0;

  explicit Stmt(KindType Kind, const Expr *Value = nullptr)
      : Kind(Kind), Value(Value) {}

  bool isJump() const { return Kind >= Break && Kind <= Exit; }
  bool isCompound() const { return Kind >= If; }
  /// The variable that it assigns to as a whole, or null.
  Variable *getAssigned() const {
    return Kind == Assign ? Target->Var : nullptr;
  }
};

inline bool endsInJump(const Block &Statements) {
  return !Statements.empty() && Statements.back().isJump();
}

inline bool endsIn(const Block &Statements, Stmt::KindType Kind) {
  return !Statements.empty() && Statements.back().Kind == Kind;
}

inline bool isSingle(const Block &Statements) {
  return !Statements.empty() && &Statements.front() == &Statements.back();
}

/// Whether \p S is an `if` without an `else`, whose body ends in \p Jump.
inline bool jumpsIf(const Stmt &S, Stmt::KindType Jump) {
  return S.Kind == Stmt::If && S.Else.empty() && endsIn(S.Body, Jump);
}

/// One of several assignments that take place at once.
struct Copy {
  Variable *Target;
  const Expr *Value;
};

/// Takes statements in the order of their text.
class BodyBuilder {
public:
  /// With \p SplitsContinues, no `continue` leaves two switches at once.
  BodyBuilder(ExprBuilder &B, bool SplitsContinues)
      : B(B), SplitsContinues(SplitsContinues) {}

  /// Says where the statements that follow come from.
  void setPlace(SourcePlace From) { Place = From; }

  void assign(const Expr *Target, const Expr *Value);
  void assignAtOnce(llvm::MutableArrayRef<Copy> Copies);
  /// Keeps \p Value in a new variable.
  const Expr *copy(const Expr *Value, StringRef Name = "");
  /// Keeps \p Value in a new variable that is `highp`.
  const Expr *widen(const Expr *Value);
  /// Keeps \p Value in a new variable, unless it is simple.
  const Expr *hold(const Expr *Value);
  /// Whether the variables that those two make are `precise`.
  void setPrecise(bool Precise) { IsPrecise = Precise; }
  /// If the last statement assigns to \p Local, removes it and gives its value.
  /// Otherwise gives \p Local.
  const Expr *takeBack(const Expr *Local);
  void evaluate(const Expr *Value);
  /// The same, as the function's first statement.
  void prepend(const Expr *Value);
  /// \p Value is for an `Exit`. Nothing is added after another jump.
  void jump(Stmt::KindType Kind, const Expr *Value = nullptr);

  /// Starts an `If`, `Loop` or `Switch`.
  void open(Stmt::KindType Kind, const Expr *Value = nullptr,
            StringRef Hint = "");
  void openElse();
  void openCase(ArrayRef<const Expr *> Labels, bool IsDefault);
  /// Ends the innermost `If`, `Loop` or `Switch`.
  void close();

  /// Ends the function.
  Block &finish();

private:
  struct Level {
    Stmt *Owner;
    Block *Statements;
    /// How many of `Continues` were there when it was opened.
    unsigned FirstContinue;
    /// How many variables there were then.
    unsigned FirstVariable;
    /// The innermost loop or switch, as an index into `Open`; it may be this.
    unsigned Breakable;
    /// How many `break`s leave it.
    unsigned NumBreaks = 0;
  };

  Block &current() { return Open.empty() ? Top : *Open.back().Statements; }
  Stmt &append(Stmt::KindType Kind, const Expr *Value);
  Stmt &appendAssignment(const Expr *Target, const Expr *Value);
  bool assignParts(const Expr *Target, const Expr *Value);
  void continueAfter(Stmt &Switch, unsigned FirstContinue);

  // Branches.cpp. Each construct is the last statement of its block.
  void shapeIf(Stmt &If, Block &Outer);
  void hoistCommonStart(Stmt &If, Block &Outer);
  bool shapeAssignment(Stmt &If, Block &Outer);
  void shapeSwitch(Stmt &Switch, unsigned NumBreaks, bool HasContinue);
  void dissolveBreaks(Block &Statements);

  // Loops.cpp.
  bool isGuarded(Stmt &Loop, const Expr &Start);
  void shapeLoop(Stmt &Loop, SmallVectorImpl<Stmt *> &LoopContinues);
  void shapeFor(Stmt &Loop, ArrayRef<Stmt *> LoopContinues);

  ExprBuilder &B;
  bool SplitsContinues;
  Block Top;
  bool IsPrecise = false;
  SourcePlace Place;
  SmallVector<Level, 8> Open;
  /// Those of the loops that are open.
  SmallVector<Stmt *, 4> Continues;
};

/// Declares each variable in the narrowest scope, names it, and prints \p Body
/// indented once.
void printBody(raw_ostream &OS, Block &Body, NameTable &Names);

} // namespace shaderopt::glsl

#endif // SHADEROPT_LIB_TARGETS_GLSL_STMT_H
