//===- Program.h - What a DXIL module's metadata says -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares what DXIL's metadata says about a program: its entry points, with
/// their modes and signatures, and its resources.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_FRONTENDS_DXIL_PROGRAM_H
#define SHADEROPT_LIB_FRONTENDS_DXIL_PROGRAM_H

#include "Bitcode.h"
#include "shaderopt/Frontends/D3D/Resources.h"
#include "shaderopt/Frontends/D3D/Varyings.h"

namespace shaderopt::dxil {

struct ResourceRange {
  d3d::Declaration Declaration;
  /// What `createHandle` calls it, among those of its class.
  unsigned ID;
  /// In a library, the global that stands for it.
  bc::ValueID Symbol;
  /// DXIL's number for the type of a texel's components.
  unsigned ComponentType = 0;
};

struct Entry {
  /// Null for a hull shader that passes its control points through.
  const bc::Function *Body = nullptr;
  /// Without C++ mangling.
  StringRef Name;
  shaderopt::Stage Stage = Stage::Compute;
  shaderopt::Modes Modes;
  bc::NodeID Signatures = bc::None;
  /// A hull shader's second phase.
  const bc::Function *PatchConstants = nullptr;
  float MaxTessFactor = 0;
  /// Direct3D's numbers for two of the modes, which tell more cases apart.
  unsigned Partitioning = 0, TessellatorOutput = 0;
  /// The bytes in a ray's or a mesh's payload, and in hit attributes.
  unsigned PayloadSize = 0, AttributeSize = 0;
};

struct Program {
  /// The shader model is 6.`Minor`.
  unsigned Minor = 0;
  bool IsLibrary = false;
  /// Whether `half` and `i16` are native 16-bit types, and not minimum
  /// precision.
  bool Has16BitTypes = false;
  /// Whether typed loads may read unordered access views of any format.
  bool LoadsAnyFormat = false;
  /// Whether all arithmetic is precise.
  bool IsPrecise = false;
  /// Whether dxbc2dxil converted it from DXBC.
  bool IsConverted = false;
  SmallVector<Entry, 1> Entries;
  SmallVector<ResourceRange, 8> Resources;
};

Error readProgram(const bc::Module &M, Program &P);

/// Reads only that part of a program.
Error readResources(const bc::Module &M, SmallVectorImpl<ResourceRange> &Out);

/// An element of a signature, which may be an array.
struct SignatureElement {
  /// Its first row; the others follow it in their registers.
  d3d::Element First;
  SmallVector<unsigned, 4> SemanticIndices;
};

/// Visits the elements of \p E in the order of their IDs.
Error readSignature(const bc::Module &M, const Entry &E,
                    d3d::SignatureKind Kind,
                    llvm::function_ref<void(SignatureElement &)> Visit);

/// The class of DXIL's number for it.
std::optional<RegisterClass> getRegisterClass(uint64_t Number);

/// The type of a texel's components, from DXIL's number for it.
ScalarType getTexelType(uint64_t ComponentType, bool Has64BitAtomics);

} // namespace shaderopt::dxil

#endif // SHADEROPT_LIB_FRONTENDS_DXIL_PROGRAM_H
