//===- Snippets.h - Instructions that ride through --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Carries an instruction that the IR has no exact operation for as a snippet:
/// a function of the kept SPIR-V, which the writer inlines. The instruction is
/// then said to ride through the IR.
///
/// Logical pointers and descriptors cannot pass through a phi, so a snippet
/// repeats the instructions that made them. Only values are its parameters.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_FRONTENDS_SPIRV_SNIPPETS_H
#define SHADEROPT_LIB_FRONTENDS_SPIRV_SNIPPETS_H

#include "Context.h"

namespace shaderopt::spirv {

/// Whether the current instruction must, or should, become a snippet.
bool shouldRide(Context &C);

/// Lowers the current instruction to a snippet.
void ride(Context &C);
/// The same with a given operation, in place of the one for its effect.
void ride(Context &C, OpCode Code);

/// Fails unless snippets are allowed. The caller then keeps less of the module.
void requireSnippets(Context &C);

/// The IR's type for a whole value of \p T.
llvm::Type *getWholeType(Context &C, const TypeInfo &T);
/// \p Id as one value of that type.
llvm::Value *pack(Context &C, uint32_t Id);
/// The leaves of a whole array or struct.
SmallVector<llvm::Value *> unpack(Context &C, const Object &Whole);
/// Stores its initializer in a function's variable that only snippets access.
void initializeKept(Context &C, const ParsedInstruction &Var);
/// Computes the constant \p I at the builder's insertion point.
Object useKeptConstant(Context &C, const ParsedInstruction &I);

} // namespace shaderopt::spirv

#endif // SHADEROPT_LIB_FRONTENDS_SPIRV_SNIPPETS_H
