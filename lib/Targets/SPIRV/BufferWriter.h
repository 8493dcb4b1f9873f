//===- BufferWriter.h - Buffers in SPIR-V -----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares buffers, and writes the operations on them.
///
/// A buffer's BufferView says whether it keeps its members. Any other is one
/// array: of rows for a uniform buffer, and else of scalars. A storage buffer
/// gets a further variable for each other type of element that its accesses
/// need.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_TARGETS_SPIRV_BUFFERWRITER_H
#define SHADEROPT_LIB_TARGETS_SPIRV_BUFFERWRITER_H

#include "Descriptors.h"
#include "LayoutTypes.h"
#include "shaderopt/IR/ShaderBuilder.h"

namespace shaderopt::spirv::writer {

class BufferWriter {
public:
  explicit BufferWriter(WriterContext &W);

  Id write(const BufferLoadOp &Load);
  void write(const BufferStoreOp &Store);
  Id write(const BufferAtomicOp &Atomic);
  Id write(const BufferSizeOp &Size);

  /// Declares the unused buffers that --keep-unused asks for, and decorates the
  /// views that alias each other.
  void finish();

private:
  struct View {
    /// Null for the declared layout.
    llvm::Type *Element;
    Id Variable, Block;
  };

  struct Buffer {
    /// Whether every access's stride is a multiple of the resource's, so that a
    /// view can be an array of arrays and needs no index arithmetic.
    bool IsStructured = true;
    SmallVector<View, 1> Views;
  };

  /// A pointer to a scalar, vector or matrix in a buffer.
  struct BufferPointer {
    Id Pointer;
    Id Scalar;
    /// The components of the vector or column that it points at, and where in
    /// those the access starts.
    unsigned Width = 1, First = 0;
    /// The alignment that an access through a device address must state, or 0
    /// for any other access.
    unsigned Alignment = 0;
  };

  const View &getView(unsigned Index, llvm::Type *Element);
  Id getViewBlock(const Resource &R, const Buffer &B, llvm::Type *Element);

  /// A pointer for the whole access of type \p T, or nothing if the access must
  /// be split. With \p Exact, it must point at a \p T and at no wider vector.
  std::optional<BufferPointer> locate(const llvm::Value *Handle,
                                      BufferAddress Address, llvm::Type *T,
                                      bool Exact = false);
  BufferPointer locateMember(const HandleOp &Handle, BufferAddress Address,
                             llvm::Type *T);
  BufferPointer locateRow(const HandleOp &Handle, BufferAddress Address,
                          llvm::Type *T);
  BufferPointer locateElement(const HandleOp &Handle, BufferAddress Address,
                              llvm::Type *Element);
  BufferPointer locateAddress(const BufferAtOp &Handle, BufferAddress Address,
                              llvm::Type *T);
  Id emitChain(const HandleOp &Handle, const View &V, Id Pointee,
               Operands Indices);

  Id load(const llvm::Value *Handle, BufferAddress Address, llvm::Type *T);
  void store(const llvm::Value *Handle, BufferAddress Address, llvm::Type *T,
             Id Value);

  WriterContext &W;
  NonUniformMarker Marker;
  LayoutTypes Layouts;
  SmallVector<Buffer, 8> Buffers;
};

} // namespace shaderopt::spirv::writer

#endif // SHADEROPT_LIB_TARGETS_SPIRV_BUFFERWRITER_H
