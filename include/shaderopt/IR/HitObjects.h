//===- HitObjects.h - Hit objects as values ---------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Builds Direct3D's hit objects, which are values, from those of the IR, which
/// are variables. A value is the `i32` that `hit.new` gives, until
/// `shader-lower-hit-objects` has chosen its variable.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_IR_HITOBJECTS_H
#define SHADEROPT_IR_HITOBJECTS_H

#include "shaderopt/IR/Enums.h"

namespace llvm {
class LLVMContext;
class Type;
class Value;
} // namespace llvm

namespace shaderopt {

class ShaderBuilder;

/// The type that `hit.get` gives.
llvm::Type *getHitPropertyType(llvm::LLVMContext &C, HitProperty Property);

/// The handle of the variable that holds the value \p Hit.
llvm::Value *createHitHandle(ShaderBuilder &B, llvm::Value *Hit);

/// One scalar of a property of \p Hit. Where the object lacks the property, it
/// is that of a ray of zeros in an instance without a transform, or else 0.
llvm::Value *createHitProperty(ShaderBuilder &B, llvm::Value *Hit,
                               HitProperty Property, unsigned Row = 0,
                               unsigned Column = 0);

} // namespace shaderopt

#endif // SHADEROPT_IR_HITOBJECTS_H
