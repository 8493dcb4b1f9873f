//===- TypeInfo.h - SPIR-V's types ------------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Describes SPIR-V types as the lowering sees them. A value of an array or
/// struct type never exists in the IR. It is the list of its *leaves*: the
/// scalars, vectors, matrices and device addresses in it, in order. A *field*
/// is all the leaves that differ only in array indices.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_FRONTENDS_SPIRV_TYPEINFO_H
#define SHADEROPT_LIB_FRONTENDS_SPIRV_TYPEINFO_H

#include "Decorations.h"

namespace llvm {
class Type;
} // namespace llvm

namespace shaderopt::spirv {

enum class TypeKind : uint8_t {
  Void,
  Function,
  Scalar,
  Vector,
  Matrix,
  Array,
  Struct,
  Pointer,
  Image,
  Sampler,
  SampledImage,
  Scene,
  RayQuery,
  /// One that only snippets know, such as a cooperative matrix.
  Unknown,
};

/// Counts of leaves, fields and words saturate at this value.
constexpr uint32_t MaxTypeSize = 1 << 24;

struct TypeInfo;

struct MemberInfo {
  const TypeInfo *Type;
  const Decorations *Decor;
  /// The numbers of leaves, fields and words in the members before it.
  uint32_t FirstLeaf, FirstField, FirstWord;
};

struct TypeInfo {
  TypeKind Kind = TypeKind::Void;
  /// The scalar type of the first leaf.
  ScalarType Scalar = ScalarType::U32;
  /// Whether an array in it has no length, or one that can be specialized.
  bool IsUnsized = false;
  /// Whether it is or holds something that is no data, such as an image.
  bool IsOpaque = false;
  /// Whether it is or holds a leaf that only snippets can compute with: one of
  /// an unknown kind, a device address, or a number that the module may only
  /// store.
  bool IsForeign = false;
  /// Whether the IR's buffer accesses reach each of its parts as it is
  /// declared.
  bool IsPlain = true;
  /// Whether a member in it has relaxed precision.
  bool HasRelaxed = false;
  /// Whether anything in it has an Offset or an ArrayStride.
  bool HasLayout = false;
  /// Whether only the device knows how large some part of it is.
  bool HasUnknownSize = false;
  uint16_t Depth = 0;

  /// The type of a leaf; null for the others.
  llvm::Type *IR = nullptr;
  const ParsedInstruction *Declaration = nullptr;
  /// The component, column, element, pointee, or a sampled image's image.
  const TypeInfo *Element = nullptr;
  /// The number of parts, with specialization constants at their defaults. It
  /// is 0 for a runtime array.
  uint32_t Length = 0;
  /// The id of an array's length, if that can be specialized.
  uint32_t SpecLength = 0;
  /// The ArrayStride of an array or a pointer.
  uint32_t Stride = 0;
  ArrayRef<MemberInfo> Members;

  uint32_t NumLeaves = 0;
  uint32_t NumFields = 0;
  /// Its size in a payload, where each scalar takes one word, or two.
  uint32_t NumWords = 0;

  bool isComposite() const {
    return Kind >= TypeKind::Vector && Kind <= TypeKind::Struct;
  }
  /// The components of a vector or of a matrix's column, or else 1.
  unsigned getComponents() const {
    return Kind == TypeKind::Matrix   ? Element->Length
           : Kind == TypeKind::Vector ? Length
                                      : 1;
  }
  bool isFixedArray() const {
    return Kind == TypeKind::Array && Length && !SpecLength;
  }
  /// Whether a list of leaves can stand for it.
  bool isData() const { return !IsUnsized && !IsOpaque; }

  /// Whether a value of one may serve as the other. Signs do not count.
  bool matches(const TypeInfo &Other) const {
    return this == &Other || (IR && IR == Other.IR);
  }

  const TypeInfo &part(unsigned Index) const {
    return Kind == TypeKind::Struct ? *Members[Index].Type : *Element;
  }

  const TypeInfo &withoutArrays() const {
    const TypeInfo *T = this;
    while (T->Kind == TypeKind::Array)
      T = T->Element;
    return *T;
  }
};

} // namespace shaderopt::spirv

#endif // SHADEROPT_LIB_FRONTENDS_SPIRV_TYPEINFO_H
