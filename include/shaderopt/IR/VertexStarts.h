//===- VertexStarts.h - Where to write a new output -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Finds where a pass can store an output that the shader itself never writes.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_IR_VERTEXSTARTS_H
#define SHADEROPT_IR_VERTEXSTARTS_H

#include "shaderopt/IR/Interface.h"
#include "shaderopt/IR/Ops.h"
#include "llvm/IR/Module.h"

namespace shaderopt {

/// Returns insertion points of which one runs before each vertex of \p Stream
/// is output. The stage must be a vertex, domain or geometry shader.
inline SmallVector<llvm::Instruction *>
findVertexStarts(llvm::Module &M, const Interface &IF, unsigned Stream) {
  if (IF.Stage != Stage::Geometry)
    return {M.getFunction(IF.EntryPoints.front().Name)
                ->getEntryBlock()
                .getTerminator()};
  return llvm::to_vector_of<llvm::Instruction *>(
      findOps(M, OpCode::EmitVertex, [&](llvm::CallInst &Emit) {
        return cast<EmitVertexOp>(Emit).getStream() == Stream;
      }));
}

} // namespace shaderopt

#endif // SHADEROPT_IR_VERTEXSTARTS_H
