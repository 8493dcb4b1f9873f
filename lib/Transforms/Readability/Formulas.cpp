//===- Formulas.cpp - Arithmetic, one component at a time -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Traces components to where they are computed, splits sums into their terms,
/// and builds such terms again.
///
//===----------------------------------------------------------------------===//

#include "Formulas.h"
#include "shaderopt/IR/Interface.h"
#include "shaderopt/IR/Precision.h"
#include "shaderopt/IR/VectorLane.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::formulas;

static constexpr unsigned MaxTerms = 4;

/// Steps back from \p L, if its instruction only moves or negates it.
static bool stepBack(Lane &L) {
  auto *I = dyn_cast<Instruction>(L.V);
  switch (I ? I->getOpcode() : 0) {
  case Instruction::FNeg:
    L = {I->getOperand(0), L.Index, !L.Negated};
    return true;
  case Instruction::ExtractElement: {
    const auto *Place = dyn_cast<ConstantInt>(I->getOperand(1));
    if (!Place || Place->uge(getWidth(I->getOperand(0)->getType())))
      return false;
    L = {I->getOperand(0), unsigned(Place->getZExtValue()), L.Negated};
    return true;
  }
  case Instruction::InsertElement:
    if (const auto *Place = dyn_cast<ConstantInt>(I->getOperand(2));
        Place && Place->equalsInt(L.Index)) {
      L = {I->getOperand(1), 0, L.Negated};
      return true;
    }
    [[fallthrough]];
  case Instruction::ShuffleVector: {
    VectorLane Source = {I, L.Index};
    traceLane(Source);
    std::tie(L.V, L.Index) = Source;
    return L.V != I;
  }
  default:
    return false;
  }
}

Lane Lane::trace(Value *V, unsigned Index) {
  constexpr unsigned MaxSteps = 12;
  Lane L = {V, Index};
  for (unsigned Step = 0; Step != MaxSteps && stepBack(L);)
    ++Step;
  auto *Known = dyn_cast<Constant>(L.V);
  if (Known && Known->getType()->isVectorTy())
    Known = Known->getAggregateElement(L.Index);
  auto *Number = dyn_cast_or_null<ConstantFP>(Known);
  if (!Number)
    return L;
  if (!Number->isNegative())
    return {Number, 0, L.Negated};
  return {ConstantFP::get(Number->getType(), -Number->getValue()), 0,
          !L.Negated};
}

Lane Lane::getOperand(unsigned Number) const {
  return trace(cast<User>(V)->getOperand(Number), Index);
}

Lanes Lane::getOperandLanes(unsigned Number) const {
  Value *Operand = cast<User>(V)->getOperand(Number);
  Lanes All;
  for (const unsigned Component : seq(getWidth(Operand->getType())))
    All.push_back(trace(Operand, Component));
  return All;
}

std::optional<float> Lane::getConstant() const {
  const auto *Number = dyn_cast_or_null<ConstantFP>(V);
  if (!Number)
    return std::nullopt;
  const float Size = Number->getValue().convertToFloat();
  return Negated ? -Size : Size;
}

Matcher::Matcher(const Instruction &Root) : Relaxed(isRelaxed(&Root)) {}

bool Matcher::isCandidate(const Instruction &I) {
  return isa<BinaryOperator, CallInst>(I) &&
         I.getType()->getScalarType()->isFloatTy() && I.hasAllowContract();
}

bool Matcher::mayEnter(Lane L) const {
  const auto *I = dyn_cast_or_null<Instruction>(L.V);
  return I && isCandidate(*I) && isRelaxed(I) == Relaxed;
}

bool Matcher::is(Lane L, Instruction::BinaryOps Opcode) const {
  const auto *I = dyn_cast_or_null<BinaryOperator>(L.V);
  return I && I->getOpcode() == Opcode && mayEnter(L);
}

bool Matcher::is(Lane L, OpCode Code) const {
  return L && getOpCode(L.V) == Code && mayEnter(L);
}

bool Matcher::isIntrinsic(Lane L, Intrinsic::ID ID) const {
  const auto *Call = dyn_cast_or_null<IntrinsicInst>(L.V);
  return Call && Call->getIntrinsicID() == ID && mayEnter(L);
}

Term formulas::getProduct(Lane L) {
  return {L.getOperand(0).negatedIf(L.Negated), L.getOperand(1)};
}

Term Matcher::getTerm(Lane L) const {
  return is(L, Instruction::FMul) && L.V->hasOneUse() ? getProduct(L) : L;
}

std::optional<std::array<Term, 2>> Matcher::split(Lane L) const {
  const auto GetAddend = [&](unsigned Number, bool Subtracts) {
    return getTerm(L.getOperand(Number).negatedIf(L.Negated != Subtracts));
  };
  if (isIntrinsic(L, Intrinsic::fmuladd))
    return {{GetAddend(2, false), getProduct(L)}};
  const bool Subtracts = is(L, Instruction::FSub);
  if (Subtracts || is(L, Instruction::FAdd))
    return {{GetAddend(0, false), GetAddend(1, Subtracts)}};
  return std::nullopt;
}

Terms Matcher::flatten(Lane L, SmallVectorImpl<Value *> *Inner) const {
  Terms All;
  if (is(L, OpCode::Dot)) {
    for (const auto [X, Y] :
         zip_equal(L.getOperandLanes(0), L.getOperandLanes(1)))
      All.emplace_back(X.negatedIf(L.Negated), Y);
    return All;
  }
  const std::optional<std::array<Term, 2>> Outer = split(L);
  if (!Outer)
    return {};
  append_range(All, *Outer);
  for (size_t Next = 0; Next != All.size();) {
    const Term T = All[Next];
    const std::optional<std::array<Term, 2>> Parts =
        T.Y || !T.X.V->hasOneUse() ? std::nullopt : split(T.X);
    if (!Parts) {
      ++Next;
      continue;
    }
    if (All.size() == MaxTerms)
      return {};
    if (Inner)
      Inner->push_back(T.X.V);
    All[Next] = Parts->back();
    All.insert(All.begin() + Next, Parts->front());
  }
  return All;
}

bool InvariantValues::contains(Lane L) {
  if (!Sources)
    Sources =
        findOutputSources(M, IF, [](const Varying &V) { return V.Invariant; });
  return Sources->contains(L.V);
}

Emitter::Emitter(ShaderBuilder &B, Instruction &Root)
    : B(B), Root(Root), Earlier(Root.getPrevNode()) {
  B.SetInsertPoint(&Root);
}

Value *Emitter::mark(Value *V) const {
  if (V != Earlier && V == Root.getPrevNode() && isRelaxed(&Root))
    setRelaxed(*Root.getPrevNode());
  return V;
}

Value *Emitter::create(Term T) const {
  Value *X = B.createComponent(T.X.V, T.X.Index);
  if (T.X.Negated)
    X = B.CreateFNeg(X);
  return T.Y ? mark(B.CreateFMul(X, B.createComponent(T.Y.V, T.Y.Index))) : X;
}

Value *Emitter::create(ArrayRef<Term> Components) const {
  const bool Negates = all_of(Components, [](Term T) { return T.X.Negated; });
  SmallVector<Value *, 4> Values;
  for (const Term T : Components)
    Values.push_back(create(Term(T.X.negatedIf(Negates), T.Y)));
  Value *Vector = B.createVector(Values);
  return Negates ? B.CreateFNeg(Vector) : Vector;
}

Value *Emitter::create(ArrayRef<Lane> Components) const {
  return create(Terms(Components.begin(), Components.end()));
}

bool Replacements::areWhole(ArrayRef<Lane> Roots) {
  return all_of(Roots, [&](Lane Root) {
    return all_of(seq(getWidth(Root.V->getType())), [&](unsigned Index) {
      return count(Roots, Lane{Root.V, Index}) == 1;
    });
  });
}

Instruction &Replacements::getFirst(ArrayRef<Lane> Roots) {
  return *cast<Instruction>(min_element(Roots, [](Lane L, Lane R) {
                              return L.V != R.V &&
                                     cast<Instruction>(L.V)->comesBefore(
                                         cast<Instruction>(R.V));
                            })->V);
}

void Replacements::add(ShaderBuilder &B, ArrayRef<Lane> Roots,
                       ArrayRef<unsigned> Components, Value *Vector) {
  for (const Lane First : Roots) {
    if (First.Index != 0)
      continue;
    SmallVector<Value *, 4> Values(getWidth(First.V->getType()));
    for (const auto [Root, Component] : zip_equal(Roots, Components))
      if (Root.V == First.V)
        Values[Root.Index] = B.createComponent(Vector, Component);
    Pending.emplace_back(First.V, B.createVector(Values));
  }
}

bool Replacements::apply() {
  for (const auto &[Old, New] : Pending)
    Old->replaceAllUsesWith(New);
  return !std::exchange(Pending, {}).empty();
}
