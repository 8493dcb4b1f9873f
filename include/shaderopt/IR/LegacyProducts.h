//===- LegacyProducts.h - Products of Direct3D 9 ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Builds the legacy products of Direct3D 9, in which zero times anything is
/// zero. They stay single operations until a pass expands them into plain
/// arithmetic, which replaces each factor with zero if the other is zero.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_IR_LEGACYPRODUCTS_H
#define SHADEROPT_IR_LEGACYPRODUCTS_H

#include "shaderopt/IR/Ops.h"

namespace shaderopt {

class ShaderBuilder;

inline constexpr OpCode LegacyProducts[] = {
    OpCode::LegacyMul, OpCode::LegacyMad, OpCode::LegacyDot};

/// Whether \p V is a constant, each of whose components passes \p Test.
template <typename TestT> bool isConstantWith(llvm::Value *V, TestT Test) {
  const auto *Known = dyn_cast<llvm::Constant>(V);
  if (!Known)
    return false;
  // Read the elements as numbers, since creating a Constant for each is slow.
  if (const auto *Data = dyn_cast<llvm::ConstantDataVector>(Known))
    return llvm::all_of(llvm::seq(Data->getNumElements()), [&](unsigned I) {
      const llvm::APFloat Number = Data->getElementAsAPFloat(I);
      return Test(Number);
    });
  for (unsigned I = 0, E = getWidth(V->getType()); I != E; ++I) {
    const auto *Number = dyn_cast_or_null<llvm::ConstantFP>(
        E == 1 ? Known : Known->getAggregateElement(I));
    if (!Number || !Test(Number->getValueAPF()))
      return false;
  }
  return true;
}

/// Whether \p Factor may be an infinity or a NaN while \p Other is zero.
bool needsZeroGuard(llvm::Value *Factor, llvm::Value *Other);

/// Gives \p Factor, but zero where \p Other is zero.
using ZeroGuard =
    llvm::function_ref<llvm::Value *(llvm::Value *Factor, llvm::Value *Other)>;

/// Builds the plain arithmetic for the operation \p Code.
llvm::Value *expandLegacyProduct(ShaderBuilder &B, OpCode Code,
                                 ArrayRef<llvm::Value *> Operands,
                                 ZeroGuard Guard);

} // namespace shaderopt

#endif // SHADEROPT_IR_LEGACYPRODUCTS_H
