//===- Reflection.h - The reflection ----------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Describes a shader to the program that runs it. docs/reflection.md has the
/// meaning of each part, under the names that the JSON gives them.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_ANALYSIS_REFLECTION_H
#define SHADEROPT_ANALYSIS_REFLECTION_H

#include "shaderopt/IR/Interface.h"

namespace shaderopt {

/// What source text calls a resource, for a host that binds by name.
struct ResourceNames {
  /// Each block, sampler or image that is declared for it.
  std::vector<std::string> Declarations;
  /// The `int` uniforms for its numbers of levels and samples, if it has them.
  std::string Levels, Samples;
};

/// A resource that the output declares. Its indices of other resources mean
/// nothing here: the fields below stand for them.
struct ReflectedResource : Resource {
  bool Read = false;
  bool Written = false;
  /// An atomic access counts as neither of the two above.
  bool Atomic = false;
  /// Whether its counter is used, and so is a resource of its own.
  bool HasCounter = false;
  /// The sampler of a pair that the translation has combined.
  std::optional<SourceBinding> CombinedSampler;
  /// The samplers that filter this texture.
  std::vector<SourceBinding> Samplers;
  /// For OpenCL, its first argument of the kernel.
  unsigned Argument = Unassigned;
  ResourceNames GLSLNames;
};

struct Reflection {
  shaderopt::Stage Stage = Stage::Compute;
  std::vector<EntryPoint> EntryPoints;
  shaderopt::Modes Modes;
  unsigned CodeSize = 0;

  /// Push constants and shader records are among these.
  std::vector<ReflectedResource> Resources;
  /// What the resources' `Layout` refers to.
  std::vector<DataType> Types;
  std::vector<Varying> Inputs, Outputs;
  /// For each of those, its name in OpenGL's GLSL, or an empty one.
  std::vector<std::string> InputNames, OutputNames;
  std::vector<SpecConstant> SpecConstants;
  /// The location of the uniform that the host sets to a draw's first vertex.
  unsigned FirstVertexUniform = Unassigned;

  /// The names that `--feature` takes. All these texts are constants.
  std::vector<StringRef> Features;
  /// Whether the next two lists apply.
  bool IsForVulkan = false;
  /// The features that the host must enable, and the properties that it must
  /// check.
  std::vector<StringRef> VulkanFeatures, VulkanProperties;
  std::vector<StringRef> Extensions;
};

std::string toJSON(const Reflection &R);

} // namespace shaderopt

#endif // SHADEROPT_ANALYSIS_REFLECTION_H
