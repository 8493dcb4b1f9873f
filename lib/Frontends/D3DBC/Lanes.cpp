//===- Lanes.cpp - Components of registers --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Puts vectors together from lanes, with as few instructions as it can.
///
//===----------------------------------------------------------------------===//

#include "Lanes.h"

using namespace shaderopt;
using namespace shaderopt::d3dbc;
using llvm::Constant;

static bool isVector(const Value *V) { return V->getType()->isVectorTy(); }

Vec4 d3dbc::spread(Value *V, uint8_t Mask) {
  Vec4 Lanes;
  if (!isVector(V)) {
    Lanes.fill({V});
    return Lanes;
  }
  const auto *Known = dyn_cast<Constant>(V);
  unsigned Next = 0;
  for (unsigned C = 0; C != NumComponents; ++C) {
    if (!(Mask & bit(C)))
      continue;
    Lanes[C] = Known ? Lane{Known->getAggregateElement(Next)} : Lane{V, Next};
    ++Next;
  }
  return Lanes;
}

Vec4 d3dbc::swizzle(const Vec4 &Lanes, uint8_t Swizzle) {
  Vec4 Result;
  for (unsigned C = 0; C != NumComponents; ++C)
    Result[C] = Lanes[swizzled(Swizzle, C)];
  return Result;
}

bool d3dbc::isUniform(const Vec4 &Lanes, uint8_t Mask) {
  const Lane First = Lanes[llvm::countr_zero(Mask)];
  for (unsigned C = 0; C != NumComponents; ++C)
    if (Mask & bit(C) && !(Lanes[C] == First))
      return false;
  return true;
}

void LaneBuilder::forgetSince(size_t Mark) {
  while (History.size() > Mark)
    Values.erase(History.pop_back_val());
}

Value *LaneBuilder::scalar(Lane L) {
  if (!isVector(L.V))
    return L.V;
  return remember(Recipe::Extract, L.V, L.Index,
                  [&] { return B.createComponent(L.V, L.Index); });
}

Value *LaneBuilder::splat(Value *Scalar, const Value *Like) {
  return gather(spread(Scalar), firstComponents(getWidth(Like->getType())));
}

Value *LaneBuilder::shuffle(Value *Vector, ArrayRef<int> Indices) {
  bool IsIdentity = Indices.size() == getWidth(Vector->getType());
  unsigned Code = 1;
  for (const auto &[Place, Index] : llvm::enumerate(Indices)) {
    IsIdentity &= Index == static_cast<int>(Place);
    Code = Code * NumComponents + Index;
  }
  if (IsIdentity)
    return Vector;
  return remember(Recipe::Shuffle, Vector, Code,
                  [&] { return B.CreateShuffleVector(Vector, Indices); });
}

Value *LaneBuilder::construct(ArrayRef<Lane> Lanes) {
  SmallVector<Value *, NumComponents> Scalars;
  for (const Lane L : Lanes)
    Scalars.push_back(scalar(L));
  if (isa<Constant>(Scalars.front()) || !llvm::all_equal(Scalars))
    return B.createVector(Scalars);
  return remember(Recipe::Splat, Scalars.front(), Scalars.size(),
                  [&] { return B.createVector(Scalars); });
}

/// Shuffles \p Main with one more vector, or with the constants, and inserts
/// the lanes that are left.
Value *LaneBuilder::blend(Value *Main, ArrayRef<Lane> Lanes) {
  const unsigned Width = getWidth(Main->getType());
  const Lane *Partner = llvm::find_if(Lanes, [&](Lane L) {
    return L.V != Main && L.V->getType() == Main->getType();
  });
  Value *Other = Partner == Lanes.end() ? nullptr : Partner->V;

  SmallVector<int, NumComponents> Indices;
  SmallVector<Constant *, NumComponents> Constants;
  SmallVector<unsigned, NumComponents> Left;
  for (const auto &[Place, L] : llvm::enumerate(Lanes)) {
    auto *Known = dyn_cast<Constant>(L.V);
    if (L.V == Main) {
      Indices.push_back(L.Index);
    } else if (L.V == Other) {
      Indices.push_back(Width + L.Index);
    } else if (Known && !Other && Lanes.size() != Width) {
      // Main supplies at least two lanes, so at most two are constants, and
      // they fit in a vector of its width.
      Indices.push_back(Width + Constants.size());
      Constants.push_back(Known);
    } else {
      Indices.push_back(Place < Width ? Place : 0);
      Left.push_back(Place);
    }
  }
  if (!Constants.empty()) {
    Constants.resize(Width, Constants.front());
    Other = llvm::ConstantVector::get(Constants);
  }

  Value *Result = Other ? B.CreateShuffleVector(Main, Other, Indices)
                        : shuffle(Main, Indices);
  for (const unsigned Place : Left) {
    Value *Scalar = scalar(Lanes[Place]);
    Result = B.CreateInsertElement(Result, Scalar, B.getIndex(Place));
  }
  return Result;
}

Value *LaneBuilder::gather(const Vec4 &All, uint8_t Mask) {
  SmallVector<Lane, NumComponents> Lanes;
  for (unsigned C = 0; C != NumComponents; ++C)
    if (Mask & bit(C))
      Lanes.push_back(All[C]);
  if (Lanes.size() == 1)
    return scalar(Lanes.front());

  // Start from the vector that has most of the lanes, if one has several.
  Value *Main = nullptr;
  size_t Most = 1;
  for (const Lane L : Lanes) {
    if (L.V == Main || !isVector(L.V))
      continue;
    const size_t Count =
        llvm::count_if(Lanes, [&](Lane Other) { return Other.V == L.V; });
    if (Count > Most) {
      Main = L.V;
      Most = Count;
    }
  }
  return Main ? blend(Main, Lanes) : construct(Lanes);
}
