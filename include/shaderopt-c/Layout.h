//===- Layout.h - The host's layout and state ---------------------*- C -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares typed forms of the options that say where a host keeps descriptors,
/// state and varyings. Each function copies its arguments, and returns null or
/// an error message, as ShaderOptSetOption does. A structure that is all zeros
/// has the defaults.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_C_LAYOUT_H
#define SHADEROPT_C_LAYOUT_H

#include "shaderopt-c/ShaderOpt.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum ShaderOptViews {
  ShaderOptViewsAll,
  ShaderOptViewsBuffers,
  ShaderOptViewsImages
} ShaderOptViews;

/// Registers that are consecutive elements of one binding, as in `--range`. The
/// constants `c`, `i` and `b` of shader models 1 to 3 count as `b0`, `b1` and
/// `b2`, and their sampler `n` as `t<n>` with `s<n>`.
typedef struct ShaderOptRange {
  ShaderOptRegister First;
  /// 0 if it is unbounded.
  uint32_t Count;
  ShaderOptStage Stage;
  /// A register may have one range as a buffer, and another as an image.
  ShaderOptViews Holds;
  /// Whether it holds combined image samplers, and if so of which sampler. A
  /// pair with ShaderOptRegisterNone serves fetches and queries.
  bool IsCombined;
  ShaderOptRegister Sampler;
  /// Any number of ranges may share these.
  uint32_t Set, Binding;
  /// The array element of the binding that the first register maps to.
  uint32_t Offset;
  /// Whether a word of the push constants is added to `Offset` at run time, and
  /// the byte offset of that word.
  bool HasOffsetAt;
  uint32_t OffsetAt;
  /// Whether a counter is an OpenGL atomic counter, and its byte offset.
  bool IsAtomic;
  uint32_t AtomicOffset;
} ShaderOptRange;

const char *ShaderOptAddRanges(ShaderOptOptions *Options,
                               const ShaderOptRange *Ranges, size_t Count);

/// A constant buffer that lies in the push constants, as in `--push-range`.
typedef struct ShaderOptPushRange {
  uint32_t Space, Register;
  ShaderOptStage Stage;
  /// Both are in bytes.
  uint32_t Offset, Size;
} ShaderOptPushRange;

const char *ShaderOptAddPushRanges(ShaderOptOptions *Options,
                                   const ShaderOptPushRange *Ranges,
                                   size_t Count);

typedef enum ShaderOptStateSource {
  ShaderOptStateFixed,
  ShaderOptStateSpecialized,
  /// The uniform buffer whose layout docs/state.md gives.
  ShaderOptStateUniform,
  /// A uniform buffer of the host's own.
  ShaderOptStateHostBuffer
} ShaderOptStateSource;

/// One piece of pipeline state, as in `--state`.
typedef struct ShaderOptState {
  ShaderOptStateSource Source;
  /// The bits of each component of a fixed value.
  uint32_t Bits[4];
  /// The first component's specialization constant; the others follow it.
  uint32_t SpecID;
  /// The binding of the host's buffer, and the byte offset in it.
  uint32_t Set, Binding, Offset;
} ShaderOptState;

/// \p Name has its index, as in "clip-plane2".
const char *ShaderOptSetState(ShaderOptOptions *Options, const char *Name,
                              const ShaderOptState *State);

/// The location of a semantic.
typedef struct ShaderOptPlace {
  const char *Semantic;
  uint32_t Index;
  uint32_t Location;
} ShaderOptPlace;

/// Moves the inputs that are listed, as `--place-inputs` does.
const char *ShaderOptPlaceInputs(ShaderOptOptions *Options,
                                 const ShaderOptPlace *Places, size_t Count);

/// Makes the shader write exactly these outputs beside its built-ins, as
/// `--place-outputs` does. Those that it lacks are zero.
const char *ShaderOptPlaceOutputs(ShaderOptOptions *Options,
                                  const ShaderOptPlace *Places, size_t Count);

/// These two have Direct3D's numbers.
typedef enum ShaderOptPartitioning {
  ShaderOptPartitioningNone,
  ShaderOptPartitioningInteger,
  ShaderOptPartitioningPow2,
  ShaderOptPartitioningFractionalOdd,
  ShaderOptPartitioningFractionalEven
} ShaderOptPartitioning;
typedef enum ShaderOptTessellatorOutput {
  ShaderOptTessellatorNone,
  ShaderOptTessellatorPoints,
  ShaderOptTessellatorLines,
  ShaderOptTessellatorCw,
  ShaderOptTessellatorCcw
} ShaderOptTessellatorOutput;

/// Tells a domain shader what its hull shader declares, as `--hull-modes` does.
const char *ShaderOptSetHullModes(ShaderOptOptions *Options,
                                  ShaderOptPartitioning Partitioning,
                                  ShaderOptTessellatorOutput Output);

/// A part of each vertex's record, as in `D3D11_SO_DECLARATION_ENTRY`.
typedef struct ShaderOptStreamEntry {
  uint32_t Stream;
  /// Null for a gap.
  const char *Semantic;
  uint32_t Index;
  uint8_t FirstComponent, Components, Buffer;
} ShaderOptStreamEntry;

/// Adds to stream output, as `--xfb` does. A buffer without a stride is packed.
const char *ShaderOptAddStreamOutput(ShaderOptOptions *Options,
                                     const ShaderOptStreamEntry *Entries,
                                     size_t Count, const uint32_t *Strides,
                                     size_t NumStrides);

#ifdef __cplusplus
}
#endif

#endif // SHADEROPT_C_LAYOUT_H
