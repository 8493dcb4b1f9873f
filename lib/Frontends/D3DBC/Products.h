//===- Products.h - Direct3D 9's multiplication -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Builds products in which zero times anything, even an infinity or a NaN, is
/// zero. Compilers rely on that to normalize a zero vector and to raise zero to
/// a power.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_FRONTENDS_D3DBC_PRODUCTS_H
#define SHADEROPT_LIB_FRONTENDS_D3DBC_PRODUCTS_H

#include "Lanes.h"
#include "shaderopt/Frontends/D3DBC.h"

namespace shaderopt::d3dbc {

/// The operands of each method have one type: a float, or a vector of them.
class Products {
public:
  Products(ShaderBuilder &B, LaneBuilder &Lanes, FloatMode Mode)
      : B(B), Lanes(Lanes), Mode(Mode) {}

  Value *mul(Value *L, Value *R);
  Value *mad(Value *L, Value *R, Value *Addend);
  Value *dot(Value *L, Value *R);
  /// \p From where \p Amount is 0, and \p To where it is 1.
  Value *mix(Value *From, Value *To, Value *Amount);
  /// \p Base is not negative.
  Value *pow(Value *Base, Value *Exponent);
  /// \p V divided by the length of \p Direction.
  Value *normalize(Value *V, Value *Direction);

private:
  Value *create(OpCode Code, llvm::Type *Result, ArrayRef<Value *> Operands);
  Value *zeroWhereZero(Value *V, Value *Other);

  ShaderBuilder &B;
  LaneBuilder &Lanes;
  FloatMode Mode;
};

} // namespace shaderopt::d3dbc

#endif // SHADEROPT_LIB_FRONTENDS_D3DBC_PRODUCTS_H
