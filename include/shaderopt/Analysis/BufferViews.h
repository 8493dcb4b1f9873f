//===- BufferViews.h - Which buffer accesses stay vectors -------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Defines how accesses map to a storage buffer that is declared as a plain
/// array, on which passes and targets must agree. This header is internal.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_ANALYSIS_BUFFERVIEWS_H
#define SHADEROPT_ANALYSIS_BUFFERVIEWS_H

#include "shaderopt/IR/ShaderBuilder.h"

namespace shaderopt {

/// Moves a constant index into the offset.
inline BufferAddress foldIndex(BufferAddress Address) {
  if (auto *Known = dyn_cast<llvm::ConstantInt>(Address.Index)) {
    Address.Offset += Known->getZExtValue() * Address.Stride;
    Address.Stride = 0;
  }
  return Address;
}

/// The bytes that an access of type \p T spans. A matrix takes whole rows.
inline unsigned getAccessSize(const llvm::Type *T) {
  return T->isArrayTy() ? T->getArrayNumElements() * RowSize
                        : getWidth(T) * T->getScalarSizeInBits() / 8;
}

/// Whether an access is to an element of an array of its own type.
inline bool isElementAccess(BufferAddress Address, const llvm::Type *T) {
  Address = foldIndex(Address);
  const unsigned Size = getAccessSize(T);
  return llvm::isPowerOf2_32(Size) &&
         (Address.Stride | Address.Offset) % Size == 0;
}

/// Whether a vector in \p R can be accessed at once. A device may give zeros
/// for all of a vector that is partly out of bounds, and only a structured
/// buffer's size is known to rule that out.
inline bool isVectorAccess(const Resource &R, BufferAddress Address,
                           const llvm::Type *T) {
  return R.Descriptor == Descriptor::StorageBuffer && R.Stride &&
         isElementAccess(Address, T) && R.Stride % getAccessSize(T) == 0;
}

} // namespace shaderopt

#endif // SHADEROPT_ANALYSIS_BUFFERVIEWS_H
