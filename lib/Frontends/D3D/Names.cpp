//===- Names.cpp - Names and layouts of resources -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Matches RDEF's definitions to resources by register, and converts their
/// types.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Frontends/D3D/Names.h"
#include "shaderopt/IR/Interface.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::container;

constexpr unsigned NumComponents = 4;
constexpr unsigned RegisterSize = NumComponents * sizeof(uint32_t);

static std::optional<ScalarType> getScalarType(BaseType Base) {
  // Minimum precision takes 32 bits in a buffer.
  switch (Base) {
  case BaseType::Bool:
    return ScalarType::Bool;
  case BaseType::Int:
  case BaseType::Min12Int:
  case BaseType::Min16Int:
    return ScalarType::I32;
  case BaseType::UInt:
  case BaseType::Min16UInt:
    return ScalarType::U32;
  case BaseType::Float:
  case BaseType::Min8Float:
  case BaseType::Min10Float:
  case BaseType::Min16Float:
    return ScalarType::F32;
  case BaseType::Double:
    return ScalarType::F64;
  default:
    return std::nullopt;
  }
}

namespace {

/// Converts types by the packing rules of constant buffers: each element of an
/// array and each vector of a matrix starts a register.
class LayoutBuilder {
public:
  LayoutBuilder(const ResourceDefinitions &Defs, Interface &IF)
      : Defs(Defs), IF(IF), Converted(Defs.Types.size()) {}

  unsigned convert(const BufferDefinition &Buffer) {
    return addStruct(Buffer.Name, Buffer.Variables).Type;
  }

private:
  /// Without a size if it holds no data, as a texture does.
  struct Layout {
    unsigned Type = Unassigned;
    uint64_t Size = 0;
  };

  Layout add(DataType Type, uint64_t Size);
  Layout addArray(Layout Element, unsigned Length);
  Layout addStruct(StringRef Name, ArrayRef<VariableDefinition> Members);
  Layout addNumeric(const TypeDefinition &Type);
  Layout convert(unsigned Index);

  const ResourceDefinitions &Defs;
  Interface &IF;
  SmallVector<std::optional<Layout>, 16> Converted;
};

} // namespace

LayoutBuilder::Layout LayoutBuilder::add(DataType Type, uint64_t Size) {
  if (Size == 0 || Size > MaxUniformBufferSize)
    return {};
  IF.Types.push_back(std::move(Type));
  return {static_cast<unsigned>(IF.Types.size() - 1), Size};
}

LayoutBuilder::Layout LayoutBuilder::addArray(Layout Element, unsigned Length) {
  DataType Array;
  Array.Kind = DataKind::Array;
  Array.Element = Element.Type;
  Array.Length = Length;
  Array.Stride = alignTo(Element.Size, RegisterSize);
  const uint64_t Size = uint64_t{Array.Stride} * (Length - 1) + Element.Size;
  return add(std::move(Array), Size);
}

LayoutBuilder::Layout
LayoutBuilder::addStruct(StringRef Name, ArrayRef<VariableDefinition> Members) {
  DataType Struct;
  Struct.Kind = DataKind::Struct;
  Struct.Name = Name;
  Struct.Members.reserve(Members.size());
  uint64_t Size = 0;
  for (const VariableDefinition &Member : Members) {
    const Layout Content = convert(Member.Type);
    if (!Content.Size)
      continue;
    Struct.Members.push_back({Member.Name.str(), Member.Offset, Content.Type});
    Size = std::max(Size, Member.Offset + Content.Size);
  }
  // `packoffset` may put them in any order.
  sort(Struct.Members, [](const DataMember &X, const DataMember &Y) {
    return std::tie(X.Offset, X.Type, X.Name) <
           std::tie(Y.Offset, Y.Type, Y.Name);
  });
  return add(std::move(Struct), Size);
}

LayoutBuilder::Layout LayoutBuilder::addNumeric(const TypeDefinition &Type) {
  const std::optional<ScalarType> Scalar = getScalarType(Type.Base);
  if (!Scalar || Type.Rows - 1u >= NumComponents ||
      Type.Columns - 1u >= NumComponents)
    return {};
  const bool ByColumn = Type.Class == TypeClass::ColumnMajorMatrix;
  const unsigned Count = ByColumn ? Type.Columns : Type.Rows;
  DataType Vector;
  Vector.Scalar = *Scalar;
  Vector.Components = ByColumn ? Type.Rows : Type.Columns;
  const unsigned Size =
      Vector.Components *
      (Scalar == ScalarType::F64 ? sizeof(double) : sizeof(float));
  if (Count == 1)
    return add(Vector, Size);
  // Targets have only matrices of floats, with at least two rows and columns.
  if (Vector.Components == 1 || !isFloat(*Scalar))
    return addArray(add(Vector, Size), Count);

  DataType Matrix = Vector;
  Matrix.Components = Type.Rows;
  Matrix.Columns = Type.Columns;
  Matrix.RowMajor = !ByColumn;
  Matrix.Stride = alignTo(Size, RegisterSize);
  return add(Matrix, Matrix.Stride * (Count - 1) + Size);
}

/// The reader has limited the depth of this recursion.
LayoutBuilder::Layout LayoutBuilder::convert(unsigned Index) {
  if (const std::optional<Layout> &Known = Converted[Index])
    return *Known;
  const TypeDefinition &Type = Defs.Types[Index];
  Layout Result = Type.Class <= TypeClass::ColumnMajorMatrix
                      ? addNumeric(Type)
                      : addStruct(Type.Name, Type.Members);
  if (Type.Elements)
    Result = addArray(Result, Type.Elements);
  Converted[Index] = Result;
  return Result;
}

static auto getPlace(const BindingDefinition &Binding) {
  return std::tuple(Binding.getRegisterLetter(), Binding.Space,
                    Binding.Register);
}

/// The binding that holds the first register of \p R, in a sorted list.
static const BindingDefinition *findBinding(ArrayRef<BindingDefinition> Sorted,
                                            const Resource &R) {
  const char Letter = getEnumName(R.Class).front();
  const auto *After = partition_point(Sorted, [&](const BindingDefinition &D) {
    return getPlace(D) <= std::tuple(Letter, R.Space, R.Register);
  });
  if (After == Sorted.begin())
    return nullptr;
  const BindingDefinition &Binding = After[-1];
  const bool Holds =
      Binding.getRegisterLetter() == Letter && Binding.Space == R.Space &&
      R.Register - Binding.Register < std::max(Binding.Count, 1u);
  return Holds ? &Binding : nullptr;
}

void d3d::addNames(ResourceDefinitions Defs, Interface &IF) {
  if (Defs.Bindings.empty())
    return;
  sort(Defs.Bindings,
       [](const BindingDefinition &X, const BindingDefinition &Y) {
         return std::tuple(getPlace(X), X.Count, X.Name) <
                std::tuple(getPlace(Y), Y.Count, Y.Name);
       });
  SmallDenseMap<StringRef, const BufferDefinition *, 8> Buffers;
  for (const BufferDefinition &Buffer : Defs.Buffers)
    if (Buffer.Kind == BufferKind::Constants)
      Buffers.try_emplace(Buffer.Name, &Buffer);

  LayoutBuilder Layouts(Defs, IF);
  for (Resource &R : IF.Resources) {
    if (R.Class == RegisterClass::None)
      continue;
    const BindingDefinition *Binding = findBinding(Defs.Bindings, R);
    // Before model 5.1, an array is what class instances choose from.
    if (!Binding || (R.IsArray && Binding->Count == 1))
      continue;
    R.Name = Binding->Name;
    if (!R.IsArray && Binding->Count > 1)
      R.Name += "[" + utostr(R.Register - Binding->Register) + "]";
    if (R.IsCounter)
      R.Name += ".counter";
    if (R.Class != RegisterClass::B)
      continue;
    // Erase the entry, so that each buffer is converted at most once.
    if (auto Buffer = Buffers.find(Binding->Name); Buffer != Buffers.end()) {
      R.Layout = Layouts.convert(*Buffer->second);
      Buffers.erase(Buffer);
    }
  }
}
