//===- Bounds.h - Upper bounds of integers ----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Bounds that let a guard be left out, and the guards of buffer addresses.
/// This header is internal.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_IR_BOUNDS_H
#define SHADEROPT_IR_BOUNDS_H

#include "shaderopt/IR/ShaderBuilder.h"

namespace shaderopt {

/// Takes a value and a bound on it, and returns that bound or a lower one.
using BoundRefiner =
    llvm::function_ref<uint64_t(const llvm::Value *, uint64_t)>;

/// A number that \p V, read as an unsigned integer of at most 64 bits, is known
/// not to exceed. The search follows operands for a few steps, and asks
/// \p Refine about each value that it meets.
uint64_t getUpperBound(const llvm::Value *V, BoundRefiner Refine = nullptr);

/// Makes an address that was split from a 32-bit count of bytes wrap around as
/// that count does. Targets count in words or larger elements, in which a sum
/// such as -4 + 8 would otherwise lie 4 GiB past the start of the buffer.
BufferAddress wrapAddress(ShaderBuilder &B, BufferAddress Address,
                          BoundRefiner Refine = nullptr);

} // namespace shaderopt

#endif // SHADEROPT_IR_BOUNDS_H
