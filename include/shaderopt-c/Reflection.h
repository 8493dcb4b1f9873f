//===- Reflection.h - Reflection without JSON ---------------------*- C -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares the reflection that a host needs to create a pipeline, as C
/// structures. They exist with the option `reflect`, and live as long as the
/// result. The library allocates them, and later versions may append members.
/// Each function returns null past the last index.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_C_REFLECTION_H
#define SHADEROPT_C_REFLECTION_H

#include "shaderopt-c/ShaderOpt.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum ShaderOptDescriptor {
  ShaderOptUniformBuffer,
  ShaderOptStorageBuffer,
  ShaderOptUniformTexelBuffer,
  ShaderOptStorageTexelBuffer,
  ShaderOptSampledImage,
  ShaderOptStorageImage,
  ShaderOptSampler,
  ShaderOptCombinedImageSampler,
  ShaderOptInputAttachment,
  ShaderOptAccelerationStructure,
  ShaderOptPushConstants,
  ShaderOptShaderRecord
} ShaderOptDescriptor;

typedef enum ShaderOptDimension {
  ShaderOptDimension1D,
  ShaderOptDimension2D,
  ShaderOptDimension3D,
  ShaderOptDimensionCube,
  ShaderOptDimensionBuffer,
  ShaderOptDimensionSubpass
} ShaderOptDimension;

typedef enum ShaderOptScalarType {
  ShaderOptF32,
  ShaderOptU32,
  ShaderOptI32,
  ShaderOptF16,
  ShaderOptU16,
  ShaderOptI16,
  ShaderOptF64,
  ShaderOptU64,
  ShaderOptI64,
  ShaderOptU8,
  ShaderOptI8,
  ShaderOptBool
} ShaderOptScalarType;

typedef struct ShaderOptShader {
  ShaderOptStage Stage;
  /// The name of the first entry point.
  const char *EntryPoint;
  uint32_t WorkgroupSize[3];
  /// The wave size that the host must ask for, or 0.
  uint32_t WaveSize;
  /// The number of input and output control points or vertices, or 0.
  uint32_t InputVertices, OutputVertices;
} ShaderOptShader;

/// Null after an error or without the option `reflect`.
const ShaderOptShader *ShaderOptGetShader(const ShaderOptResult *Result);

typedef struct ShaderOptResource {
  /// Empty if it is not known.
  const char *Name;
  const char *Slot;
  ShaderOptRegister Register;
  /// The sampler that the translation has combined with it, if there is one.
  ShaderOptRegister Sampler;
  ShaderOptDescriptor Descriptor;
  /// SHADEROPT_AUTOMATIC for what has no binding.
  uint32_t Set, Binding;
  /// 0 for an unbounded array.
  uint32_t Count;
  /// A buffer's bytes, and those of each of its elements; 0 if not known.
  uint32_t Size, Stride;
  /// These apply to textures, images and texel buffers.
  ShaderOptDimension Dimension;
  ShaderOptScalarType TexelType;
  bool IsLayered, IsMultisampled, Compares;
  /// An atomic access counts as neither of the other two.
  bool IsRead, IsWritten, IsAtomic;
} ShaderOptResource;

const ShaderOptResource *ShaderOptGetResource(const ShaderOptResult *Result,
                                              size_t Index);

typedef struct ShaderOptVarying {
  /// Each of these texts is empty if it does not apply.
  const char *Name, *Builtin, *Semantic;
  uint32_t SemanticIndex;
  /// SHADEROPT_AUTOMATIC for a built-in.
  uint32_t Location;
  uint32_t FirstComponent, Components;
  /// The length of an array, or 0.
  uint32_t Rows;
  ShaderOptScalarType Type;
} ShaderOptVarying;

const ShaderOptVarying *ShaderOptGetInputVarying(const ShaderOptResult *Result,
                                                 size_t Index);
const ShaderOptVarying *ShaderOptGetOutputVarying(const ShaderOptResult *Result,
                                                  size_t Index);

typedef struct ShaderOptSpecConstant {
  const char *Name;
  uint32_t ID;
  ShaderOptScalarType Type;
  /// The bits of its default value.
  uint64_t Default;
} ShaderOptSpecConstant;

const ShaderOptSpecConstant *
ShaderOptGetSpecConstant(const ShaderOptResult *Result, size_t Index);

typedef enum ShaderOptRequirement {
  /// A name that the option `feature` takes.
  ShaderOptRequiredFeature,
  ShaderOptRequiredVulkanFeature,
  ShaderOptRequiredVulkanProperty,
  ShaderOptRequiredExtension
} ShaderOptRequirement;

/// The name of something that the device must have.
const char *ShaderOptGetRequirement(const ShaderOptResult *Result,
                                    ShaderOptRequirement Kind, size_t Index);

#ifdef __cplusplus
}
#endif

#endif // SHADEROPT_C_REFLECTION_H
