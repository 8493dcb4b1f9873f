//===- HandleSources.h - Where a handle comes from --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Follows a texture or image handle back to the constant banks.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_TRANSFORMS_MAXWELL_HANDLESOURCES_H
#define SHADEROPT_LIB_TRANSFORMS_MAXWELL_HANDLESOURCES_H

#include "Recovery.h"

namespace shaderopt::maxwell {

/// The most values that one handle is followed through.
constexpr unsigned MaxHandleValues = 256;

/// A handle as it is read from a bank, or joined from two words.
struct HandleRead {
  llvm::Instruction *Word;
  HandleSource Source;
  /// Counts handles from the source on; null if it is the source itself.
  llvm::Value *Index;
};

/// The reads that one word may come from, and the choices between them.
class HandleTrace {
public:
  /// Fails if some path leads elsewhere.
  static std::optional<HandleTrace> follow(const Interface &IF,
                                           llvm::Value *Word);

  ArrayRef<HandleRead> getReads() const { return Reads; }

  /// Makes the same choices among \p Handles, of which there is one for each
  /// read, and gives the one that stands for the word.
  llvm::Value *choose(ArrayRef<llvm::Value *> Handles) const;

private:
  llvm::Value *Root = nullptr;
  SmallVector<HandleRead, 1> Reads;
  /// Phis and selects.
  SmallVector<llvm::Instruction *, 0> Choices;
};

} // namespace shaderopt::maxwell

#endif // SHADEROPT_LIB_TRANSFORMS_MAXWELL_HANDLESOURCES_H
