//===- Direct3D.h - Direct3D bytecode, untranslated ---------------*- C -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Scans Direct3D shaders, and reads and writes their containers. A result is
/// never null, and has an error or the parts that its function names. The
/// library makes these structures, and may append members to all but
/// ShaderOptPart. A function that takes an index gives null past the last.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_C_DIRECT3D_H
#define SHADEROPT_C_DIRECT3D_H

#include "shaderopt-c/Layout.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Finds what shader model 1 to 6 bytecode declares, as `--target=scan` does.
/// \p Options may be null; only `from` counts.
ShaderOptResult *ShaderOptScan(const ShaderOptOptions *Options,
                               const void *Input, size_t Size);

/// Finds only the signatures of a container, which need not have any code.
ShaderOptResult *ShaderOptScanSignatures(const void *Input, size_t Size);

typedef struct ShaderOptScannedShader {
  ShaderOptStage Stage;
  /// The shader model.
  uint32_t Major, Minor;
  /// A hull shader's modes.
  ShaderOptPartitioning Partitioning;
  ShaderOptTessellatorOutput TessellatorOutput;
} ShaderOptScannedShader;

/// Null unless ShaderOptScan has succeeded.
const ShaderOptScannedShader *
ShaderOptGetScannedShader(const ShaderOptResult *Result);

/// Shader models 1 to 3 have the registers that ShaderOptRange gives them.
typedef struct ShaderOptScannedResource {
  ShaderOptRegister Register;
  /// 0 if it is unbounded.
  uint32_t Count;
  /// A `D3D10_SB_RESOURCE_DIMENSION` and a `D3D_RESOURCE_RETURN_TYPE`, or 0.
  uint32_t Dimension, Type;
  /// The bytes in a constant buffer, or in an element of a structured one.
  uint32_t Size;
  /// How the code uses a `u` register.
  bool IsRead, IsWritten, IsAtomic, HasCounter;
  /// Whether a sampler compares.
  bool Compares;
} ShaderOptScannedResource;

const ShaderOptScannedResource *
ShaderOptGetScannedResource(const ShaderOptResult *Result, size_t Index);

/// A texture that is only fetched from or queried has ShaderOptRegisterNone for
/// its sampler.
typedef struct ShaderOptScannedPair {
  ShaderOptRegister Texture, Sampler;
} ShaderOptScannedPair;

const ShaderOptScannedPair *
ShaderOptGetScannedPair(const ShaderOptResult *Result, size_t Index);

typedef enum ShaderOptSignature {
  ShaderOptInputSignature,
  ShaderOptOutputSignature,
  ShaderOptPatchSignature
} ShaderOptSignature;

typedef struct ShaderOptScannedElement {
  const char *Semantic;
  uint32_t Index, Stream, Register;
  /// A `D3D_NAME`, a `D3D_REGISTER_COMPONENT_TYPE` and a `D3D_MIN_PRECISION`.
  uint32_t SystemValue, Type, MinPrecision;
  /// The components that it occupies, and those that are read or written.
  uint8_t Mask, UsedMask;
} ShaderOptScannedElement;

const ShaderOptScannedElement *
ShaderOptGetScannedElement(const ShaderOptResult *Result,
                           ShaderOptSignature Signature, size_t Index);

typedef struct ShaderOptPart {
  /// Such as `SHEX`, without a NUL.
  char Name[4];
  const void *Data;
  size_t Size;
} ShaderOptPart;

/// Finds the parts of a DXBC container. They point into \p Input.
ShaderOptResult *ShaderOptReadContainer(const void *Input, size_t Size,
                                        bool VerifyChecksum);

const ShaderOptPart *ShaderOptGetPart(const ShaderOptResult *Result,
                                      size_t Index);

/// The result's output is a container with the right checksum.
ShaderOptResult *ShaderOptWriteContainer(const ShaderOptPart *Parts,
                                         size_t Count);

#ifdef __cplusplus
}
#endif

#endif // SHADEROPT_C_DIRECT3D_H
