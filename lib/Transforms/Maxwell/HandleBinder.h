//===- HandleBinder.h - Declares textures and images ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares the texture or image that a traced Maxwell handle names, as the
/// instruction and the host describe it, and creates a handle of that resource.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_TRANSFORMS_MAXWELL_HANDLEBINDER_H
#define SHADEROPT_LIB_TRANSFORMS_MAXWELL_HANDLEBINDER_H

#include "HandleSources.h"
#include "shaderopt/IR/Interface.h"
#include "shaderopt/IR/MaxwellHost.h"
#include "llvm/ADT/DenseMap.h"
#include <tuple>

namespace shaderopt::maxwell {

/// The shape and the texel type with which a texture or image is declared.
struct HandleView {
  bool IsImage = false;
  Dimension Dim = Dimension::D2;
  bool Layered = false, Multisampled = false, Shadow = false;
  ScalarType Texels = ScalarType::F32;
  ImageFormat Format = ImageFormat::Unknown;

  auto tie() const {
    return std::tie(IsImage, Dim, Layered, Multisampled, Shadow, Texels,
                    Format);
  }
  /// The number of integer coordinates that address one texel.
  unsigned getNumCoordinates() const {
    if (Dim == Dimension::Cube || Dim == Dimension::D3)
      return 3;
    return (Dim == Dimension::D2 ? 2 : 1) + Layered;
  }
};

/// A handle of a declared resource. A texture from the pool needs a separate
/// sampler; any other texture is combined with its own.
struct BoundHandle {
  llvm::Value *Handle = nullptr;
  HandleView V;
  bool IsPooled = false;
};

template <typename OpT> bool isUsedOnlyBy(const ShaderOp &Op) {
  return llvm::all_of(Op.users(), llvm::IsaPred<OpT>);
}

/// Adds the resources of one module to its interface, each once. In all
/// methods, \p Op is a `maxwell.texture`, `maxwell.image` or `maxwell.query`.
class HandleBinder {
public:
  HandleBinder(ShaderBuilder &B, Interface &IF, const Host &Outside)
      : B(B), IF(IF), Outside(Outside) {}

  /// Records the stride at which \p Form indexes its array. Call this for every
  /// form before the first one is bound.
  void noteStride(const HandleForm &Form);
  /// Binds a handle that was traced to the constant banks.
  Expected<BoundHandle> bindChoice(ShaderOp &Op, const HandleChoice &Choice);
  /// Binds any other handle, as an index into the pool of textures.
  Expected<BoundHandle> bindPool(ShaderOp &Op);
  /// The sampler from the pool that the handle \p Word names.
  llvm::Value *createSampler(llvm::Value *Word, bool Compares);

private:
  struct Declaration {
    HandleView V;
    HandleForm Form;
    /// Tells apart the handles that one source is part of.
    unsigned Number;
    unsigned Resource;
  };

  Expected<HandleView> describe(ShaderOp &Op, HandleSource Source);
  HandleView describeTexture(MaxwellTextureOp &Op, HandleSource Source);
  Expected<HandleView> describeImage(MaxwellImageOp &Op, HandleSource Source);
  HandleView describeQueried(HandleSource Source);
  const HandleView *findDeclared(HandleSource Source, bool IsImage) const;
  unsigned declare(HandleSource Source, const HandleForm &Form,
                   const HandleView &V, unsigned Count);
  unsigned getStride(HandleSource Array) const;
  Expected<BoundHandle> bindForm(ShaderOp &Op, HandleForm Form,
                                 llvm::Value *Index);
  llvm::Value *createElementIndex(HandleForm &Form, llvm::Value *Index,
                                  HandleSource Array, unsigned Count);
  llvm::Value *createPooled(unsigned Resource, llvm::Value *Index);

  ShaderBuilder &B;
  Interface &IF;
  const Host &Outside;
  /// The resources of each source.
  llvm::DenseMap<HandleSource, SmallVector<Declaration, 1>> Declared;
  /// For each array, the largest stride that all its reads agree with.
  llvm::SmallDenseMap<HandleSource, unsigned, 2> Strides;
  /// The pool of samplers, without and with comparison.
  unsigned Samplers[2] = {Unassigned, Unassigned};
};

} // namespace shaderopt::maxwell

#endif // SHADEROPT_LIB_TRANSFORMS_MAXWELL_HANDLEBINDER_H
