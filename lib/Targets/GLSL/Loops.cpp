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

/// Whether the `if` that \p Loop is in has made its test already, with \p Start
/// as the counter. Compilers rotate a `for` into that form.
bool BodyBuilder::isGuarded(Stmt &Loop, const Expr &Start) {
  if (Open.empty() || Open.back().Owner->Kind != Stmt::If ||
      !Start.Type.isInteger())
    return false;
  Stmt &If = *Open.back().Owner;
  const Expr *Guard = &current() == &If.Body ? If.Value : B.negate(If.Value);
  const Expr &Test = *Loop.Value;
  const Expr *Bound = Test[1];
  // Only an assignment to a variable can come between the two tests.
  const auto IsSteady = [](const Expr *X) {
    return (X->Kind == Expr::Convert ? (*X)[0] : X)->isSimple();
  };
  if (Guard->Kind != Expr::Binary || !isComparison(Guard->Op) ||
      !IsSteady(Bound) || Start.Kind != Expr::Literal ||
      !(*Guard)[0]->Type.isInteger() ||
      !B.reinterpret((*Guard)[0], Bound->Type.Scalar)->equals(Bound) ||
      !(*Guard)[1]->isLiteral(Start.Bits) ||
      getBitWidth((*Guard)[0]->Type.Scalar) != getBitWidth(Start.Type.Scalar))
    return false;
  unsigned Distance = 0;
  for (const Stmt &S : current())
    if (&S != &Loop && (++Distance > MaxCounterDistance || !S.getAssigned() ||
                        Bound->mentions(S.getAssigned()) ||
                        (Bound->Kind != Expr::Local && S.Value->HasEffect)))
      return false;

  const bool IsAbove =
      Guard->Op == Operator::Greater && (*Guard)[0]->Type == Bound->Type;
  const bool Differs = Guard->Op == Operator::NotEqual;
  const bool IsSame =
      Test.Op == Operator::NotEqual
          ? Differs
          : Test.Op == Operator::Less &&
                (IsAbove ||
                 (Differs && !isSigned(Start.Type.Scalar) && !Start.Bits));
  // Without the `if`, the counter is set on both paths.
  if (IsSame && Test[0]->Var->Serial >= Open.back().FirstVariable)
    Loop.Guard = &If;
  return IsSame ||
         (Test.Op == Operator::NotEqual && Guard->Op == Operator::Greater);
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
    // A test before each trip does the same if the first is known to pass.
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
