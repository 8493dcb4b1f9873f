//===- SnippetWriter.h - Inlines snippets -----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Writes the code of a snippet of the kept SPIR-V in place of its call.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_TARGETS_SPIRV_SNIPPETWRITER_H
#define SHADEROPT_LIB_TARGETS_SPIRV_SNIPPETWRITER_H

#include "WriterContext.h"

namespace shaderopt::spirv::writer {

class SnippetWriter {
public:
  explicit SnippetWriter(WriterContext &W) : W(W) {}

  /// Gives None if the snippet has no result.
  Id write(const SnippetOp &Call);
  /// Forgets the variables of the last function.
  void startFunction() { Locals.clear(); }

private:
  Id getArgument(const llvm::Value *V, const ParsedInstruction &Parameter);
  Id getOperand(uint32_t Old);
  void copy(const ParsedInstruction &I);

  WriterContext &W;
  llvm::SmallDenseMap<uint32_t, Id> Locals;
  /// By the id of the parameter.
  llvm::SmallDenseMap<uint32_t, const llvm::Value *, 8> Arguments;
  /// The pointers of the current snippet whose storage class has changed from
  /// Uniform to StorageBuffer.
  SmallVector<uint32_t, 4> Moved;
};

} // namespace shaderopt::spirv::writer

#endif // SHADEROPT_LIB_TARGETS_SPIRV_SNIPPETWRITER_H
