//===- FlatAccess.h - Accesses to a flat variable ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Rewrites a load or store of any type as accesses to whole elements.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_TRANSFORMS_LEGALIZE_FLATACCESS_H
#define SHADEROPT_LIB_TRANSFORMS_LEGALIZE_FLATACCESS_H

#include "shaderopt/Support/LLVM.h"
#include "llvm/Support/Alignment.h"

namespace llvm {
class Instruction;
class Type;
class Value;
} // namespace llvm

namespace shaderopt::legalize {

/// Byte `Index * Stride + Offset` of a variable. Without an index, the stride
/// is 0.
struct ByteAddress {
  llvm::Value *Index = nullptr;
  uint32_t Stride = 0;
  uint32_t Offset = 0;

  bool isMultipleOf(uint64_t Size) const {
    return Stride % Size == 0 && Offset % Size == 0;
  }
};

/// A load, store or `shared.atomic`.
struct VariableAccess {
  llvm::Instruction *I;
  llvm::Type *Type;
  ByteAddress At;
  /// What the address is a multiple of.
  llvm::Align Alignment;
};

/// Replaces \p Access with accesses to \p Variable, which has a legal type. If
/// its elements are vectors or `i1`, or the access is atomic, the types match.
/// If \p IsBounded, the variable's type has its true length.
void rewriteAccess(const VariableAccess &Access, llvm::Value *Variable,
                   bool IsBounded);

} // namespace shaderopt::legalize

#endif // SHADEROPT_LIB_TRANSFORMS_LEGALIZE_FLATACCESS_H
