//===- Branches.cpp - Shapes ifs and switches -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Flattens an `else` after a jump, joins conditions, and turns a choice
/// between two values into an expression.
///
//===----------------------------------------------------------------------===//

#include "Stmt.h"

using namespace shaderopt;
using namespace shaderopt::glsl;

/// The most nodes in an expression that is joined from several statements.
static constexpr unsigned MaxJoinedSize = 20;

/// Whether an `if` reads better with its arms exchanged.
static bool prefersElseFirst(const Stmt &If) {
  if (If.Body.empty() || If.Else.empty())
    return If.Body.empty();
  // An early exit comes first, and the main path then needs no indentation.
  if (endsInJump(If.Body) != endsInJump(If.Else))
    return endsInJump(If.Else);
  if (endsInJump(If.Body)) {
    if (endsIn(If.Body, Stmt::Continue) != endsIn(If.Else, Stmt::Continue))
      return endsIn(If.Body, Stmt::Continue);
    return isSingle(If.Else) && !isSingle(If.Body);
  }
  const auto IsLoneIf = [](const Block &Arm) {
    return isSingle(Arm) && endsIn(Arm, Stmt::If);
  };
  if (IsLoneIf(If.Body) != IsLoneIf(If.Else))
    return IsLoneIf(If.Body);
  return If.Value->Kind == Expr::Unary;
}

/// Moves a constant assignment that both arms start with ahead of the `if`.
void BodyBuilder::hoistCommonStart(Stmt &If, Block &Outer) {
  const auto IsConstantAssignment = [](const Stmt &S) {
    return S.getAssigned() && S.Value->isConstant();
  };
  constexpr unsigned MaxComparisons = 512;
  unsigned Budget = MaxComparisons;
  for (Stmt &S : llvm::make_early_inc_range(If.Else)) {
    if (!IsConstantAssignment(S) || If.Value->mentions(S.getAssigned()))
      return;
    for (Stmt &Other : If.Body) {
      if (!Budget--)
        return;
      if (Other.getAssigned() == S.getAssigned() &&
          Other.Value->equals(S.Value)) {
        If.Body.remove(Other);
        If.Else.remove(S);
        Outer.insert(If.getIterator(), S);
        break;
      }
      if (Other.Kind != Stmt::Assign ||
          Other.Target->mentions(S.getAssigned()) ||
          Other.Value->mentions(S.getAssigned()))
        break;
    }
  }
}

/// The one statement of \p Arm, if it assigns a value that may be part of a
/// larger expression to a variable.
static Stmt *getLoneAssignment(Block &Arm) {
  if (!isSingle(Arm))
    return nullptr;
  const Variable *V = Arm.front().getAssigned();
  return V && !V->Precise && !Arm.front().Value->HasEffect ? &Arm.front()
                                                           : nullptr;
}

/// Turns an `if` that only chooses a variable's value into `?:`, `&&` or `||`.
bool BodyBuilder::shapeAssignment(Stmt &If, Block &Outer) {
  Stmt *Then = getLoneAssignment(If.Body);
  if (!Then || Then->Value->Kind == Expr::Select)
    return false;
  Variable *V = Then->getAssigned();
  const Expr *Condition = If.Value;
  if (const Stmt *Else = getLoneAssignment(If.Else)) {
    if (Else->getAssigned() != V ||
        Condition->Size + Then->Value->Size + Else->Value->Size > MaxJoinedSize)
      return false;
    Then->Value = B.select(Condition, Then->Value, Else->Value);
  } else {
    // `b = x; if (b) b = y;`
    const bool IsNegated = Condition->Kind == Expr::Unary;
    if (!If.Else.empty() || isSingle(Outer) || Then->Value->mentions(V) ||
        !(IsNegated ? (*Condition)[0] : Condition)->isLocal(V))
      return false;
    Stmt &First = *std::prev(If.getIterator());
    if (First.getAssigned() != V ||
        First.Value->Size + Then->Value->Size > MaxJoinedSize)
      return false;
    Then->Value = IsNegated ? B.either(First.Value, Then->Value)
                            : B.both(First.Value, Then->Value);
    Outer.remove(First);
  }
  Outer.pop_back();
  Outer.splice(Outer.end(), If.Body);
  return true;
}

void BodyBuilder::shapeIf(Stmt &If, Block &Outer) {
  hoistCommonStart(If, Outer);
  if (If.Body.empty() && If.Else.empty()) {
    if (If.Value->HasEffect)
      If.Kind = Stmt::Evaluate;
    else
      Outer.pop_back();
    return;
  }
  if (prefersElseFirst(If)) {
    If.Body.swap(If.Else);
    If.Value = B.negate(If.Value);
  }
  if (endsInJump(If.Body))
    return Outer.splice(Outer.end(), If.Else);
  if (!If.Hint.empty() || shapeAssignment(If, Outer) || !If.Else.empty() ||
      !isSingle(If.Body))
    return;
  Stmt &Inner = If.Body.front();
  if (Inner.Guard == &If) {
    Outer.pop_back();
    Outer.splice(Outer.end(), If.Body);
  } else if (Inner.Kind == Stmt::If && Inner.Else.empty() &&
             If.Value->Size + Inner.Value->Size <= MaxJoinedSize) {
    Inner.Value = B.both(If.Value, Inner.Value);
    Outer.pop_back();
    Outer.splice(Outer.end(), If.Body);
  }
}

namespace {

/// Counts the `break`s that would go if what follows each `if (c) { break; }`
/// were its `else`. It gives up where that would be long or nest deeply.
class TailCounter {
public:
  /// False if it has given up.
  bool visit(const Block &Statements, unsigned Depth = 0);

  unsigned Count = 0;

private:
  static constexpr unsigned MaxDepth = 4, MaxCount = 32;
  unsigned StatementsLeft = 1024;
};

} // namespace

/// Whether \p S is an `if` that can take all that follows it into an arm.
static bool canEndBlock(const Stmt &S) {
  const auto Next = std::next(S.getIterator());
  return jumpsIf(S, Stmt::Break) ||
         (S.Kind == Stmt::If && (Next.isEnd() || Next->Kind == Stmt::Break));
}

bool TailCounter::visit(const Block &Statements, unsigned Depth) {
  bool StartsElse = false;
  for (const Stmt &S : Statements) {
    if (!StatementsLeft--)
      return false;
    if (S.Kind == Stmt::Break)
      return ++Count <= MaxCount;
    const bool Ends = canEndBlock(S);
    // An `else if` is indented no further.
    if (StartsElse && !Ends)
      ++Depth;
    StartsElse = Ends;
    if (Ends && (Depth >= MaxDepth || !visit(S.Body, Depth + 1) ||
                 !visit(S.Else, Depth + 1)))
      return false;
  }
  return true;
}

/// Removes the `break`s that TailCounter counts.
void BodyBuilder::dissolveBreaks(Block &Statements) {
  if (endsIn(Statements, Stmt::Break))
    Statements.pop_back();
  const auto If = llvm::find_if(Statements, canEndBlock);
  if (If.isEnd())
    return;
  If->Else.splice(If->Else.end(), Statements, std::next(If), Statements.end());
  dissolveBreaks(If->Body);
  dissolveBreaks(If->Else);
  shapeIf(*If, Statements);
}

void BodyBuilder::shapeSwitch(Stmt &Switch, unsigned NumBreaks,
                              bool HasContinue) {
  // No case falls through, so the default may come last. Without one, other
  // values skip the switch too.
  const auto Default = llvm::find_if(
      Switch.Body, [](const Stmt &Case) { return Case.IsDefault; });
  if (!Default.isEnd()) {
    Switch.Body.remove(*Default);
    if (!isSingle(Default->Body) || !endsIn(Default->Body, Stmt::Break))
      Switch.Body.push_back(*Default);
  }
  if (Switch.Body.empty())
    return current().pop_back();

  // A lone default is only there to be left early.
  Block &Body = Switch.Body.front().Body;
  if (!Switch.Body.front().IsDefault)
    return;
  if (TailCounter Tails; Tails.visit(Body) && Tails.Count == NumBreaks) {
    dissolveBreaks(Body);
    current().pop_back();
    return current().splice(current().end(), Body);
  }
  if (HasContinue)
    return;
  Switch.Kind = Stmt::DoWhile;
  Switch.Value = B.literal(ScalarType::Bool, false);
  Switch.Body.clear();
  Switch.Body.swap(Body);
  if (endsIn(Switch.Body, Stmt::Break))
    Switch.Body.pop_back();
}
