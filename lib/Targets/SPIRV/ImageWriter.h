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

  /// Loads the handle's texture, image, sampler or acceleration structure in
  /// the current block.
  Id load(const HandleOp &Handle);

  /// Any operation whose first operand is a texture or image.
  Id write(const ShaderOp &Call, OpCode Code);

  /// Declares the unused resources that --keep-unused asks for, and decorates
  /// the images that are never read.
  void finish();

private:
  struct Declaration {
    Id Variable = Id::None;
    /// The image's type, and the descriptor's type, which may include a
    /// sampler.
    Id ImageType = Id::None, Type = Id::None;
    bool IsRead = false;
  };

  /// Collects the operands of an image instruction.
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
