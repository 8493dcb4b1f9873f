//===- Descriptors.h - What all resources have in SPIR-V --------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares a variable for a resource, and indexes arrays of them.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_TARGETS_SPIRV_DESCRIPTORS_H
#define SHADEROPT_LIB_TARGETS_SPIRV_DESCRIPTORS_H

#include "WriterContext.h"

namespace shaderopt::spirv::writer {

spv::StorageClass getStorageClass(WriterContext &W, const Resource &R);
/// How the struct of a buffer is decorated.
spv::Decoration getBlockDecoration(const WriterContext &W, const Resource &R);

/// The resource that has the binding of \p R, which may be a view of it.
const Resource &getBound(WriterContext &W, const Resource &R);

/// The type of one descriptor of \p R in the kept SPIR-V, which declares it.
uint32_t getKeptElementType(WriterContext &W, const Resource &R);

/// Declares \p R, or one view of it, with elements of \p Type.
Id declareResource(WriterContext &W, const Resource &R, Id Type);

/// Appends the index into the handle's resource, if that is an array.
void appendElementIndex(WriterContext &W, const HandleOp &Handle,
                        OperandList &Indices);

/// Marks the pointers and descriptors that come from non-uniform handles.
class NonUniformMarker {
public:
  explicit NonUniformMarker(WriterContext &W) : W(W) {}

  /// Returns \p Value.
  Id mark(Id Value, const HandleOp &Handle);

private:
  WriterContext &W;
  llvm::DenseSet<Id> Marked;
};

} // namespace shaderopt::spirv::writer

#endif // SHADEROPT_LIB_TARGETS_SPIRV_DESCRIPTORS_H
