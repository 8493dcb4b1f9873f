//===- Job.h ----------------------------------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// What the runner asks an executor to do, in terms that suit both Vulkan and
/// OpenGL. Enumerations are the names that README.md uses; each executor maps
/// them to its API.
///
//===----------------------------------------------------------------------===//

#ifndef CONFORMANCE_JOB_H
#define CONFORMANCE_JOB_H

#include <algorithm>
#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

using ByteVector = std::vector<uint8_t>;
using Extent = std::array<uint32_t, 3>;

/// Appends the bytes of \p Value.
template <typename T> void appendBytes(ByteVector &Bytes, const T &Value) {
  const auto *First = reinterpret_cast<const uint8_t *>(&Value);
  Bytes.insert(Bytes.end(), First, First + sizeof(T));
}

namespace job {

struct Shader {
  std::string Stage;
  std::string Entry;
  std::string File;
};

struct Binding {
  uint32_t Set;
  uint32_t Binding;
  uint32_t Count;
  std::string Descriptor;
};

struct Attribute {
  uint32_t Location;
  std::string Format;
  uint32_t Stride;
  bool PerInstance;
};

struct Raster {
  std::string Topology;
  uint32_t ControlPoints;
  std::vector<job::Attribute> Attributes;
  /// By output location; empty where a location has no target.
  std::vector<std::string> TargetFormats;
  /// Empty without a depth buffer.
  std::string DepthCompare;
  uint32_t Samples;
  std::string Cull;
  uint32_t ClipDistances;
  /// Whether a target becomes source 0 plus source 1 times what it held.
  bool DualSource;
};

/// A group of a ray tracing pipeline. The numbers are positions among its
/// shaders.
struct RayGroup {
  /// "generation", "miss", "hit" or "callable".
  std::string Table;
  std::optional<uint32_t> Shader;
  std::optional<uint32_t> ClosestHit;
  std::optional<uint32_t> AnyHit;
  std::optional<uint32_t> Intersection;
};

struct Pipeline {
  std::vector<job::Shader> Shaders;
  std::vector<job::Binding> Bindings;
  /// Present for a pipeline that draws.
  std::optional<job::Raster> Raster;
  /// Empty unless the pipeline traces rays.
  std::vector<job::RayGroup> RayGroups;
  /// In bytes.
  uint32_t PushConstantSize;
  /// On OpenGL: "opengl" for a context that has clip control, "classic" for one
  /// that does without, or "es".
  std::string Context;
};

struct Image {
  std::string Type;
  std::string Format;
  Extent Size;
  uint32_t Layers;
  uint32_t Samples;
  /// The initial bytes of each mip level. Those of a multisampled image are
  /// ignored.
  std::vector<ByteVector> Levels;

  bool isDepth() const { return Format == "d32f" || Format == "d16"; }
  Extent levelSize(uint32_t Level) const {
    return {std::max(Size[0] >> Level, 1u), std::max(Size[1] >> Level, 1u),
            std::max(Size[2] >> Level, 1u)};
  }
};

struct Sampler {
  std::string Min;
  std::string Mag;
  std::string Mip;
  std::array<std::string, 3> Address;
  std::string Border;
  /// Empty unless this is a comparison sampler.
  std::string Compare;
  float LodBias;
  float MinLod;
  float MaxLod;
};

/// A triangle, of nine numbers, or a box, of six, in an acceleration structure.
struct Instance {
  std::vector<float> Shape;
  std::array<std::array<float, 4>, 3> Rows;
  uint32_t Id;
  uint32_t HitGroup;
  bool Opaque;
};

/// A part of the push constants or of a shader record: these bytes, then the
/// device address of the buffer or scene, if one is named.
struct Argument {
  ByteVector Bytes;
  std::string AddressOf;
};

/// One array element of a binding. The binding's kind says which members count.
struct Descriptor {
  /// A buffer, image or scene of the run; empty for null.
  std::string Resource;
  std::string Format;
  std::optional<job::Sampler> Sampler;
};

struct Target {
  /// Empty where a location has no target.
  std::string Image;
  /// The bits of four floats or integers, as the format wants them.
  std::array<uint32_t, 4> Clear;
};

struct Draw {
  uint32_t Vertices;
  uint32_t Instances;
  int32_t FirstVertex;
  uint32_t FirstInstance;
  /// On OpenGL, the location of the uniform that takes the first vertex of a
  /// draw without indices, if the vertex shader has one.
  std::optional<int32_t> FirstVertexUniform;
  /// One for each attribute of the pipeline.
  std::vector<std::string> VertexBuffers;
  /// Holds 32-bit indices; empty for a draw without them.
  std::string IndexBuffer;
  std::array<uint32_t, 2> Size;
  uint32_t Layers;
  std::array<float, 6> Viewport;
  std::vector<job::Target> Targets;
  /// Empty without a depth buffer.
  std::string DepthImage;
  float DepthClear;
};

struct Pass {
  size_t Pipeline;
  /// One list for each binding of the pipeline.
  std::vector<std::vector<job::Descriptor>> Descriptors;
  std::vector<job::Argument> PushConstants;
  /// The shader record of each ray group of the pipeline.
  std::vector<std::vector<job::Argument>> Records;
  /// The workgroups of a dispatch or a mesh draw, or the rays to generate.
  std::optional<Extent> Groups;
  std::optional<job::Draw> Draw;
  /// On OpenGL, what the host sets by name: the binding of each uniform block,
  /// and the value of each sampler or `int` uniform.
  std::map<std::string, uint32_t> Blocks;
  std::map<std::string, int32_t> Uniforms;
};

struct Run {
  std::map<std::string, ByteVector> Buffers;
  std::map<std::string, job::Image> Images;
  /// Acceleration structures.
  std::map<std::string, std::vector<job::Instance>> Scenes;
  std::vector<job::Pass> Passes;
  /// Buffers and images (level 0) to hand back.
  std::vector<std::string> Read;
};

/// A member of a Vulkan feature structure.
struct Feature {
  std::string Name;
  /// The structure's `sType`, and the member's position among its flags.
  uint32_t Structure;
  uint32_t Index;
};

/// All that a Vulkan device is created with.
struct Device {
  std::vector<job::Feature> Features;
  std::vector<std::string> Extensions;
};

struct Job {
  /// If present, the job runs on such a device under the validation layer.
  std::optional<job::Device> Device;
  std::vector<job::Pipeline> Pipelines;
  std::vector<job::Run> Runs;
};

} // namespace job

using RunResult = std::map<std::string, ByteVector>;

#endif // CONFORMANCE_JOB_H
