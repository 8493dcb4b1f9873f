//===- Loops.cpp - Shapes loops -------------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Turns endless loops into `while`, `do` and `for`.
///
//===----------------------------------------------------------------------===//

#include "Stmt.h"

using namespace shaderopt;
using namespace shaderopt::glsl;

/// How many statements may stand between a loop's head and its first or last
/// assignment to the counter.
static constexpr unsigned MaxCounterDistance = 24;

static bool isConditionalBreak(const Stmt &S) {
  return jumpsIf(S, Stmt::Break) && isSingle(S.Body);
}

/// The last assignment to \p Counter in the simple statements that start at
/// \p From and go backwards, if it could as well come after them.
static Stmt *findAssignment(Block::reverse_iterator From,
                            const Variable *Counter) {
  SmallVector<const Variable *, 8> Changed;
  for (unsigned N = 0; N != MaxCounterDistance && !From.isEnd(); ++N, ++From) {
    Stmt &S = *From;
    if (S.getAssigned() == Counter) {
      const Expr *X = S.Value;
      const auto IsSteady = [&](const Expr *Operand) {
        return Operand->Kind == Expr::Literal ||
               (Operand->Kind == Expr::Local &&
                !llvm::is_contained(Changed, Operand->Var));
      };
      const bool CanMove =
          N == 0 || IsSteady(X) ||
          (X->Kind == Expr::Binary && llvm::all_of(X->Operands, IsSteady));
      return CanMove ? &S : nullptr;
    }
    if (S.Kind != Stmt::Assign || S.Target->mentions(Counter) ||
        S.Value->mentions(Counter))
      return nullptr;
    S.Target->forEachVariable([&](Variable &V) { Changed.push_back(&V); });
  }
  return nullptr;
}

/// Whether \p Test, which compares the counter, holds for the value \p Start.
static bool holdsAtStart(const Expr &Test, const Expr &Start) {
  if (Start.Kind != Expr::Literal || Test[1]->Kind != Expr::Literal ||
      !Start.Type.isInteger())
    return false;
  const bool Less = isSigned(Start.Type.Scalar)
                        ? Start.getSigned() < Test[1]->getSigned()
                        : Start.Bits < Test[1]->Bits;
  const bool Equal = Start.Bits == Test[1]->Bits;
  switch (Test.Op) {
  case Operator::Less:
    return Less;
  case Operator::LessEqual:
    return Less || Equal;
  case Operator::Greater:
    return !Less && !Equal;
  case Operator::GreaterEqual:
    return !Less;
  default:
    return Equal == (Test.Op == Operator::Equal);
  }
}

/// Whether \p Guard compares the loop's \p Bound with the literal \p Start.
static bool comparesBoundWithStart(ExprBuilder &B, const Expr &Guard,
                                   const Expr *Bound, const Expr &Start) {
  if (Guard.Kind != Expr::Binary || !isComparison(Guard.Op))
    return false;
  const Expr *Unconverted = Bound->Kind == Expr::Convert ? (*Bound)[0] : Bound;
  if (!Unconverted->isSimple() || Start.Kind != Expr::Literal)
    return false;
  const Expr *Left = Guard[0], *Right = Guard[1];
  return Left->Type.isInteger() &&
         B.reinterpret(Left, Bound->Type.Scalar)->equals(Bound) &&
         Right->isLiteral(Start.Bits) &&
         getBitWidth(Left->Type.Scalar) == getBitWidth(Start.Type.Scalar);
}

/// Whether the \p Statements other than \p Loop are a few assignments to
/// variables, none of which can change \p Bound.
static bool keepsBound(const Block &Statements, const Stmt &Loop,
                       const Expr &Bound) {
  unsigned Distance = 0;
  for (const Stmt &S : Statements) {
    if (&S == &Loop)
      continue;
    const Variable *Assigned = S.getAssigned();
    if (++Distance > MaxCounterDistance || !Assigned ||
        Bound.mentions(Assigned))
      return false;
    if (Bound.Kind != Expr::Local && S.Value->HasEffect)
      return false;
  }
  return true;
}

/// Whether the `if` around \p Loop already implies the loop's test for the
/// counter's first value, \p Start. Loop rotation turns a `for` into that form.
bool BodyBuilder::isGuarded(Stmt &Loop, const Expr &Start) {
  if (Open.empty() || Open.back().Owner->Kind != Stmt::If ||
      !Start.Type.isInteger())
    return false;
  Stmt &If = *Open.back().Owner;
  const Expr *Guard = &current() == &If.Body ? If.Value : B.negate(If.Value);
  const Expr &Test = *Loop.Value;
  const Expr *Bound = Test[1];
  if (!comparesBoundWithStart(B, *Guard, Bound, Start) ||
      !keepsBound(current(), Loop, *Bound))
    return false;

  // For `i != bound`, the same test is `bound != start`. For `i < bound` it is
  // `bound > start`, or `bound != 0` if an unsigned counter starts at 0.
  const bool Differs = Guard->Op == Operator::NotEqual;
  bool IsSameTest = false;
  if (Test.Op == Operator::NotEqual) {
    IsSameTest = Differs;
  } else if (Test.Op == Operator::Less) {
    const bool IsAbove =
        Guard->Op == Operator::Greater && (*Guard)[0]->Type == Bound->Type;
    const bool StartsAtLeast = !isSigned(Start.Type.Scalar) && Start.Bits == 0;
    IsSameTest = IsAbove || (Differs && StartsAtLeast);
  }
  // `bound > start` implies `start != bound`, but the `if` must then stay.
  if (!IsSameTest)
    return Test.Op == Operator::NotEqual && Guard->Op == Operator::Greater;

  // Removing the `if` sets the counter on both paths, so the counter must be
  // local to it.
  if (Test[0]->Var->Serial >= Open.back().FirstVariable)
    Loop.Guard = &If;
  return true;
}

/// The variable that \p Test compares with a bound, or null.
static Variable *getCounter(const Expr &Test, unsigned Side) {
  if (Test.Kind != Expr::Binary || !isComparison(Test.Op))
    return nullptr;
  const Expr &Compared = *Test[Side];
  return Compared.Kind == Expr::Convert ? Compared[0]->Var : Compared.Var;
}

void BodyBuilder::shapeFor(Stmt &Loop, ArrayRef<Stmt *> LoopContinues) {
  for (unsigned Side : {0, 1}) {
    const Variable *Counter = getCounter(*Loop.Value, Side);
    Stmt *Step =
        Counter ? findAssignment(Loop.Body.rbegin(), Counter) : nullptr;
    if (!Step || Step->Value->Kind != Expr::Binary ||
        !(*Step->Value)[0]->isLocal(Counter))
      continue;
    Stmt *Init = findAssignment(std::next(Loop.getReverseIterator()), Counter);
    // A `do` loop can become a `for` only if its test is known to pass before
    // the first iteration.
    if (Loop.Kind == Stmt::DoWhile &&
        !(Init && (*Loop.Value)[0]->isLocal(Counter) &&
          (holdsAtStart(*Loop.Value, *Init->Value) ||
           isGuarded(Loop, *Init->Value))))
      continue;

    SmallVector<Stmt *, 4> Steps = {Step};
    for (Stmt *Continue : LoopContinues) {
      Stmt *Own =
          findAssignment(std::next(Continue->getReverseIterator()), Counter);
      if (!Own || !Own->Value->equals(Step->Value))
        return;
      Steps.push_back(Own);
    }
    for (Stmt *S : Steps)
      Loop.Body.remove(*S);
    if (Init)
      current().remove(*Init);
    Loop.Kind = Stmt::Loop;
    Loop.Init = Init;
    Loop.Step = Step;
    return;
  }
}

void BodyBuilder::shapeLoop(Stmt &Loop,
                            SmallVectorImpl<Stmt *> &LoopContinues) {
  Block &Body = Loop.Body;
  // `if (c) { A; continue; } B; break;` is `if (!c) { B; break; } A;`.
  if (endsIn(Body, Stmt::Break)) {
    const auto If =
        llvm::find_if(llvm::reverse(Body), std::mem_fn(&Stmt::isCompound));
    if (!If.isEnd() && jumpsIf(*If, Stmt::Continue)) {
      Block Rest;
      Rest.splice(Rest.end(), Body, std::next(If->getIterator()), Body.end());
      Body.splice(Body.end(), If->Body);
      If->Body.swap(Rest);
      If->Value = B.negate(If->Value);
    }
  }
  if (endsIn(Body, Stmt::Continue)) {
    llvm::erase(LoopContinues, &Body.back());
    Body.pop_back();
  }
  if (Body.empty())
    return;
  if (isConditionalBreak(Body.front())) {
    Loop.Value = B.negate(Body.front().Value);
    Loop.Place = Body.front().Place;
    Body.pop_front();
  } else if (isConditionalBreak(Body.back()) && LoopContinues.empty()) {
    Loop.Kind = Stmt::DoWhile;
    Loop.Value = B.negate(Body.back().Value);
    Loop.Place = Body.back().Place;
    Body.pop_back();
  } else {
    return;
  }
  shapeFor(Loop, LoopContinues);
}
