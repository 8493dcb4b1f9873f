//===- Resources.h - Direct3D's resources -----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares registers as resources of the interface, and accesses them as
/// Direct3D does. An access that does not suit its resource is an error, so a
/// front end need not check that. Internal.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_FRONTENDS_D3D_RESOURCES_H
#define SHADEROPT_FRONTENDS_D3D_RESOURCES_H

#include "shaderopt/Frontends/D3D/Flow.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/Support/DXILABI.h"

namespace shaderopt::d3d {

using llvm::dxil::ResourceKind;

/// The maximum number of scalars that one buffer access reads or writes.
inline constexpr unsigned MaxAccessWidth = 4;

/// A range of registers, as a shader declares it.
struct Declaration {
  StringRef Name;
  RegisterClass Class = RegisterClass::T;
  unsigned Space = 0;
  unsigned Register = 0;
  /// 0 if it is unbounded.
  unsigned Count = 1;
  /// Ignored for the classes `B` and `S`.
  ResourceKind Kind = ResourceKind::Invalid;
  /// `F32`, `I32` or `U32`; or `I64` or `U64` for 64-bit atomics.
  ScalarType TexelType = ScalarType::F32;
  /// The bytes in a structured buffer's element, or in a constant buffer.
  unsigned Size = 0;
  /// The samples that a multisampled texture states; 0 if it leaves them open.
  unsigned NumSamples = 0;
  bool Coherent = false;
  /// Whether it is a rasterizer-ordered view.
  bool Ordered = false;
  /// Whether a sampler compares.
  bool Compares = false;
};

/// One resource, or one element of a range.
struct Handle {
  llvm::Value *V = nullptr;
  /// Its index in the interface. If `V` is a run-time choice between several
  /// resources, this is any one of them, and `Index` is null.
  unsigned Resource = Unassigned;
  llvm::Value *Index = nullptr;
  bool NonUniform = false;
};

/// The result of a load or a sample.
struct Fetched {
  /// A scalar or a vector.
  llvm::Value *Data = nullptr;
  /// The residency status, if it was requested: all ones if everything that was
  /// read is mapped, and else 0. Unlike the device's own status, this may go
  /// through phis and memory.
  llvm::Value *Status = nullptr;
};

/// The operands of `sample` and `gather`. Absent ones are null or empty, and
/// components beyond what the texture has are ignored.
struct SampleOperands {
  Handle Texture, Sampler;
  ArrayRef<llvm::Value *> Coord, Offset, DDX, DDY;
  llvm::Value *Compare = nullptr;
  llvm::Value *Bias = nullptr;
  llvm::Value *Lod = nullptr;
  llvm::Value *MinLod = nullptr;
  bool WantsStatus = false;
};

/// The flags of `sync`, with DXIL's values.
enum BarrierFlags : uint8_t {
  SyncThreads = 1,
  FenceDeviceUAVs = 2,
  FenceGroupUAVs = 4,
  FenceGroupShared = 8,
};

/// Integer operands are `i32` and float operands `float`, unless a method says
/// otherwise.
class Resources {
public:
  Resources(ShaderBuilder &B, Interface &IF, Prologue &Start)
      : B(B), IF(IF), Start(Start) {}

  /// Whether the shader model is 5.0 or less, whose AGS has other opcodes.
  bool IsDirect3D11 = false;

  /// Returns the resource's index in the interface.
  Expected<unsigned> declare(const Declaration &D);

  /// \p Index counts from the first register of the range; null means 0.
  Handle getHandle(unsigned Resource, llvm::Value *Index = nullptr,
                   bool NonUniform = false);

  const Resource &get(const Handle &H) const {
    return IF.Resources[H.Resource];
  }

  /// Whether a run-time choice between the two can be accessed as either.
  bool areAlike(const Handle &X, const Handle &Y) const;

  /// Treats a UAV as if it were declared `globallycoherent`.
  void makeCoherent(const Handle &H);

  /// Call this when the entry point \p F is complete. It adds what barriers and
  /// rasterizer-ordered views need.
  void finish(llvm::Function &F);

  void createBarrier(unsigned Flags);

  /// \name Constant, raw and structured buffers
  /// \p Index is the element of a structured buffer, in which \p Offset counts
  /// bytes. In a raw or constant buffer \p Index counts bytes, and \p Offset is
  /// ignored. Values are one to four numbers of 16, 32 or 64 bits.
  /// @{

  /// Reads from byte \p Offset of a constant buffer's 16-byte \p Row.
  Expected<llvm::Value *> loadConstants(const Handle &H, llvm::Type *Ty,
                                        llvm::Value *Row, unsigned Offset);
  /// Reads from \p Skip bytes after the address.
  Expected<Fetched> loadBuffer(const Handle &H, llvm::Type *Ty,
                               llvm::Value *Index, llvm::Value *Offset,
                               unsigned Skip = 0, bool WantsStatus = false);
  /// Writes those \p Values that are not null. They are of one scalar type,
  /// and may be any number.
  Error storeBuffer(const Handle &H, llvm::Value *Index, llvm::Value *Offset,
                    ArrayRef<llvm::Value *> Values);
  /// @}

  /// An atomic access to any UAV, with an `i32` or `i64`. \p Address is a
  /// buffer's index and offset, or a texel's coordinates.
  Expected<llvm::Value *> createAtomic(const Handle &H,
                                       ArrayRef<llvm::Value *> Address,
                                       AtomicKind Kind, llvm::Value *V,
                                       llvm::Value *Compared = nullptr);

  /// Gives the value before an increment, and after a decrement.
  Expected<llvm::Value *> updateCounter(const Handle &H, bool Increment);

  /// `bufinfo`: the bytes in a raw buffer, or the elements in another.
  Expected<llvm::Value *> getBufferSize(const Handle &H);

  /// \name Textures and typed buffers
  /// Texels are four of the resource's 32-bit type. A comparing `sample` gives
  /// one float.
  /// @{

  /// How many coordinates an access takes, with the layer.
  unsigned getNumCoordinates(const Handle &H) const;

  /// Without `Lod` and `DDX`, derivatives choose the level.
  Expected<Fetched> sample(const SampleOperands &Ops);
  /// Ignores the operands that select a mip level.
  Expected<Fetched> gather(const SampleOperands &Ops, unsigned Component);
  /// The clamped and the unclamped level, as a vector.
  Expected<llvm::Value *> getLevelOfDetail(const SampleOperands &Ops);

  /// Marks in the feedback map \p Map what `sample` may read. docs/d3d12.md
  /// gives the encoding.
  Error writeFeedback(const Handle &Map, const SampleOperands &Ops);
  /// \p LodOrSample may be null, and is ignored if the texture has neither.
  Expected<Fetched> loadTexel(const Handle &H, ArrayRef<llvm::Value *> Coord,
                              llvm::Value *LodOrSample,
                              ArrayRef<llvm::Value *> Offset = {},
                              bool WantsStatus = false);
  /// \p Values are four scalars of any type: see createReinterpret.
  Error storeTexel(const Handle &H, ArrayRef<llvm::Value *> Coord,
                   ArrayRef<llvm::Value *> Values,
                   llvm::Value *Sample = nullptr);

  /// `resinfo`: the size of level \p Lod and then the layers, in as many
  /// components as that takes; zeros if there is no such level.
  Expected<llvm::Value *> getTextureSize(const Handle &H, llvm::Value *Lod);
  /// These two give 1 for a resource that has no levels, or no samples.
  llvm::Value *getLevelCount(const Handle &H);
  llvm::Value *getSampleCount(const Handle &H);

  /// The render target's samples, which are pipeline state.
  llvm::Value *getRasterizerSampleCount();
  /// `samplepos`: a vector from the pixel's centre to sample \p Index of the
  /// standard pattern of \p Count; zero if there is none.
  llvm::Value *getSamplePosition(llvm::Value *Count, llvm::Value *Index);
  /// @}

private:
  // Resources.cpp
  BufferAddress getAddress(const Resource &R, llvm::Type *Ty,
                           llvm::Value *Index, llvm::Value *Offset);
  void addCounter(unsigned Owner);
  /// Visits the resource of \p H, or all that it may be.
  void forEachChoice(const Handle &H, llvm::function_ref<void(unsigned)> Visit);
  Error mismatch(const Handle &H, const char *Action) const;
  Fetched split(llvm::Value *Result, bool HasStatus);

  // Textures.cpp
  Error checkSampling(const SampleOperands &Ops) const;
  llvm::Value *getCoord(ArrayRef<llvm::Value *> Coord, unsigned Count);
  llvm::Value *getOffset(const Resource &R, ArrayRef<llvm::Value *> Offset,
                         unsigned Bits);
  llvm::Value *moveByTexels(const SampleOperands &Ops, llvm::Value *Offset);
  llvm::Type *getTexelType(const Resource &R, bool HasStatus);
  Expected<llvm::Value *> createTexelAtomic(const Handle &H,
                                            ArrayRef<llvm::Value *> Coord,
                                            AtomicKind Kind, llvm::Value *V,
                                            llvm::Value *Compared);

  ShaderBuilder &B;
  Interface &IF;
  Prologue &Start;
  /// The handles of resources that are no arrays, in this entry point.
  SmallVector<llvm::Value *, 16> Handles;
  /// The multisampled textures with one sample, which are declared as ordinary
  /// textures.
  llvm::SmallDenseSet<unsigned> OneSampleTextures;
  llvm::GlobalVariable *SamplePositions = nullptr;
  bool HasOrderedViews = false, HasUAVFence = false;
};

} // namespace shaderopt::d3d

#endif // SHADEROPT_FRONTENDS_D3D_RESOURCES_H
