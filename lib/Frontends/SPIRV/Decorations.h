//===- Decorations.h - What decorates an id ---------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Holds the decorations of an id or of a struct's member that affect the
/// output.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_FRONTENDS_SPIRV_DECORATIONS_H
#define SHADEROPT_LIB_FRONTENDS_SPIRV_DECORATIONS_H

#include "shaderopt/IR/Interface.h"
#include "shaderopt/SPIRV/Binary.h"

namespace shaderopt::spirv {

struct Decorations {
  /// The words of a member's name.
  ArrayRef<uint32_t> MemberName;

  uint32_t BuiltIn = Unassigned;
  uint32_t Location = Unassigned;
  uint32_t Component = Unassigned;
  uint32_t Index = Unassigned;
  uint32_t Stream = Unassigned;
  uint32_t XfbBuffer = Unassigned;
  uint32_t XfbStride = Unassigned;
  uint32_t Set = Unassigned;
  uint32_t Binding = Unassigned;
  uint32_t AttachmentIndex = Unassigned;
  uint32_t SpecId = Unassigned;
  uint32_t Offset = Unassigned;
  uint32_t ArrayStride = 0;
  uint32_t MatrixStride = 0;

  std::optional<shaderopt::Interpolation> Interpolation;
  std::optional<shaderopt::Sampling> Sampling;
  std::optional<shaderopt::Rate> Rate;

  bool Block = false;
  bool BufferBlock = false;
  bool RowMajor = false;
  bool Invariant = false;
  bool NonWritable = false;
  bool Aliased = false;
  bool Coherent = false;
  bool Volatile = false;
  bool Relaxed = false;
  /// Whether it has a decoration that only the kept SPIR-V can express.
  bool HasUnknown = false;

  /// Takes a decoration and its parameters. Returns false for one whose meaning
  /// the IR cannot keep.
  bool add(ArrayRef<uint32_t> Words);
};

/// Whether a decoration only permits something, or only informs tools.
bool isHint(spv::Decoration Kind);

} // namespace shaderopt::spirv

#endif // SHADEROPT_LIB_FRONTENDS_SPIRV_DECORATIONS_H
