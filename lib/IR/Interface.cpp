//===- Interface.cpp - What a shader shows to its host --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Implements the queries on the varyings, resources and types of an interface.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/IR/Interface.h"

using namespace shaderopt;

namespace {
struct BuiltinInfo {
  ScalarType Type;
  uint8_t Components;
  uint8_t Rows;
  bool PerVertex;
};
} // namespace

static constexpr uint8_t AnyRows = 0xff;

static constexpr BuiltinInfo Builtins[] = {
    {ScalarType::F32, 4, 0, true},
#define SHADER_BUILTIN(Name, Text, Type, Components, Rows, PerVertex)          \
  {ScalarType::Type, Components, Rows, PerVertex},
#include "shaderopt/IR/Builtins.def"
};

Varying Varying::forBuiltin(shaderopt::Builtin Kind, unsigned Rows) {
  const BuiltinInfo &Info = Builtins[unsigned(Kind)];
  Varying V;
  V.Builtin = Kind;
  V.Type = Info.Type;
  V.Components = Info.Components;
  V.Rows = Info.Rows == AnyRows ? Rows : Info.Rows;
  V.Matrix = Kind == Builtin::ObjectToWorld || Kind == Builtin::WorldToObject;
  if (Kind == Builtin::TessLevelOuter || Kind == Builtin::TessLevelInner)
    V.Rate = Rate::Patch;
  else if (Kind >= Builtin::PointIndices && Kind <= Builtin::CullPrimitive)
    V.Rate = Rate::Primitive;
  return V;
}

Interpolation Varying::getInterpolation() const {
  const bool Blends = Type == ScalarType::F32 || Type == ScalarType::F16;
  return Blends || Interpolation == Interpolation::PerVertex
             ? Interpolation
             : Interpolation::Flat;
}

bool Varying::forcesSampleRate() const {
  return Builtin == Builtin::SampleId || Builtin == Builtin::SamplePosition ||
         (Sampling == Sampling::Sample && !isBuiltin());
}

unsigned Varying::getNumLocations() const {
  const bool Wide = getBitWidth(Type) == 64 && Components > 2;
  return std::max(Rows, 1u) * (Wide ? 2 : 1);
}

void Resource::assumeR32() {
  if (!isStorageImage() || Format != ImageFormat::Unknown ||
      getBitWidth(TexelType) != 32)
    return;
  Format = isFloat(TexelType)             ? ImageFormat::R32f
           : TexelType == ScalarType::I32 ? ImageFormat::R32i
                                          : ImageFormat::R32ui;
}

std::string SourceBinding::getSlot() const {
  if (Class == RegisterClass::None)
    return Slot;
  return (getEnumName(Class) + Twine(Register) + (IsCounter ? ".counter" : ""))
      .str();
}

std::string Resource::describe() const {
  std::string Text = getSlot();
  if (Text.empty())
    Text = "the resource";
  if (!hasTexels() || Dim == Dimension::Buffer || Dim == Dimension::Subpass)
    return Text + " is of the kind " + getEnumName(Descriptor).str();

  // In the order of Dimension.
  static constexpr const char *Dimensions[] = {"1D", "2D", "3D", "cube"};
  Text += Multisampled ? " is a multisampled " : " is a ";
  Text += Dimensions[static_cast<unsigned>(Dim)];
  if (Layered)
    Text += " array";
  return Text + (isStorageImage() ? " storage image" : " texture");
}

bool Resource::isBuffer() const {
  return Descriptor == Descriptor::UniformBuffer ||
         Descriptor == Descriptor::StorageBuffer || !hasBinding();
}

bool Resource::hasTexels() const {
  return !isBuffer() && Descriptor != Descriptor::Sampler &&
         Descriptor != Descriptor::AccelerationStructure;
}

bool Resource::isStorageImage() const {
  return Descriptor == Descriptor::StorageImage ||
         Descriptor == Descriptor::StorageTexelBuffer;
}

bool Resource::hasLevels() const {
  return !Multisampled && (Descriptor == Descriptor::SampledImage ||
                           Descriptor == Descriptor::CombinedImageSampler);
}

bool Resource::hasBinding() const {
  return Descriptor != Descriptor::PushConstants &&
         Descriptor != Descriptor::ShaderRecord;
}

unsigned TexelShape::getNumAxes() const {
  switch (Dim) {
  case Dimension::D1:
  case Dimension::Buffer:
    return 1;
  case Dimension::D2:
  case Dimension::Subpass:
    return 2;
  case Dimension::D3:
  case Dimension::Cube:
    return 3;
  }
  llvm_unreachable("a covered switch");
}

static unsigned findBuiltin(ArrayRef<Varying> Varyings, Builtin Kind) {
  for (auto [Index, V] : llvm::enumerate(Varyings))
    if (V.Builtin == Kind)
      return Index;
  return Unassigned;
}

static unsigned getOrAddBuiltin(std::vector<Varying> &Varyings, Builtin Kind) {
  const unsigned Index = findBuiltin(Varyings, Kind);
  if (Index != Unassigned)
    return Index;
  Varyings.push_back(Varying::forBuiltin(Kind));
  return Varyings.size() - 1;
}

unsigned Interface::findInput(Builtin Kind) const {
  return findBuiltin(Inputs, Kind);
}

unsigned Interface::findOutput(Builtin Kind) const {
  return findBuiltin(Outputs, Kind);
}

unsigned Interface::getOrAddInput(Builtin Kind) {
  return getOrAddBuiltin(Inputs, Kind);
}

unsigned Interface::getOrAddOutput(Builtin Kind) {
  return getOrAddBuiltin(Outputs, Kind);
}

unsigned Interface::getOrAddState(StringRef Name) {
  const unsigned Index = llvm::find(States, Name) - States.begin();
  if (Index == States.size())
    States.emplace_back(Name);
  return Index;
}

static bool isPerVertex(const Varying &V) {
  return V.Rate == Rate::Vertex && Builtins[unsigned(V.Builtin)].PerVertex;
}

static unsigned getNumVertices(Primitive P) {
  switch (P) {
  case Primitive::Lines:
    return 2;
  case Primitive::Triangles:
    return 3;
  case Primitive::LinesAdjacency:
    return 4;
  case Primitive::TrianglesAdjacency:
    return 6;
  default:
    return 1;
  }
}

unsigned Interface::getInputVertexCount(const Varying &V) const {
  if (!isPerVertex(V))
    return 0;
  switch (Stage) {
  case Stage::Hull:
  case Stage::Domain:
    return MaxPatchVertices;
  case Stage::Geometry:
    return getNumVertices(Modes.InputPrimitive);
  case Stage::Pixel:
    return V.Interpolation == Interpolation::PerVertex ? 3 : 0;
  default:
    return 0;
  }
}

unsigned Interface::getOutputVertexCount(const Varying &V) const {
  // An array has at least one element, even for a mesh of nothing.
  if (Stage == Stage::Mesh)
    return std::max(V.Rate == Rate::Primitive ? Modes.OutputPrimitives
                                              : Modes.OutputVertices,
                    1u);
  return Stage == Stage::Hull && isPerVertex(V) ? Modes.OutputVertices : 0;
}
