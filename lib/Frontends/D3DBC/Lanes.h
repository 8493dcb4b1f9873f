//===- Lanes.h - Components of registers ------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Represents each component of a register as a reference to a lane of an IR
/// value. Moves, swizzles and write masks only rearrange the references, and a
/// vector is built when an operation needs it. The compilers for these formats
/// have already vectorized the code, so this emits far fewer instructions than
/// scalar arithmetic would.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_FRONTENDS_D3DBC_LANES_H
#define SHADEROPT_LIB_FRONTENDS_D3DBC_LANES_H

#include "Instruction.h"
#include "shaderopt/IR/ShaderBuilder.h"
#include "llvm/ADT/DenseMap.h"

namespace shaderopt::d3dbc {

using llvm::Value;

/// A scalar, or a component of a vector that is not a constant.
struct Lane {
  Value *V = nullptr;
  unsigned Index = 0;

  bool operator==(Lane Other) const {
    return V == Other.V && Index == Other.Index;
  }
};

/// Where a mask goes with it, the lanes outside the mask may be null.
using Vec4 = std::array<Lane, NumComponents>;

constexpr uint8_t bit(unsigned Component) { return 1 << Component; }
constexpr uint8_t firstComponents(unsigned Count) { return bit(Count) - 1; }
constexpr uint8_t firstOf(uint8_t Mask) { return Mask & -Mask; }
constexpr uint8_t XY = firstComponents(2);
constexpr uint8_t XYZ = firstComponents(3);

/// Distributes the components of \p V over the positions in \p Mask. A scalar
/// goes to every position.
Vec4 spread(Value *V, uint8_t Mask = AllComponents);
Vec4 swizzle(const Vec4 &Lanes, uint8_t Swizzle);
/// Whether the lanes in \p Mask are all the same.
bool isUniform(const Vec4 &Lanes, uint8_t Mask);

/// Builds scalars and vectors from lanes. It caches what it and its users
/// build, so that nothing is built twice.
class LaneBuilder {
public:
  explicit LaneBuilder(ShaderBuilder &B) : B(B) {}

  Value *scalar(Lane L);
  /// The lanes in \p Mask as a vector, or as a scalar if there is one.
  Value *gather(const Vec4 &Lanes, uint8_t Mask = AllComponents);
  /// The same, but a scalar also if the lanes are all the same.
  Value *gatherDistinct(const Vec4 &Lanes, uint8_t Mask) {
    return gather(Lanes, isUniform(Lanes, Mask) ? firstOf(Mask) : Mask);
  }
  /// \p Scalar in a vector as wide as \p Like.
  Value *splat(Value *Scalar, const Value *Like);

  /// The operation that made a cached value. With the operand and a number, it
  /// forms the key of the cache.
  enum class Recipe : uint8_t {
    Extract,
    Shuffle,
    Splat,
    IsZero,
    Floor,
    Handle,
    Input,
    Constant,
  };

  /// Returns the cached value if one dominates the insertion point, and
  /// otherwise calls \p Build.
  template <typename BuildT>
  Value *remember(Recipe Kind, Value *Operand, unsigned Number, BuildT Build) {
    const Key Name = {Operand, Number << 8 | llvm::to_underlying(Kind)};
    if (Value *Known = Values.lookup(Name))
      return Known;
    Value *Built = Build();
    Values[Name] = Built;
    History.push_back(Name);
    return Built;
  }

  /// On leaving a branch or a loop, the caller forgets the values that were
  /// cached since its start, since they no longer dominate.
  size_t mark() const { return History.size(); }
  void forgetSince(size_t Mark);

private:
  using Key = std::pair<Value *, unsigned>;

  Value *shuffle(Value *Vector, ArrayRef<int> Indices);
  Value *construct(ArrayRef<Lane> Lanes);
  Value *blend(Value *Main, ArrayRef<Lane> Lanes);

  ShaderBuilder &B;
  llvm::SmallDenseMap<Key, Value *, 64> Values;
  SmallVector<Key, 48> History;
};

} // namespace shaderopt::d3dbc

#endif // SHADEROPT_LIB_FRONTENDS_D3DBC_LANES_H
