//===- Stmt.cpp - Builds GLSL statements ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Adds statements, orders parallel copies, and opens and closes constructs.
///
//===----------------------------------------------------------------------===//

#include "Stmt.h"
#include "llvm/ADT/DenseMap.h"

using namespace shaderopt;
using namespace shaderopt::glsl;

Stmt &BodyBuilder::append(Stmt::KindType Kind, const Expr *Value) {
  auto *S = B.create<Stmt>(Kind, Value);
  S->Place = Place;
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

const Expr *BodyBuilder::copy(const Expr *Value, StringRef Name) {
  Variable *V = B.variable(Value->Type, Name);
  V->Precise = IsPrecise && isFloat(Value->Type.Scalar);
  V->Relaxed = Value->Precision == Precision::Medium;
  return appendAssignment(B.local(V), Value).Target;
}

const Expr *BodyBuilder::widen(const Expr *Value) {
  return copy(B.withPrecision(Value, /*Relaxed=*/false));
}

const Expr *BodyBuilder::hold(const Expr *Value) {
  return Value->isSimple() ? Value : copy(Value);
}

const Expr *BodyBuilder::takeBack(const Expr *Local) {
  if (current().empty() || current().back().getAssigned() != Local->Var)
    return Local;
  const Expr *Value = current().back().Value;
  current().pop_back();
  return Value;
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
  else if (Kind == Stmt::Break)
    ++Open[Open.back().Breakable].NumBreaks;
}

void BodyBuilder::open(Stmt::KindType Kind, const Expr *Value, StringRef Hint) {
  Stmt &S = append(Kind, Value);
  S.Hint = Hint;
  const unsigned Breakable =
      Kind == Stmt::If && !Open.empty() ? Open.back().Breakable : Open.size();
  Open.push_back({&S, &S.Body, unsigned(Continues.size()), B.getNumVariables(),
                  Breakable});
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

/// Makes each `continue` in \p Switch leave only that, and continues after it.
void BodyBuilder::continueAfter(Stmt &Switch, unsigned FirstContinue) {
  const Expr *Flag = B.local(B.variable(ScalarType::Bool, "continues"));
  const auto SetBefore = [&](Stmt &S, bool Value) {
    auto *Set = B.create<Stmt>(Stmt::Assign, B.literal(Flag->Type, Value));
    Set->Target = Flag;
    current().insert(S.getIterator(), *Set);
  };
  SetBefore(Switch, false);
  for (Stmt *Continue : llvm::drop_begin(Continues, FirstContinue)) {
    SetBefore(*Continue, true);
    Continue->Kind = Stmt::Break;
  }
  Continues.truncate(FirstContinue);
  open(Stmt::If, Flag);
  jump(Stmt::Continue);
  close();
}

void BodyBuilder::close() {
  Stmt &S = *Open.back().Owner;
  if (S.Kind == Stmt::Switch)
    jump(Stmt::Break);
  const Level Closed = Open.pop_back_val();
  const unsigned FirstContinue = Closed.FirstContinue;
  if (S.Kind == Stmt::If)
    return shapeIf(S, current());
  if (S.Kind == Stmt::Switch) {
    const bool HasContinue = Continues.size() > FirstContinue;
    shapeSwitch(S, Closed.NumBreaks, HasContinue);
    if (SplitsContinues && HasContinue && &current().back() == &S &&
        Open[Open.back().Breakable].Owner->Kind == Stmt::Switch)
      continueAfter(S, FirstContinue);
    return;
  }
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
