//===- Lowerings.h - The lowerings of instructions --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares the function for each opcode, and what several of them share.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_FRONTENDS_MAXWELL_LOWERINGS_H
#define SHADEROPT_LIB_FRONTENDS_MAXWELL_LOWERINGS_H

#include "Arithmetic.h"
#include "Machine.h"

namespace shaderopt::maxwell {

#define LOWERING(Op, Function, NeedsBranch) void Function(Machine &M);
#include "Lowerings.def"

/// Whether the condition code passes \p Test.
Value *testCondition(Machine &M, Condition Test);

/// Ends a comparison: combines \p Result with the third predicate, and writes
/// the register or the two predicates.
void finishSet(Machine &M, Value *Result);

/// The lane's number in its warp of 32.
Value *getLane(Machine &M);

/// The hardware's handle for the texture or image in the instruction's slot.
Value *getBoundHandle(Machine &M);

/// Performs one of the host's atomic accesses on some place.
using AtomicAccess =
    llvm::function_ref<Value *(AtomicKind Kind, Value *V, Value *Expected)>;

/// Lowers the atomic instruction at hand, which has this \p Type.
void lowerAtomic(Machine &M, AtomicType Type, AtomicAccess Access);
bool isWideAtomic(const MachineInst &I, AtomicType Type);

/// Stores a pixel program's outputs from the registers that hold them.
void storePixelOutputs(Machine &M);

} // namespace shaderopt::maxwell

#endif // SHADEROPT_LIB_FRONTENDS_MAXWELL_LOWERINGS_H
