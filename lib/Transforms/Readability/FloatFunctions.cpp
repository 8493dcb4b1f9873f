//===- FloatFunctions.cpp - Recovers functions on floats ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Matches each component of an instruction with the formulas of GLSL's
/// functions, and replaces the instruction if all of them match.
///
//===----------------------------------------------------------------------===//

#include "Formulas.h"
#include "Functions.h"
#include "shaderopt/IR/Precision.h"
#include "shaderopt/IR/ValueFacts.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include <cmath>
#include <map>

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::formulas;

namespace {

/// A match of a lane as one component of an operation's result, which may be
/// negated and may have an addend.
struct Call {
  OpCode Code;
  SmallVector<Terms, 3> Operands;
  unsigned Component = 0;
  bool Negated = false;
  /// The `rsqrt` or the dot product, if all the components share one.
  Value *Shared = nullptr;
  Term Addend = {};
};

using MaybeCall = std::optional<Call>;

class FunctionMatcher : Matcher {
public:
  FunctionMatcher(const Instruction &Root, ValueFacts &Facts)
      : Matcher(Root), Facts(Facts) {}

  MaybeCall match(Lane L);

private:
  Lane matchOneMinus(Lane L) const;
  Lanes matchSquares(Lane L) const;
  Lanes matchInverseLength(Lane L) const;
  bool isNeverNegative(Lane L);
  MaybeCall matchLength(const Lanes &Vector) const;
  MaybeCall matchPow(Lane Exp2);
  MaybeCall matchClamp(Lane Clamp);
  std::optional<std::pair<float, float>> matchEdges(Lane &X) const;
  MaybeCall matchSmoothStep(Lane First, Lane Second) const;
  MaybeCall matchProduct(Term Product) const;
  MaybeCall matchReflect(Lane Incident, Lane Normal, Lane Scale) const;
  MaybeCall matchMix(Term First, Lane Weight, Lane Factor) const;
  MaybeCall matchMod(Lane X, Lane Divisor, Lane Floor) const;
  MaybeCall matchSum(Term First, Term Product) const;

  ValueFacts &Facts;
};

} // namespace

static Terms toTerms(ArrayRef<Lane> All) { return {All.begin(), All.end()}; }

static Lane getNumber(Lane Like, float Number) {
  return Lane::trace(
      ConstantFP::get(Like.V->getType()->getScalarType(), Number), 0);
}

static bool isSaturate(Lane L) {
  return !L.Negated && isa<NClampOp, FClampOp>(L.V) &&
         L.getOperand(1).getConstant() == 0 &&
         L.getOperand(2).getConstant() == 1;
}

/// Puts the products of a dot product in the order of the vector that their
/// first factors are from. Compilers often swizzle it.
static void sortByComponent(Terms &Products) {
  if (all_of(Products, [&](Term T) { return T.X.V == Products[0].X.V; }))
    sort(Products, [](Term L, Term R) {
      return std::pair(L.X.Index, L.Y.Index) < std::pair(R.X.Index, R.Y.Index);
    });
}

/// `1 - x` gives `x`.
Lane FunctionMatcher::matchOneMinus(Lane L) const {
  if (!is(L, Instruction::FSub) && !is(L, Instruction::FAdd))
    return {};
  const Lane First = L.getOperand(0).negatedIf(L.Negated);
  const Lane Second =
      L.getOperand(1).negatedIf(L.Negated != is(L, Instruction::FSub));
  if (First.getConstant() == 1)
    return -Second;
  return Second.getConstant() == 1 ? -First : Lane();
}

/// `dot(x, x)`, however it is written, gives `x`.
Lanes FunctionMatcher::matchSquares(Lane L) const {
  if (!L.Negated && isIntrinsic(L, Intrinsic::fabs))
    L = L.getOperand(0);
  Terms Products = flatten(L);
  sortByComponent(Products);
  Lanes Vector;
  for (const Term T : Products) {
    if (T.X != T.Y)
      return {};
    Vector.push_back(T.X);
  }
  return Vector;
}

/// `1 / length(x)`, of either sign, gives `x`.
Lanes FunctionMatcher::matchInverseLength(Lane L) const {
  if (is(L, OpCode::RSqrt))
    return matchSquares(L.getOperand(0));
  if (!is(L, Instruction::FDiv) || L.getOperand(0).getConstant() != 1)
    return {};
  const Lane Length = L.getOperand(1);
  return !Length.Negated && is(Length, OpCode::Length)
             ? Length.getOperandLanes(0)
             : Lanes();
}

MaybeCall FunctionMatcher::matchLength(const Lanes &Vector) const {
  if (Vector.empty())
    return std::nullopt;
  Terms From, To;
  for (const Lane L : Vector) {
    if (!is(L, Instruction::FSub) || !L.V->hasOneUser())
      return Call{OpCode::Length, {toTerms(Vector)}};
    From.push_back(L.getOperand(0));
    To.push_back(L.getOperand(1));
  }
  return Call{OpCode::Distance, {From, To}};
}

/// `X / length(Vector)`, where \p Scale is that length or its inverse.
static MaybeCall matchNormalize(Lane X, Lane Scale, const Lanes &Vector) {
  for (const auto [Index, L] : enumerate(Vector))
    if (L.withoutSign() == X.withoutSign())
      return Call{OpCode::Normalize,
                  {toTerms(Vector)},
                  unsigned(Index),
                  (L.Negated != X.Negated) != Scale.Negated,
                  Scale.V};
  return std::nullopt;
}

bool FunctionMatcher::isNeverNegative(Lane L) {
  if (const Lane Subtracted = matchOneMinus(L))
    return isSaturate(Subtracted);
  if (L.Negated)
    return false;
  return isSaturate(L) || isIntrinsic(L, Intrinsic::fabs) ||
         Facts.getFloatRange(L.V).Low >= 0;
}

/// `exp2(y * log2(x))`, from which `pow` inherits its precision.
MaybeCall FunctionMatcher::matchPow(Lane Exp2) {
  const Lane Power = Exp2.getOperand(0);
  if (!is(Power, Instruction::FMul))
    return std::nullopt;
  for (auto [Log, Exponent] : getProduct(Power).orders()) {
    if (!isIntrinsic(Log, Intrinsic::log2))
      continue;
    Exponent = Exponent.negatedIf(Log.Negated);
    const Lane Base = Log.getOperand(0);
    // Drivers multiply out a whole power, which has no NaN for a negative base.
    const std::optional<float> Known = Exponent.getConstant();
    if (!Known || *Known != std::trunc(*Known) ||
        (*Known != 0 && isNeverNegative(Base)))
      return Call{OpCode::Pow, {{Base}, {Exponent}}};
  }
  return std::nullopt;
}

/// Matches a clamp that guards against NaN although its operand cannot be one,
/// and gives a plain clamp.
MaybeCall FunctionMatcher::matchClamp(Lane Clamp) {
  const Lane X = Clamp.getOperand(0), Low = Clamp.getOperand(1),
             High = Clamp.getOperand(2);
  const std::optional<float> From = Low.getConstant(), To = High.getConstant();
  if (!From || !To || !(*From <= *To) || Facts.getFloatRange(X.V).MayBeNaN)
    return std::nullopt;
  return Call{OpCode::FClamp, {{X}, {Low}, {High}}};
}

/// Finds the constant edges in `(x - low) * (1 / (high - low))`, and replaces
/// \p X with that `x`.
std::optional<std::pair<float, float>>
FunctionMatcher::matchEdges(Lane &X) const {
  // Prefer an edge with few decimals, as in the source, if it gives the same
  // factor.
  constexpr double Decimals = 1e4, Tolerance = 0x1p-22;
  if (!is(X, Instruction::FMul))
    return std::nullopt;
  for (auto [Shifted, Factor] : getProduct(X).orders()) {
    const float Scale = Factor.getConstant().value_or(0);
    if (!(Scale > 0))
      continue;
    float Low = 0;
    if (const std::optional<std::array<Term, 2>> Sum = split(Shifted);
        Sum && !Sum->front().Y && !Sum->back().Y)
      if (const std::optional<float> Addend = Sum->back().X.getConstant()) {
        Low = -*Addend;
        Shifted = Sum->front().X;
      }
    const auto High =
        float(std::round((Low + 1.0 / Scale) * Decimals) / Decimals);
    if (std::abs(double(High - Low) * Scale - 1) <= Tolerance) {
      X = Shifted;
      return {{Low, High}};
    }
  }
  return std::nullopt;
}

/// `t * t * (3 - 2 * t)` of a saturated `t`, where \p First is two of the
/// factors.
MaybeCall FunctionMatcher::matchSmoothStep(Lane First, Lane Second) const {
  const Term Inner = getTerm(First.withoutSign());
  if (!Inner.Y || Inner.X.Negated)
    return std::nullopt;
  const Lane T = Inner.X == Inner.Y ? Inner.X : Second.withoutSign();
  if (!isSaturate(T) || (Inner.X != T && Inner.Y != T))
    return std::nullopt;
  const Lane Slope = Inner.X == Inner.Y ? Second.withoutSign()
                     : Inner.X == T     ? Inner.Y
                                        : Inner.X;
  const Terms Sum = flatten(Slope);
  float Constant = 0, Multiple = 0;
  for (const Term Part : Sum) {
    const Lane Other = Part.Y == T ? Part.X : Part.Y.negatedIf(Part.X.Negated);
    if (!Part.Y && Part.X.withoutSign() == T)
      Multiple += Part.X.Negated ? -1 : 1;
    else if (!Part.Y)
      Constant += Part.X.getConstant().value_or(NAN);
    else if (Part.Y == T || Part.X.withoutSign() == T)
      Multiple += Other.getConstant().value_or(NAN);
    else
      return std::nullopt;
  }
  if (Constant != 3 || Multiple != -2)
    return std::nullopt;

  // `smoothstep` clamps too, but leaves open what becomes of a NaN.
  Lane X = is(T, OpCode::FClamp) ? T.getOperand(0) : T;
  const auto [Low, High] = matchEdges(X).value_or(std::pair(0.0F, 1.0F));
  return Call{OpCode::SmoothStep,
              {{getNumber(T, Low)}, {getNumber(T, High)}, {X}},
              0,
              First.Negated != Second.Negated};
}

MaybeCall FunctionMatcher::matchProduct(Term Product) const {
  for (const auto &[First, Second] : Product.orders()) {
    if (MaybeCall Found =
            matchNormalize(First, Second, matchInverseLength(Second)))
      return Found;
    if (MaybeCall Found = matchSmoothStep(First, Second))
      return Found;
  }
  return std::nullopt;
}

/// `Incident + Normal * Scale`, where the scale is `-2 * dot(incident,
/// normal)`.
MaybeCall FunctionMatcher::matchReflect(Lane Incident, Lane Normal,
                                        Lane Scale) const {
  Lane Dot;
  if (is(Scale, Instruction::FAdd) &&
      Scale.getOperand(0) == Scale.getOperand(1))
    Dot = Scale.getOperand(0);
  else if (is(Scale, Instruction::FMul))
    for (const auto &[X, Y] : getProduct(Scale.withoutSign()).orders())
      if (Y.withoutSign().getConstant() == 2)
        Dot = X.negatedIf(Y.Negated);
  if (!is(Dot, OpCode::Dot))
    return std::nullopt;

  for (const unsigned Side : {0, 1}) {
    const Lanes Xs = Dot.getOperandLanes(Side),
                Ys = Dot.getOperandLanes(1 - Side);
    for (const auto [Index, X, Y] : enumerate(Xs, Ys)) {
      const bool Flips = X.Negated != Incident.Negated;
      const bool Subtracts =
          (Y.Negated != Normal.Negated) != (Scale.Negated != Dot.Negated);
      if (X.withoutSign() != Incident.withoutSign() ||
          Y.withoutSign() != Normal.withoutSign() || Flips == Subtracts)
        continue;
      Terms Incidents;
      for (const Lane L : Xs)
        Incidents.push_back(L.negatedIf(Flips));
      return Call{OpCode::Reflect,
                  {Incidents, toTerms(Ys)},
                  unsigned(Index),
                  false,
                  Dot.V};
    }
  }
  return std::nullopt;
}

/// `a + t * (b - a)` or `a * (1 - t) + t * b`, where \p Weight is `t`.
MaybeCall FunctionMatcher::matchMix(Term First, Lane Weight,
                                    Lane Factor) const {
  Factor = Factor.negatedIf(Weight.Negated);
  Weight = Weight.withoutSign();
  if (First.Y) {
    for (const auto &[A, Rest] : First.orders())
      if (matchOneMinus(Rest.withoutSign()) == Weight)
        return Call{OpCode::Mix,
                    {{A.negatedIf(Rest.Negated)}, {Factor}, {Weight}}};
    return std::nullopt;
  }
  const std::optional<std::array<Term, 2>> Difference =
      Factor.V->hasOneUse() ? split(Factor) : std::nullopt;
  for (const unsigned Side : {0, 1})
    if (Difference && !(*Difference)[Side].Y &&
        (*Difference)[Side].X == -First.X)
      return Call{OpCode::Mix, {{First}, {(*Difference)[1 - Side]}, {Weight}}};
  return std::nullopt;
}

/// `x - y * floor(x / y)`.
MaybeCall FunctionMatcher::matchMod(Lane X, Lane Divisor, Lane Floor) const {
  if (!isIntrinsic(Floor, Intrinsic::floor) || !Floor.V->hasOneUse())
    return std::nullopt;
  const Lane Quotient = Floor.getOperand(0),
             Y = Divisor.negatedIf(!Floor.Negated);
  if (Quotient.Negated || !is(Quotient, Instruction::FDiv) ||
      Quotient.getOperand(0) != X || Quotient.getOperand(1) != Y)
    return std::nullopt;
  return Call{OpCode::FMod, {{X}, {Y}}};
}

MaybeCall FunctionMatcher::matchSum(Term First, Term Product) const {
  if (!Product.Y)
    return std::nullopt;
  for (const auto &[X, Y] : Product.orders()) {
    MaybeCall Found = matchMix(First, X, Y);
    if (!Found && !First.Y)
      Found = matchReflect(First.X, X, Y);
    if (!Found && !First.Y)
      Found = matchMod(First.X, X, Y);
    if (Found)
      return Found;
  }
  return std::nullopt;
}

MaybeCall FunctionMatcher::match(Lane L) {
  if (is(L, Instruction::FMul))
    return matchProduct(getProduct(L));
  if (const std::optional<std::array<Term, 2>> Sum = split(L)) {
    const auto [First, Second] = *Sum;
    if (MaybeCall Found = matchSum(First, Second))
      return Found;
    if (MaybeCall Found = matchSum(Second, First))
      return Found;
    MaybeCall Found = isa<CallInst>(L.V) ? matchProduct(Second) : std::nullopt;
    if (Found)
      Found->Addend = L.getOperand(2);
    return Found;
  }
  if (is(L, Instruction::FDiv)) {
    const Lane Divisor = L.getOperand(1);
    if (is(Divisor, OpCode::Length))
      return matchNormalize(L.getOperand(0), Divisor,
                            Divisor.getOperandLanes(0));
    if (L.getOperand(0).getConstant() == 1 && !Divisor.Negated)
      return matchLength(matchInverseLength(Divisor));
  }
  if (isIntrinsic(L, Intrinsic::sqrt))
    return matchLength(matchSquares(L.getOperand(0)));
  if (isIntrinsic(L, Intrinsic::exp2))
    return matchPow(L);
  return is(L, OpCode::NClamp) ? matchClamp(L) : std::nullopt;
}

namespace {
class Rewriter {
public:
  explicit Rewriter(ShaderBuilder &B) : B(B) {}

  void replace(Instruction &Root, ArrayRef<Call> Calls);

private:
  Value *getResult(const Call &C, const Emitter &E);

  ShaderBuilder &B;
  /// The operations on whole vectors, by block and by first operand.
  std::map<std::tuple<BasicBlock *, Value *, Lanes>, Value *> Made;
};
} // namespace

Value *Rewriter::getResult(const Call &C, const Emitter &E) {
  Value **Known = nullptr;
  if (C.Shared) {
    Lanes Key;
    for (const Term T : C.Operands.front())
      Key.push_back(T.X);
    // The block of the shared value dominates all its users.
    const auto Early =
        Made.find({cast<Instruction>(C.Shared)->getParent(), C.Shared, Key});
    Known = Early == Made.end() ? &Made[{B.GetInsertBlock(), C.Shared, Key}]
                                : &Early->second;
    if (*Known)
      return *Known;
  }
  SmallVector<Value *, 3> Operands;
  for (const Terms &Operand : C.Operands)
    Operands.push_back(E.create(Operand));
  Type *T = Operands.front()->getType();
  const bool IsScalar = C.Code == OpCode::Length || C.Code == OpCode::Distance;
  Value *Result =
      E.mark(B.createOp(C.Code, IsScalar ? T->getScalarType() : T, Operands));
  return Known ? *Known = Result : Result;
}

/// The components are built as scalars, for shader-vectorize to join.
void Rewriter::replace(Instruction &Root, ArrayRef<Call> Calls) {
  const Emitter E(B, Root);
  SmallVector<Value *, 4> Components;
  for (const Call &C : Calls) {
    Value *V = B.createComponent(getResult(C, E), C.Component);
    if (C.Negated)
      V = B.CreateFNeg(V);
    Components.push_back(
        C.Addend.X ? E.mark(B.CreateFAdd(V, E.create(C.Addend))) : V);
  }
  Root.replaceAllUsesWith(B.createVector(Components));
}

bool formulas::recoverFloatFunctions(Function &F, ShaderBuilder &B,
                                     ValueFacts &Facts,
                                     InvariantValues &Invariant) {
  Rewriter Out(B);
  bool Changed = false;
  for (Instruction &I : instructions(F)) {
    if (!Matcher::isCandidate(I) || I.use_empty())
      continue;
    FunctionMatcher Functions(I, Facts);
    const unsigned Width = getWidth(I.getType());
    SmallVector<Call, 1> Calls;
    while (Calls.size() != Width) {
      MaybeCall Found = Functions.match({&I, unsigned(Calls.size())});
      if (!Found)
        break;
      Calls.push_back(std::move(*Found));
    }
    if (Calls.size() != Width || Invariant.contains({&I}))
      continue;
    Out.replace(I, Calls);
    Changed = true;
  }
  return Changed;
}
