//===- Annotations.cpp - What DXC records about the source ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Reads dx.typeAnnotations into the form that DXBC has in RDEF.
///
//===----------------------------------------------------------------------===//

#include "Annotations.h"
#include "Fields.h"
#include "llvm/ADT/StringMap.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::container;
using namespace shaderopt::dxil;
using llvm::dxil::ElementType;

namespace {

/// What an annotation says about one member.
struct Member {
  StringRef Name;
  unsigned Offset = 0;
  ElementType Element = ElementType::Invalid;
  /// Zero unless it is a matrix, or an array of them.
  unsigned Rows = 0, Columns = 0;
  bool RowMajor = false;
};

class AnnotationReader {
public:
  AnnotationReader(const bc::Module &M, bool Has16BitTypes);

  ResourceDefinitions read();

private:
  Member readMember(Fields F);
  std::vector<VariableDefinition> readMembers(Type *Struct, unsigned Depth);
  TypeDefinition convert(Type *Ty, const Member &Notes, unsigned Depth);
  BaseType getBaseType(ElementType Element) const;

  const bc::Module &M;
  const bool Has16BitTypes;
  bool Malformed = false;
  SmallDenseMap<Type *, bc::NodeID, 8> Annotations;
  SmallDenseMap<Type *, StringRef, 16> TypeNames;
  StringMap<Type *> TypesByName;
  /// How many more fields of metadata may be read. Structures are converted at
  /// each use, and may share their annotations.
  unsigned Budget = 4 * ResourceDefinitions::MaxEntries;
  ResourceDefinitions Result;
};

} // namespace

/// The list of structures and their annotations; or an empty one.
static Fields findStructures(const bc::Module &M, bool &Malformed) {
  constexpr unsigned StructTag = 0;
  Fields Lists(M, M.getNamedNode("dx.typeAnnotations"), Malformed);
  while (!Lists.empty())
    if (Fields List = Lists.takeTuple(); List.take() == StructTag)
      return List;
  return Lists;
}

bool shaderopt::dxil::hasAnnotations(const bc::Module &M) {
  bool Malformed = false;
  return !findStructures(M, Malformed).empty();
}

AnnotationReader::AnnotationReader(const bc::Module &M, bool Has16BitTypes)
    : M(M), Has16BitTypes(Has16BitTypes) {
  for (Fields List = findStructures(M, Malformed); !List.empty();) {
    const bc::ValueID Sample = List.takeValue();
    const bc::NodeID Notes = List.takeAny();
    if (Sample != bc::None && M.Values[Sample].Ty->isStructTy())
      Annotations[M.Values[Sample].Ty] = Notes;
  }
  for (auto [Name, Ty] : M.NamedTypes) {
    // DXC copies a type whose layout in a buffer differs from that in LLVM.
    if (!Name.consume_front("hostlayout."))
      Name.consume_front("dx.alignment.legacy.");
    if (Annotations.contains(Ty))
      TypesByName[Name] = Ty;
    TypeNames[Ty] = Name.substr(Name.find('.') + 1);
  }
}

Member AnnotationReader::readMember(Fields F) {
  enum Tag : uint8_t { Matrix = 2, Offset = 3, Name = 6, Element = 7 };
  constexpr unsigned RowMajor = 1;
  Member Notes;
  for (; !F.empty() && Budget; --Budget) {
    switch (F.take()) {
    case Matrix: {
      Fields Shape = F.takeTuple();
      Notes.Rows = Shape.take();
      Notes.Columns = Shape.take();
      Notes.RowMajor = Shape.take() == RowMajor;
      break;
    }
    case Offset:
      Notes.Offset = F.take();
      break;
    case Name:
      Notes.Name = F.takeString();
      break;
    case Element:
      Notes.Element = static_cast<ElementType>(F.take());
      break;
    default:
      F.takeAny();
    }
  }
  return Notes;
}

BaseType AnnotationReader::getBaseType(ElementType Element) const {
  switch (Element) {
  case ElementType::I1:
    return BaseType::Bool;
  case ElementType::I32:
    return BaseType::Int;
  case ElementType::U32:
    return BaseType::UInt;
  case ElementType::F32:
    return BaseType::Float;
  case ElementType::F64:
    return BaseType::Double;
  case ElementType::I16:
    return Has16BitTypes ? BaseType::Void : BaseType::Min16Int;
  case ElementType::U16:
    return Has16BitTypes ? BaseType::Void : BaseType::Min16UInt;
  case ElementType::F16:
    return Has16BitTypes ? BaseType::Void : BaseType::Min16Float;
  default:
    return BaseType::Void;
  }
}

TypeDefinition AnnotationReader::convert(Type *Ty, const Member &Notes,
                                         unsigned Depth) {
  SmallVector<uint64_t, 2> Lengths;
  for (; Ty->isArrayTy(); Ty = Ty->getArrayElementType())
    Lengths.push_back(Ty->getArrayNumElements());
  // A matrix is a structure, or else the innermost array.
  if (Notes.Rows && Ty->isVectorTy() && !Lengths.empty())
    Lengths.pop_back();
  uint64_t Count = !Lengths.empty();
  for (const uint64_t Length : Lengths)
    Count = SaturatingMultiply(Count, Length);

  TypeDefinition Type;
  if (std::max<uint64_t>({Count, Notes.Rows, Notes.Columns}) > UINT16_MAX)
    return Type;
  Type.Elements = Count;
  Type.Base = getBaseType(Notes.Element);
  if (Notes.Rows) {
    Type.Class = Notes.RowMajor ? TypeClass::RowMajorMatrix
                                : TypeClass::ColumnMajorMatrix;
    Type.Rows = Notes.Rows;
    Type.Columns = Notes.Columns;
  } else if (Ty->isStructTy()) {
    Type.Class = TypeClass::Struct;
    Type.Name = TypeNames.lookup(Ty);
    Type.Members = readMembers(Ty, Depth + 1);
  } else {
    Type.Class = TypeClass::Vector;
    Type.Rows = 1;
    Type.Columns = getWidth(Ty);
  }
  return Type;
}

std::vector<VariableDefinition> AnnotationReader::readMembers(Type *Struct,
                                                              unsigned Depth) {
  std::vector<VariableDefinition> Members;
  const auto Found = Annotations.find(Struct);
  if (Found == Annotations.end() || Depth == ResourceDefinitions::MaxTypeDepth)
    return Members;
  Fields List = Fields(M, Found->second, Malformed).takeTuple();
  List.takeAny(); // The size.
  for (Type *Ty : Struct->subtypes()) {
    if (List.empty() || Budget == 0)
      break;
    --Budget;
    const Member Notes = readMember(List.takeTuple());
    TypeDefinition Type = convert(Ty, Notes, Depth);
    Members.push_back(
        {Notes.Name, Notes.Offset, static_cast<unsigned>(Result.Types.size())});
    Result.Types.push_back(std::move(Type));
  }
  return Members;
}

ResourceDefinitions AnnotationReader::read() {
  SmallVector<ResourceRange, 8> Resources;
  if (errorToBool(readResources(M, Resources)))
    return {};
  for (const ResourceRange &R : Resources) {
    const d3d::Declaration &D = R.Declaration;
    BindingDefinition &Binding = Result.Bindings.emplace_back();
    Binding.Name = D.Name;
    Binding.Kind = D.Class == RegisterClass::B   ? BindingKind::ConstantBuffer
                   : D.Class == RegisterClass::S ? BindingKind::Sampler
                   : D.Class == RegisterClass::T ? BindingKind::Texture
                                                 : BindingKind::TypedUAV;
    Binding.Register = D.Register;
    Binding.Count = D.Count;
    Binding.Space = D.Space;
    // A constant buffer's type has the buffer's name.
    if (Type *Ty = TypesByName.lookup(D.Name);
        Ty && D.Class == RegisterClass::B)
      Result.Buffers.push_back(
          {D.Name, BufferKind::Constants, D.Size, readMembers(Ty, 0)});
  }
  return std::move(Result);
}

ResourceDefinitions shaderopt::dxil::readAnnotations(const bc::Module &M,
                                                     bool Has16BitTypes) {
  return AnnotationReader(M, Has16BitTypes).read();
}
