//===- Types.cpp - SPIR-V's types -----------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Checks each declaration of a type, and counts what the type holds.
///
//===----------------------------------------------------------------------===//

#include "Lowering.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::spirv;
using spv::Op;

/// Walks over a type recurse as deep as it nests.
static constexpr unsigned MaxTypeDepth = 64;

static uint32_t saturate(uint64_t Count) {
  return std::min<uint64_t>(Count, MaxTypeSize);
}

static void makeLeaf(TypeInfo &T, TypeKind Kind, Type *IR, uint32_t Words) {
  T.Kind = Kind;
  T.IR = IR;
  T.NumLeaves = T.NumFields = 1;
  T.NumWords = Words;
}

static void makeOpaque(TypeInfo &T, TypeKind Kind) {
  T.Kind = Kind;
  T.IsOpaque = true;
}

static void makeScalar(Context &C, TypeInfo &T, ScalarType Scalar) {
  T.Scalar = Scalar;
  makeLeaf(T, TypeKind::Scalar, C.B.getType(Scalar),
           divideCeil(getBitWidth(Scalar), 32));
}

/// Makes a leaf whose values only pass from one snippet to another.
static void makeForeign(Context &C, TypeInfo &T, TypeKind Kind, uint32_t Id) {
  makeLeaf(T, Kind, getSPIRVType(C.B.getContext(), Id), /*Words=*/1);
  T.IsForeign = true;
  T.IsPlain = false;
  C.Kept.keep(Id);
}

/// Keeps a type that the IR lacks, or else refuses it.
template <typename... Ts>
static void makeUnknown(Context &C, TypeInfo &T, const char *Refusal,
                        Ts &&...Args) {
  if (!C.mayRide())
    return C.fail(unsupported(Refusal), std::forward<Ts>(Args)...);
  T = TypeInfo();
  makeForeign(C, T, TypeKind::Unknown, C.current().Result);
}

/// Whether the module may compute with \p Scalar, and not only store it.
static bool hasArithmetic(const Context &C, ScalarType Scalar) {
  using spv::Capability;
  const unsigned Bits = getBitWidth(Scalar);
  if (Bits >= 32)
    return true;
  if (Bits == 8)
    return is_contained(C.Capabilities, Capability::Int8);
  return is_contained(C.Capabilities, isFloat(Scalar) ? Capability::Float16
                                                      : Capability::Int16);
}

static void makeNumber(Context &C, TypeInfo &T) {
  const bool IsFloat = C.opcode() == Op::OpTypeFloat;
  if (IsFloat && C.words().size() > 1)
    return makeUnknown(C, T, "only IEEE 754's floats are supported");
  for (unsigned Case = 0; Case != NumCases<ScalarType>; ++Case) {
    const auto Scalar = ScalarType(Case);
    if (Scalar != ScalarType::Bool && getBitWidth(Scalar) == C.word(0) &&
        isFloat(Scalar) == IsFloat &&
        (IsFloat || isSigned(Scalar) == (C.word(1) != 0))) {
      makeScalar(C, T, Scalar);
      T.IsPlain = getBitWidth(Scalar) >= 32;
      if (C.keeps() && !hasArithmetic(C, Scalar))
        makeForeign(C, T, TypeKind::Scalar, C.current().Result);
      return;
    }
  }
  makeUnknown(C, T, "a width of {0} bits is not supported", C.word(0));
}

/// Takes over what \p Part passes on to a type that holds it.
static void include(TypeInfo &T, const TypeInfo &Part) {
  if (T.NumFields == 0)
    T.Scalar = Part.Scalar;
  T.IsOpaque |= Part.IsOpaque;
  T.IsUnsized |= Part.IsUnsized;
  T.IsForeign |= Part.IsForeign;
  T.IsPlain &= Part.IsPlain;
  T.HasRelaxed |= Part.HasRelaxed;
  T.HasLayout |= Part.HasLayout;
  T.HasUnknownSize |=
      Part.HasUnknownSize || Part.SpecLength || Part.Kind == TypeKind::Unknown;
  T.Depth = std::max<unsigned>(T.Depth, Part.Depth + 1);
}

static void makeVectorOrMatrix(Context &C, TypeInfo &T) {
  T.Element = &C.type(C.word(0));
  T.Length = C.word(1);
  if (T.Length < 2 || T.Length > 4 || T.Element->Kind == TypeKind::Unknown)
    return makeUnknown(C, T, "a length of {0} is not supported", C.word(1));
  include(T, *T.Element);
  const uint32_t Words = T.Length * T.Element->NumWords;
  const bool IsVector = C.opcode() == Op::OpTypeVector;
  if (T.IsForeign &&
      T.Element->Kind == (IsVector ? TypeKind::Scalar : TypeKind::Vector))
    makeForeign(C, T, IsVector ? TypeKind::Vector : TypeKind::Matrix,
                C.current().Result);
  else if (IsVector && T.Element->Kind == TypeKind::Scalar)
    makeLeaf(T, TypeKind::Vector, withWidth(T.Element->IR, T.Length), Words);
  else if (!IsVector && T.Element->Kind == TypeKind::Vector &&
           isFloat(T.Scalar))
    makeLeaf(T, TypeKind::Matrix, ArrayType::get(T.Element->IR, T.Length),
             Words);
  else
    C.fail("%{0} cannot be the element type: a vector needs scalars, and a "
           "matrix needs vectors of floats",
           C.word(0));
}

static void makeArray(Context &C, TypeInfo &T) {
  T.Kind = TypeKind::Array;
  T.Element = &C.type(C.word(0));
  include(T, *T.Element);
  if (C.opcode() == Op::OpTypeArray) {
    const Definition &Given = C.definition(C.word(1));
    // Only the device can compute the length of a constant that is kept.
    const auto *Length =
        Given.IsKept ? C.B.getIndex(1)
                     : dyn_cast<ConstantInt>(C.value(1, TypeClass::Int));
    if (!Length || Length->isZero() || Length->uge(INT32_MAX))
      return C.fail("the array length %{0} must be an integer constant from 1 "
                    "to 2^31 - 2",
                    C.word(1));
    T.Length = Length->getZExtValue();
    if (Given.IsSpecialized)
      T.SpecLength = C.word(1);
  }
  T.IsPlain &= !T.SpecLength;
  T.IsUnsized |= !T.isFixedArray();
  T.NumFields = T.Element->NumFields;
  T.NumLeaves = saturate(uint64_t(T.Length) * T.Element->NumLeaves);
  T.NumWords = saturate(uint64_t(T.Length) * T.Element->NumWords);
}

static void makeStruct(Context &C, TypeInfo &T) {
  T.Kind = TypeKind::Struct;
  T.Length = C.words().size();
  SmallVector<MemberInfo, 16> Members;
  for (auto [Index, Id] : enumerate(C.words())) {
    const TypeInfo &Part = C.type(Id);
    Members.push_back({&Part, &C.decorations(C.current().Result, Index),
                       T.NumLeaves, T.NumFields, T.NumWords});
    include(T, Part);
    const Decorations &Decor = *Members.back().Decor;
    T.HasRelaxed |= Decor.Relaxed;
    T.HasLayout |= Decor.Offset != Unassigned;
    const bool IsRowMajorMatrix =
        Decor.RowMajor && Part.withoutArrays().Kind == TypeKind::Matrix;
    const bool IsInOrder =
        Index == 0 || Members[Index - 1].Decor->Offset < Decor.Offset;
    if (Part.NumFields == 0 || Decor.Volatile || IsRowMajorMatrix || !IsInOrder)
      T.IsPlain = false;
    T.NumLeaves = saturate(T.NumLeaves + Part.NumLeaves);
    T.NumFields = saturate(T.NumFields + Part.NumFields);
    T.NumWords = saturate(T.NumWords + Part.NumWords);
  }
  T.Members = C.allocateCopy<MemberInfo>(Members);
}

static void makePointer(Context &C, TypeInfo &T,
                        const ParsedInstruction &Pointer) {
  const uint32_t Class = Pointer.operands()[0];
  if (spv::StorageClass(Class) != spv::StorageClass::PhysicalStorageBuffer)
    return makeOpaque(T, TypeKind::Pointer);
  makeScalar(C, T, ScalarType::U64);
  T.Kind = TypeKind::Pointer;
  if (C.keeps())
    makeForeign(C, T, TypeKind::Pointer, Pointer.Result);
}

static void makeImage(Context &C, TypeInfo &T) {
  const bool IsSampled = C.opcode() == Op::OpTypeSampledImage;
  makeOpaque(T, IsSampled ? TypeKind::SampledImage : TypeKind::Image);
  T.Element = &C.type(C.word(0));
  T.Scalar = T.Element->Scalar;
  T.IsPlain = T.Element->IsPlain;
  if (T.Element->Kind != (IsSampled ? TypeKind::Image : TypeKind::Scalar))
    C.fail("%{0} cannot be used here: an image needs a scalar type, and a "
           "sampled image an image type",
           C.word(0));
}

static bool makeType(Context &C, TypeInfo &T) {
  switch (C.opcode()) {
  case Op::OpTypeVoid:
    makeOpaque(T, TypeKind::Void);
    break;
  case Op::OpTypeFunction:
    makeOpaque(T, TypeKind::Function);
    break;
  case Op::OpTypeBool:
    makeScalar(C, T, ScalarType::Bool);
    break;
  case Op::OpTypeInt:
  case Op::OpTypeFloat:
    makeNumber(C, T);
    break;
  case Op::OpTypeVector:
  case Op::OpTypeMatrix:
    makeVectorOrMatrix(C, T);
    break;
  case Op::OpTypeArray:
  case Op::OpTypeRuntimeArray:
    makeArray(C, T);
    break;
  case Op::OpTypeStruct:
    makeStruct(C, T);
    break;
  case Op::OpTypePointer:
    makePointer(C, T, C.current());
    T.Element = &C.type(C.word(1));
    if (T.IR && T.Element->IsOpaque)
      C.fail("a PhysicalStorageBuffer pointer must point to plain data");
    break;
  case Op::OpTypeImage:
  case Op::OpTypeSampledImage:
    makeImage(C, T);
    break;
  case Op::OpTypeSampler:
    makeOpaque(T, TypeKind::Sampler);
    break;
  case Op::OpTypeAccelerationStructureKHR:
    makeOpaque(T, TypeKind::Scene);
    break;
  case Op::OpTypeRayQueryKHR:
    makeOpaque(T, TypeKind::RayQuery);
    break;
  default:
    if (C.current().Info->Class != InstructionClass::Type ||
        !C.current().Result)
      return false;
    makeUnknown(C, T, "this type can be translated only to SPIR-V");
  }
  return true;
}

/// Lets a struct hold a device address before the pointee is declared.
static void declareForward(Context &C) {
  const ParsedInstruction &Pointer = C.instruction(C.word(0));
  constexpr auto Physical = spv::StorageClass::PhysicalStorageBuffer;
  if (Pointer.opcode() != Op::OpTypePointer ||
      spv::StorageClass(Pointer.operands()[0]) != Physical)
    return C.fail("%{0} is not the type of a device address", C.word(0));
  Definition &Def = C.definition(Pointer);
  if (Def.Declared)
    return;
  Def.Declared = C.allocate(TypeInfo());
  Def.Declared->Declaration = &Pointer;
  makePointer(C, *Def.Declared, Pointer);
}

bool spirv::declareType(Context &C) {
  if (C.opcode() == Op::OpTypeForwardPointer) {
    declareForward(C);
    return true;
  }
  TypeInfo T;
  if (!makeType(C, T))
    return false;
  if (T.Depth > MaxTypeDepth)
    C.fail(pastLimit("types nest past the limit of {0}"), MaxTypeDepth);
  T.Declaration = &C.current();
  T.Stride = C.decorations(C.current().Result).ArrayStride;
  T.HasLayout |= T.Stride && T.Kind == TypeKind::Array;
  TypeInfo *&Declared = C.definition(C.current()).Declared;
  if (Declared)
    *Declared = T;
  else
    Declared = C.allocate(T);
  return true;
}
