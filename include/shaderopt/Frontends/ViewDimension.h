//===- ViewDimension.h - The shape of a Direct3D view -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares DXBC's enumeration of resource dimensions, which scans use too.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_FRONTENDS_VIEWDIMENSION_H
#define SHADEROPT_FRONTENDS_VIEWDIMENSION_H

#include <cstdint>

namespace shaderopt {

/// `D3D10_SB_RESOURCE_DIMENSION`.
enum class ViewDimension : uint8_t {
  Unknown,
  Buffer,
  Texture1D,
  Texture2D,
  Texture2DMS,
  Texture3D,
  TextureCube,
  Texture1DArray,
  Texture2DArray,
  Texture2DMSArray,
  TextureCubeArray,
  RawBuffer,
  StructuredBuffer
};

} // namespace shaderopt

#endif // SHADEROPT_FRONTENDS_VIEWDIMENSION_H
