//===- RootSignatures.h - Root signatures in a container --------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Finds serialized root signatures: in the RTS0 part of a shader, or among the
/// subobjects in a library's RDAT part.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_FRONTENDS_CONTAINER_ROOTSIGNATURES_H
#define SHADEROPT_FRONTENDS_CONTAINER_ROOTSIGNATURES_H

#include "shaderopt/Frontends/Container/Container.h"

namespace shaderopt::container {

struct SerializedRootSignature {
  /// A subobject's name, or nothing.
  StringRef Name;
  ByteReader Data;
  /// The shaders that it is associated with, directly or through a hit group.
  /// If this is empty, it applies to all shaders.
  SmallVector<StringRef, 4> Shaders;
};

/// The root signatures in \p Bytes, which are a container or else one signature
/// by itself.
Expected<SmallVector<SerializedRootSignature, 1>>
findRootSignatures(ArrayRef<uint8_t> Bytes);

} // namespace shaderopt::container

#endif // SHADEROPT_FRONTENDS_CONTAINER_ROOTSIGNATURES_H
