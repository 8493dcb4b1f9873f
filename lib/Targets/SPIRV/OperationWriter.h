//===- OperationWriter.h - Shader operations in SPIR-V ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Writes each operation, itself or through the writer of what it accesses.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_TARGETS_SPIRV_OPERATIONWRITER_H
#define SHADEROPT_LIB_TARGETS_SPIRV_OPERATIONWRITER_H

#include "BufferWriter.h"
#include "ImageWriter.h"
#include "LineWriter.h"
#include "SnippetWriter.h"
#include "VariableWriter.h"
#include "VaryingWriter.h"

namespace shaderopt::spirv::writer {

class OperationWriter {
public:
  explicit OperationWriter(WriterContext &W);

  /// Writes \p Call and returns its id. Returns None if it has no result, or if
  /// its users write it as a part of their own instructions.
  Id write(const ShaderOp &Call, OpCode Code);

  VaryingWriter Varyings;
  VariableWriter Variables;
  BufferWriter Buffers;
  ImageWriter Images;
  SnippetWriter Snippets;
  LineWriter Lines;

private:
  Id getOperand(const llvm::Value *V);
  /// The instruction with \p Ops, and then all of the call's operands.
  Id writeDirect(const ShaderOp &Call, spv::Op Opcode, OperandList Ops = {});
  Id writeFromTable(const ShaderOp &Call, OpCode Code);
  void writeGeometry(const ShaderOp &Call, OpCode Code);
  void writePrintf(const PrintfOp &Call);
  Id writeQueryGet(const QueryGetOp &Get);

  WriterContext &W;
};

} // namespace shaderopt::spirv::writer

#endif // SHADEROPT_LIB_TARGETS_SPIRV_OPERATIONWRITER_H
