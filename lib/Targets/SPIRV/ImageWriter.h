//===- ImageWriter.h - Textures and images in SPIR-V ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares the resources that are no buffers, and writes the operations on
/// texels.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_TARGETS_SPIRV_IMAGEWRITER_H
#define SHADEROPT_LIB_TARGETS_SPIRV_IMAGEWRITER_H

#include "Descriptors.h"

namespace shaderopt::spirv::writer {

class ImageWriter {
public:
  explicit ImageWriter(WriterContext &W)
      : W(W), Marker(W), Declared(W.IF.Resources.size()) {}

  /// The texture, image, sampler or scene itself, loaded in the current block.
  Id load(const HandleOp &Handle);

  /// Any operation whose first operand is a texture or image.
  Id write(const ShaderOp &Call, OpCode Code);

  /// Declares the resources that are kept unused, and says which are not read.
  void finish();

private:
  struct Declaration {
    Id Variable = Id::None;
    /// The image alone, and what the descriptor holds.
    Id ImageType = Id::None, Type = Id::None;
    bool IsRead = false;
  };

  /// An instruction's operands up to its image operands, and those.
  class Access;

  Id getImageType(const Resource &R);
  Declaration &declare(unsigned Index);
  Id getPointer(const HandleOp &Handle);
  Id getImage(const HandleOp &Handle);
  Id getSampledImage(const HandleOp &Handle, const llvm::Value *Sampler);
  /// Writes the instruction, or its sparse form, and casts the texel.
  Id emitRead(const ShaderOp &Call, const Resource &R, spv::Op Opcode,
              spv::Op SparseOpcode, Access &A);

  Id write(const SampleOp &Call, const HandleOp &Handle, const Resource &R);
  Id write(const SampleLodOp &Call, const HandleOp &Handle, const Resource &R);
  Id write(const GatherOp &Call, const HandleOp &Handle, const Resource &R);
  Id write(const TexelLoadOp &Call, const HandleOp &Handle, const Resource &R);
  Id write(const TexelStoreOp &Call, const HandleOp &Handle, const Resource &R);
  Id write(const TexelAtomicOp &Call, const HandleOp &Handle,
           const Resource &R);

  WriterContext &W;
  NonUniformMarker Marker;
  SmallVector<Declaration, 16> Declared;
};

} // namespace shaderopt::spirv::writer

#endif // SHADEROPT_LIB_TARGETS_SPIRV_IMAGEWRITER_H
