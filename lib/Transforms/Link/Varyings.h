//===- Varyings.h - What linking passes share -------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares the helpers that match the varyings of two stages and remove
/// outputs.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_TRANSFORMS_LINK_VARYINGS_H
#define SHADEROPT_LIB_TRANSFORMS_LINK_VARYINGS_H

#include "shaderopt/IR/Interface.h"
#include "llvm/ADT/BitVector.h"

namespace llvm {
class Module;
} // namespace llvm

namespace shaderopt::link {

/// A location has four slots of 32 bits. This numbers the one in which a
/// component of \p V starts, counting from the first of location 0.
uint64_t getSlot(const Varying &V, unsigned Row, unsigned Component);

/// Whether the semantic of \p In is that of \p Out, or of one of its rows.
bool hasSemanticOf(const Varying &In, const Varying &Out);

/// Removes the outputs of \p Unread with their stores, but for those that
/// stream output captures or the shader itself reads back.
void eraseOutputs(llvm::Module &M, Interface &IF, llvm::BitVector Unread);

} // namespace shaderopt::link

#endif // SHADEROPT_LIB_TRANSFORMS_LINK_VARYINGS_H
