//===- VaryingWriter.h - Inputs and outputs in SPIR-V -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares varyings, and writes the operations on them.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_TARGETS_SPIRV_VARYINGWRITER_H
#define SHADEROPT_LIB_TARGETS_SPIRV_VARYINGWRITER_H

#include "WriterContext.h"

namespace shaderopt::spirv::writer {

class VaryingWriter {
public:
  explicit VaryingWriter(WriterContext &W)
      : W(W), Inputs(W.IF.Inputs.size(), Id::None),
        Outputs(W.IF.Outputs.size(), Id::None) {}

  /// Declares the varyings that matter even if no operation accesses them: the
  /// outputs, which the next stage may read, and the inputs that make a shader
  /// run for each sample.
  void declareRequired();

  Id write(const InputLoadOp &Load);
  Id write(const OutputLoadOp &Load);
  void write(const OutputStoreOp &Store);
  Id write(const InterpolateOp &Load);
  Id write(const RayTMaxOp &Load);

private:
  Id getVariable(bool IsInput, unsigned Index);
  Id getScalarType(const Varying &V);
  void decorateBuiltin(Id Variable, const Varying &V, bool IsInput);
  void decorateLocation(Id Variable, const Varying &V, bool IsInput);
  /// A pointer to one row, or to one component of it.
  Id getPointer(bool IsInput, unsigned Index, const llvm::Value *Vertex,
                const llvm::Value *Row, std::optional<unsigned> Component = {});
  /// Extracts from \p Row the components that an operation reads.
  Id select(Id Row, const Varying &V, unsigned Component, llvm::Type *T);

  WriterContext &W;
  SmallVector<Id, 16> Inputs, Outputs;
  Id RayTMax = Id::None;
};

} // namespace shaderopt::spirv::writer

#endif // SHADEROPT_LIB_TARGETS_SPIRV_VARYINGWRITER_H
