//===- CrossProducts.cpp - Recovers cross products ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Collects the differences of two products in a block, and looks for three of
/// them that share their factors as the components of a cross product do.
///
//===----------------------------------------------------------------------===//

#include "Formulas.h"
#include "Functions.h"
#include "shaderopt/IR/Precision.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include <algorithm>
#include <map>

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::formulas;

namespace {

using Vec3 = std::array<Lane, 3>;

/// `Root = Plus - Minus`, where no factor has a sign.
struct Difference {
  Lane Root;
  Term Plus, Minus;
  bool IsTaken = false;
};

/// `Result = cross(X, Y)`.
struct Cross {
  Vec3 Result, X, Y;
};

class CrossFinder {
public:
  explicit CrossFinder(BasicBlock &Block);

  SmallVector<Cross> find();

private:
  ArrayRef<unsigned> lookUp(Lane InPlus, Lane InMinus) const;
  std::optional<Cross> complete(Difference &First, Cross Found);

  SmallVector<Difference, 8> Differences;
  /// The differences that have one factor in `Plus` and the other in `Minus`.
  std::map<std::pair<Lane, Lane>, SmallVector<unsigned, 2>> ByFactors;
};

} // namespace

CrossFinder::CrossFinder(BasicBlock &Block) {
  for (Instruction &I : Block) {
    if (!Matcher::isCandidate(I) || I.use_empty())
      continue;
    for (const unsigned Index : seq(getWidth(I.getType()))) {
      const std::optional<std::array<Term, 2>> Sum =
          Matcher(I).split({&I, Index});
      if (!Sum)
        break;
      auto [Plus, Minus] = *Sum;
      if (!Plus.Y || !Minus.Y || Plus.X.Negated == Minus.X.Negated)
        break;
      if (Plus.X.Negated)
        std::swap(Plus, Minus);
      Differences.push_back({{&I, Index}, Plus, {-Minus.X, Minus.Y}});
    }
  }
  if (Differences.size() < std::tuple_size_v<Vec3>)
    return;
  // This bounds the search where many differences share their factors.
  constexpr size_t MaxAlike = 8;
  for (const auto [Number, D] : enumerate(Differences))
    for (const Lane InPlus : {D.Plus.X, D.Plus.Y})
      for (const Lane InMinus : {D.Minus.X, D.Minus.Y})
        if (auto &Alike = ByFactors[{InPlus, InMinus}];
            Alike.size() != MaxAlike)
          Alike.push_back(Number);
}

ArrayRef<unsigned> CrossFinder::lookUp(Lane InPlus, Lane InMinus) const {
  const auto Found = ByFactors.find({InPlus, InMinus});
  return Found == ByFactors.end() ? ArrayRef<unsigned>() : Found->second;
}

static Lane getOtherFactor(Term Product, Lane Factor) {
  return Product.X == Factor ? Product.Y : Product.X;
}

/// Whether the operation can stand before the first of its components.
static bool isReplaceable(const Cross &C) {
  const Instruction &First = Replacements::getFirst(C.Result);
  const auto IsReady = [&](Lane L) {
    const auto *I = dyn_cast<Instruction>(L.V);
    return !I || I->getParent() != First.getParent() || I->comesBefore(&First);
  };
  return Replacements::areWhole(C.Result) && all_of(C.X, IsReady) &&
         all_of(C.Y, IsReady) && all_of(C.Result, [&](Lane L) {
           return isRelaxed(L.V) == isRelaxed(&First);
         });
}

/// Given \p First as `x1 * y2 - x2 * y1`, finds `x2 * y0 - x0 * y2` and
/// `x0 * y1 - x1 * y0`.
std::optional<Cross> CrossFinder::complete(Difference &First, Cross Found) {
  auto &[Result, X, Y] = Found;
  for (const unsigned SecondNumber : lookUp(X[2], Y[2])) {
    Difference &Second = Differences[SecondNumber];
    Y[0] = getOtherFactor(Second.Plus, X[2]);
    X[0] = getOtherFactor(Second.Minus, Y[2]);
    for (const unsigned ThirdNumber : lookUp(X[0], X[1])) {
      Difference &Third = Differences[ThirdNumber];
      Result = {First.Root, Second.Root, Third.Root};
      if (Second.IsTaken || Third.IsTaken ||
          getOtherFactor(Third.Plus, X[0]) != Y[1] ||
          getOtherFactor(Third.Minus, X[1]) != Y[0] || !isReplaceable(Found))
        continue;
      First.IsTaken = Second.IsTaken = Third.IsTaken = true;
      return Found;
    }
  }
  return std::nullopt;
}

/// The components may be rotated, or reversed while the operands are swapped.
/// Picks the order that needs the fewest swizzles.
static Cross orient(const Cross &Given) {
  const auto CountInPlace = [](const Vec3 &Vector) {
    return count_if(enumerate(Vector), [](const auto &L) {
      return L.value().V->getType()->isVectorTy() &&
             L.value().Index == L.index();
    });
  };
  const auto Rate = [&](const Cross &C) {
    return std::pair(
        CountInPlace(C.X) + CountInPlace(C.Y) + CountInPlace(C.Result),
        is_sorted(C.Result, [](Lane L, Lane R) {
          return L.V != R.V &&
                 cast<Instruction>(L.V)->comesBefore(cast<Instruction>(R.V));
        }));
  };
  Cross Best = Given;
  std::array<unsigned, 3> Order = {0, 1, 2};
  while (std::next_permutation(Order.begin(), Order.end())) {
    const auto Pick = [&](const Vec3 &From) {
      return Vec3{From[Order[0]], From[Order[1]], From[Order[2]]};
    };
    Cross Other = {Pick(Given.Result), Pick(Given.X), Pick(Given.Y)};
    if ((Order[0] + 1) % Order.size() != Order[1])
      std::swap(Other.X, Other.Y);
    if (Rate(Other) > Rate(Best))
      Best = Other;
  }
  return Best;
}

SmallVector<Cross> CrossFinder::find() {
  SmallVector<Cross> All;
  for (Difference &D : Differences)
    for (const auto &[X1, Y2] : D.Plus.orders())
      for (const auto &[X2, Y1] : D.Minus.orders())
        if (!D.IsTaken)
          if (const std::optional<Cross> Found =
                  complete(D, {{}, {Lane(), X1, X2}, {Lane(), Y1, Y2}}))
            All.push_back(orient(*Found));
  return All;
}

bool formulas::recoverCrossProducts(BasicBlock &Block, ShaderBuilder &B,
                                    InvariantValues &Invariant) {
  SmallVector<Cross> All = CrossFinder(Block).find();
  erase_if(All, [&](const Cross &C) {
    return any_of(C.Result, [&](Lane L) { return Invariant.contains(L); });
  });
  // Find all insertion points first: each insertion makes LLVM renumber the
  // block's instructions at the next comparison.
  const auto Places = map_to_vector(
      All, [](const Cross &C) { return &Replacements::getFirst(C.Result); });
  Replacements Replaced;
  for (const auto [C, Place] : zip_equal(All, Places)) {
    const Emitter E(B, *Place);
    Value *X = E.create(C.X);
    Value *Y = E.create(C.Y);
    Replaced.add(B, C.Result, {0, 1, 2}, E.mark(B.createCross(X, Y)));
  }
  return Replaced.apply();
}
