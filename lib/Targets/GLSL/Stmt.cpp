//===- Stmt.cpp - Shapes GLSL statements ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Orders parallel copies, flattens an `else` after a jump, and turns endless
/// loops into `while`, `do` and `for`.
///
//===----------------------------------------------------------------------===//

#include "Stmt.h"
#include "llvm/ADT/DenseMap.h"

using namespace shaderopt;
using namespace shaderopt::glsl;

/// How many statements may stand between a loop's head and its first or last
/// assignment to the counter.
static constexpr unsigned MaxCounterDistance = 24;

static bool endsInJump(const Block &Statements) {
  return !Statements.empty() && Statements.back().isJump();
}

static bool endsIn(const Block &Statements, Stmt::KindType Kind) {
  return !Statements.empty() && Statements.back().Kind == Kind;
}

static bool isSingle(const Block &Statements) {
  return !Statements.empty() && &Statements.front() == &Statements.back();
}

Stmt &BodyBuilder::append(Stmt::KindType Kind, const Expr *Value) {
  auto *S = B.create<Stmt>(Kind, Value);
  current().push_back(*S);
  return *S;
}

Stmt &BodyBuilder::appendAssignment(const Expr *Target, const Expr *Value) {
  Stmt &S = append(Stmt::Assign, Value);
  S.Target = Target;
  return S;
}

/// Turns `v = vec3(v.x, a, v.z)` into `v.y = a`.
bool BodyBuilder::assignParts(const Expr *Target, const Expr *Value) {
  if (Target->Kind != Expr::Local || Value->Kind != Expr::Construct ||
      Value->Operands.size() == 1 || Value->Type.Columns > 1 ||
      !Value->mentions(Target->Var))
    return false;
  SmallVector<uint8_t, 4> Lanes;
  SmallVector<const Expr *, 4> Changed;
  unsigned Lane = 0;
  for (const Expr *Part : Value->Operands) {
    const unsigned First = std::exchange(Lane, Lane + Part->Type.Width);
    if (Part->equals(B.slice(Target, First, Part->Type.Width)))
      continue;
    Changed.push_back(Part);
    llvm::append_range(Lanes, llvm::seq(First, Lane));
  }
  if (!Changed.empty())
    appendAssignment(B.swizzle(Target, Lanes), B.vector(Changed));
  return true;
}

void BodyBuilder::assign(const Expr *Target, const Expr *Value) {
  Value = B.reinterpret(Value, Target->Type.Scalar);
  if (!Target->equals(Value) && !assignParts(Target, Value))
    appendAssignment(Target, Value);
}

void BodyBuilder::assignAtOnce(llvm::MutableArrayRef<Copy> Copies) {
  // A copy is ready once no other has yet to read its target.
  llvm::SmallDenseMap<const Variable *, unsigned, 8> Writer;
  for (auto [I, C] : llvm::enumerate(Copies))
    Writer[C.Target] = I;
  const auto ForEachOverwriter = [&](unsigned I, auto Visit) {
    Copies[I].Value->forEachVariable([&](const Variable &V) {
      const auto Found = Writer.find(&V);
      if (Found != Writer.end() && Found->second != I)
        Visit(Found->second);
    });
  };
  SmallVector<unsigned, 8> Readers(Copies.size()), Ready;
  for (unsigned I = 0; I != Copies.size(); ++I)
    ForEachOverwriter(I, [&](unsigned J) { ++Readers[J]; });
  for (unsigned I = 0; I != Copies.size(); ++I)
    if (!Readers[I])
      Ready.push_back(I);
  const auto Release = [&](unsigned J) {
    if (--Readers[J] == 0)
      Ready.push_back(J);
  };

  unsigned NextToHold = 0;
  for (unsigned Done = 0; Done != Copies.size(); ++Done) {
    // In a cycle, one value is put aside first.
    for (; Done == Ready.size(); ++NextToHold) {
      if (!Readers[NextToHold])
        continue;
      Copy &C = Copies[NextToHold];
      const Expr *Held = copy(C.Value);
      ForEachOverwriter(NextToHold, Release);
      C.Value = Held;
    }
    const unsigned I = Ready[Done];
    assign(B.local(Copies[I].Target), Copies[I].Value);
    ForEachOverwriter(I, Release);
  }
}

const Expr *BodyBuilder::copy(const Expr *Value) {
  Variable *V = B.variable(Value->Type);
  V->Precise = IsPrecise && isFloat(Value->Type.Scalar);
  return appendAssignment(B.local(V), Value).Target;
}

const Expr *BodyBuilder::hold(const Expr *Value) {
  return Value->isSimple() ? Value : copy(Value);
}

void BodyBuilder::evaluate(const Expr *Value) { append(Stmt::Evaluate, Value); }

void BodyBuilder::prepend(const Expr *Value) {
  Top.push_front(*B.create<Stmt>(Stmt::Evaluate, Value));
}

void BodyBuilder::jump(Stmt::KindType Kind, const Expr *Value) {
  if (endsInJump(current()))
    return;
  Stmt &S = append(Kind, Value);
  if (Kind == Stmt::Continue)
    Continues.push_back(&S);
}

void BodyBuilder::open(Stmt::KindType Kind, const Expr *Value) {
  Stmt &S = append(Kind, Value);
  Open.push_back(
      {&S, &S.Body, unsigned(Continues.size()), B.getNumVariables()});
}

void BodyBuilder::openElse() {
  Open.back().Statements = &Open.back().Owner->Else;
}

void BodyBuilder::openCase(ArrayRef<const Expr *> Labels, bool IsDefault) {
  Level &Switch = Open.back();
  if (!Switch.Owner->Body.empty())
    jump(Stmt::Break);
  auto *Case = B.create<Stmt>(Stmt::Case);
  Case->Labels = B.save(Labels);
  Case->IsDefault = IsDefault;
  Switch.Owner->Body.push_back(*Case);
  Switch.Statements = &Case->Body;
}

void BodyBuilder::close() {
  Stmt &S = *Open.back().Owner;
  if (S.Kind == Stmt::Switch)
    jump(Stmt::Break);
  const unsigned FirstContinue = Open.pop_back_val().FirstContinue;
  if (S.Kind == Stmt::If)
    return shapeIf(S);
  if (S.Kind == Stmt::Switch)
    return shapeSwitch(S, Continues.size() > FirstContinue);
  SmallVector<Stmt *, 4> LoopContinues(
      llvm::drop_begin(Continues, FirstContinue));
  Continues.truncate(FirstContinue);
  shapeLoop(S, LoopContinues);
}

Block &BodyBuilder::finish() {
  if (endsIn(Top, Stmt::Exit) && Top.back().Value->Text == "return")
    Top.pop_back();
  return Top;
}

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
void BodyBuilder::hoistCommonStart(Stmt &If) {
  const auto IsConstantAssignment = [](const Stmt &S) {
    return S.getAssigned() && S.Value->isConstant();
  };
  unsigned Budget = MaxCounterDistance * MaxCounterDistance;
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
        current().insert(If.getIterator(), S);
        break;
      }
      if (Other.Kind != Stmt::Assign ||
          Other.Target->mentions(S.getAssigned()) ||
          Other.Value->mentions(S.getAssigned()))
        break;
    }
  }
}

void BodyBuilder::shapeIf(Stmt &If) {
  Block &Outer = current();
  hoistCommonStart(If);
  if (If.Body.empty() && If.Else.empty()) {
    if (If.Value->Kind == Expr::Call)
      If.Kind = Stmt::Evaluate;
    else
      Outer.pop_back();
    return;
  }
  if (prefersElseFirst(If)) {
    If.Body.swap(If.Else);
    If.Value = B.negate(If.Value);
  }
  if (endsInJump(If.Body)) {
    Outer.splice(Outer.end(), If.Else);
  } else if (If.Else.empty() && isSingle(If.Body) &&
             If.Body.front().Guard == &If) {
    Outer.pop_back();
    Outer.splice(Outer.end(), If.Body);
  }
}

void BodyBuilder::shapeSwitch(Stmt &Switch, bool HasContinue) {
  // Without a default, other values skip the switch too.
  for (Stmt &Case : Switch.Body) {
    if (Case.IsDefault && isSingle(Case.Body) &&
        endsIn(Case.Body, Stmt::Break)) {
      Switch.Body.remove(Case);
      break;
    }
  }
  if (Switch.Body.empty())
    return current().pop_back();
  // A lone default is only there to be left early.
  Stmt &First = Switch.Body.front();
  if (!isSingle(Switch.Body) || !First.IsDefault || HasContinue)
    return;
  Switch.Kind = Stmt::DoWhile;
  Switch.Value = B.literal(ScalarType::Bool, false);
  Switch.Body.clear();
  Switch.Body.swap(First.Body);
  if (endsIn(Switch.Body, Stmt::Break))
    Switch.Body.pop_back();
}

static bool isConditionalBreak(const Stmt &S) {
  return S.Kind == Stmt::If && S.Else.empty() && isSingle(S.Body) &&
         endsIn(S.Body, Stmt::Break);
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

static bool mayWriteMemory(const Expr *X) {
  return (X->Kind == Expr::Call && X->Text.contains_insensitive("atomic")) ||
         llvm::any_of(X->Operands, mayWriteMemory);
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
    if (&S != &Loop &&
        (++Distance > MaxCounterDistance || !S.getAssigned() ||
         Bound->mentions(S.getAssigned()) ||
         (Bound->Kind != Expr::Local && mayWriteMemory(S.Value))))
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
  if (endsIn(Body, Stmt::Continue)) {
    llvm::erase(LoopContinues, &Body.back());
    Body.pop_back();
  }
  if (Body.empty())
    return;
  if (isConditionalBreak(Body.front())) {
    Loop.Value = B.negate(Body.front().Value);
    Body.pop_front();
  } else if (isConditionalBreak(Body.back()) && LoopContinues.empty()) {
    Loop.Kind = Stmt::DoWhile;
    Loop.Value = B.negate(Body.back().Value);
    Body.pop_back();
  } else {
    return;
  }
  shapeFor(Loop, LoopContinues);
}
