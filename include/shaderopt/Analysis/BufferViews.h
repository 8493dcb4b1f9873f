//===- BufferViews.h - Which buffer accesses stay vectors -------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// What passes and targets must agree on about a storage buffer that is
/// declared as a plain array. This header is internal.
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

/// The address of a `buffer.load`, `buffer.store` or `buffer.atomic`, which
/// start with the same operands.
inline BufferAddress getAddress(const llvm::CallInst &Access) {
  const auto &Load = static_cast<const BufferLoadOp &>(Access);
  return {Load.getIndex(), Load.getStride(), Load.getOffset()};
}

/// Whether an access is to an element of an array of its own type.
inline bool isElementAccess(BufferAddress Address, const llvm::Type *T) {
  Address = foldIndex(Address);
  const unsigned Size = getWidth(T) * T->getScalarSizeInBits() / 8;
  return llvm::isPowerOf2_32(Size) &&
         (Address.Stride | Address.Offset) % Size == 0;
}

/// Whether a vector in \p R can be accessed at once. A device may give zeros
/// for all of a vector that is partly out of bounds, and only a structured
/// buffer's size is known to rule that out.
inline bool isVectorAccess(const Resource &R, BufferAddress Address,
                           const llvm::Type *T) {
  return R.Descriptor == Descriptor::StorageBuffer && R.Stride &&
         isElementAccess(Address, T) &&
         R.Stride % (getWidth(T) * T->getScalarSizeInBits() / 8) == 0;
}

} // namespace shaderopt

#endif // SHADEROPT_ANALYSIS_BUFFERVIEWS_H
