//===- RootSignatures.h - Root signatures in a container --------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Finds the RTS0 part of a shader, or the subobjects in a library's RDAT part.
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
  /// The shaders that associations give it to, directly or through a hit group.
  /// If there are none, it is for all.
  SmallVector<StringRef, 4> Shaders;
};

/// The root signatures in \p Bytes, which are a container or else one signature
/// by itself.
Expected<SmallVector<SerializedRootSignature, 1>>
findRootSignatures(ArrayRef<uint8_t> Bytes);

} // namespace shaderopt::container

#endif // SHADEROPT_FRONTENDS_CONTAINER_ROOTSIGNATURES_H
