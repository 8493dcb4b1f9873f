//===- ResourceDefinitions.h - The RDEF part --------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Reads and writes the RDEF part, in which fxc records the names and layouts
/// of a shader's resources. A shader runs without it, and many ship without it.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_FRONTENDS_CONTAINER_RESOURCEDEFINITIONS_H
#define SHADEROPT_FRONTENDS_CONTAINER_RESOURCEDEFINITIONS_H

#include "shaderopt/Frontends/Container/Container.h"
#include <vector>

namespace shaderopt::container {

/// `D3D_SHADER_INPUT_TYPE`.
enum class BindingKind : uint32_t {
  ConstantBuffer,
  TextureBuffer,
  Texture,
  Sampler,
  TypedUAV,
  Structured,
  StructuredUAV,
  Raw,
  RawUAV,
  Append,
  Consume,
  StructuredUAVWithCounter,
};

struct BindingDefinition {
  StringRef Name;
  BindingKind Kind = BindingKind::ConstantBuffer;
  /// `D3D_RESOURCE_RETURN_TYPE`, `D3D_SRV_DIMENSION`.
  uint32_t ReturnType = 0, Dimension = 0;
  uint32_t Samples = 0;
  /// The count is 0 if it is unbounded.
  uint32_t Register = 0, Count = 0, Space = 0;
  /// The number of the range in shader model 5.1.
  uint32_t ID = 0;
  uint8_t Components = 1;
  bool Compares = false;

  /// The letter of its registers: `b`, `t`, `s` or `u`.
  char getRegisterLetter() const;
};

/// `D3D_SHADER_VARIABLE_CLASS`.
enum class TypeClass : uint16_t {
  Scalar,
  Vector,
  RowMajorMatrix,
  ColumnMajorMatrix,
  Object,
  Struct,
  InterfaceClass,
  InterfacePointer,
};

/// `D3D_SHADER_VARIABLE_TYPE`, less most objects. Direct3D 9 has the same
/// numbers.
enum class BaseType : uint16_t {
  Void = 0,
  Bool = 1,
  Int = 2,
  Float = 3,
  Texture = 5,
  Texture1D,
  Texture2D,
  Texture3D,
  TextureCube,
  Sampler,
  Sampler1D,
  Sampler2D,
  Sampler3D,
  SamplerCube,
  UInt = 19,
  Double = 39,
  Min8Float = 52,
  Min10Float,
  Min16Float,
  Min12Int,
  Min16Int,
  Min16UInt,
};

/// A variable of a buffer, or a member of a struct.
struct VariableDefinition {
  StringRef Name;
  /// From the start of the buffer or the struct.
  uint32_t Offset = 0;
  /// An index into `ResourceDefinitions::Types`.
  unsigned Type = 0;
  /// Only variables have these.
  uint32_t Size = 0;
  bool Used = true;
  /// The bytes of its default value, or nothing.
  ArrayRef<uint8_t> Default;
};

struct TypeDefinition {
  /// Empty before shader model 5.
  StringRef Name;
  TypeClass Class = TypeClass::Scalar;
  BaseType Base = BaseType::Void;
  /// `Elements` is 0 unless it is an array.
  uint16_t Rows = 0, Columns = 0, Elements = 0;
  std::vector<VariableDefinition> Members;

  /// How many 16-byte registers one element of a numeric type takes.
  unsigned getNumRegisters() const;
};

/// `D3D_CBUFFER_TYPE`.
enum class BufferKind : uint32_t { Constants, Texture, Interfaces, Element };

struct BufferDefinition {
  StringRef Name;
  BufferKind Kind = BufferKind::Constants;
  uint32_t Size = 0;
  std::vector<VariableDefinition> Variables;
};

/// The contents of an RDEF part. Nothing is validated: an enumeration may hold
/// any value, and the definitions may disagree with the code.
struct ResourceDefinitions {
  static constexpr unsigned MaxTypeDepth = 32;
  /// The limit on buffers, on bindings, and on variables and their members,
  /// each counted as often as it would be printed.
  static constexpr unsigned MaxEntries = 1 << 16;

  StringRef Creator;
  std::vector<BindingDefinition> Bindings;
  std::vector<BufferDefinition> Buffers;
  /// A type comes after those of its members.
  std::vector<TypeDefinition> Types;
};

/// Empty if \p File has no such part.
Expected<ResourceDefinitions> readResourceDefinitions(const Container &File);

constexpr StringRef DefinitionsPart = "RDEF";

/// Appends the bytes of that part, in the layout of the shader model. \p Stage
/// is the number that the version token of the code has for it.
void writeResourceDefinitions(const ResourceDefinitions &Definitions,
                              unsigned Stage, uint8_t Major, uint8_t Minor,
                              SmallVectorImpl<uint8_t> &Out);

} // namespace shaderopt::container

#endif // SHADEROPT_FRONTENDS_CONTAINER_RESOURCEDEFINITIONS_H
