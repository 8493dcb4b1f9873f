//===- BitExpansions.h - Bit operations -------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Expands the operations on bit fields and packed numbers into plain
/// arithmetic, for the targets that lack them.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_IR_BITEXPANSIONS_H
#define SHADEROPT_IR_BITEXPANSIONS_H

namespace llvm {
class CallInst;
class Value;
} // namespace llvm

namespace shaderopt {

class ShaderBuilder;

/// Builds the result of \p Call where \p B inserts, if it is an operation on
/// bit fields or packed numbers, a count or a search of bits, the upper half of
/// a product, or `quantize`. Otherwise gives null.
///
/// The new code may call `find.umsb`, `pack.half2x16` and `unpack.half2x16`,
/// whose own expansions call none of these.
llvm::Value *expandBitOperation(ShaderBuilder &B, llvm::CallInst &Call);

} // namespace shaderopt

#endif // SHADEROPT_IR_BITEXPANSIONS_H
