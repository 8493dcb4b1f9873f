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

static void makeNumber(Context &C, TypeInfo &T) {
  const bool IsFloat = C.opcode() == Op::OpTypeFloat;
  if (IsFloat && C.words().size() > 1)
    return C.fail(unsupported("only IEEE 754's floats are supported"));
  for (unsigned Case = 0; Case != NumCases<ScalarType>; ++Case) {
    const auto Scalar = ScalarType(Case);
    if (Scalar != ScalarType::Bool && getBitWidth(Scalar) == C.word(0) &&
        isFloat(Scalar) == IsFloat &&
        (IsFloat || isSigned(Scalar) == (C.word(1) != 0)))
      return makeScalar(C, T, Scalar);
  }
  C.fail(unsupported("a width of {0} bits is not supported"), C.word(0));
}

/// Takes over what \p Part passes on to a type that holds it.
static void include(TypeInfo &T, const TypeInfo &Part) {
  if (T.NumFields == 0)
    T.Scalar = Part.Scalar;
  T.IsOpaque |= Part.IsOpaque;
  T.IsUnsized |= Part.IsUnsized;
  T.Depth = std::max<unsigned>(T.Depth, Part.Depth + 1);
}

static void makeVectorOrMatrix(Context &C, TypeInfo &T) {
  T.Element = &C.type(C.word(0));
  T.Length = C.word(1);
  if (T.Length < 2 || T.Length > 4)
    return C.fail(unsupported("a length of {0} is not supported"), T.Length);
  include(T, *T.Element);
  const uint32_t Words = T.Length * T.Element->NumWords;
  const bool IsVector = C.opcode() == Op::OpTypeVector;
  if (IsVector && T.Element->Kind == TypeKind::Scalar)
    makeLeaf(T, TypeKind::Vector, withWidth(T.Element->IR, T.Length), Words);
  else if (!IsVector && T.Element->Kind == TypeKind::Vector &&
           isFloat(T.Scalar))
    makeLeaf(T, TypeKind::Matrix, ArrayType::get(T.Element->IR, T.Length),
             Words);
  else
    C.fail("%{0} cannot be a part of this type", C.word(0));
}

static void makeArray(Context &C, TypeInfo &T) {
  T.Kind = TypeKind::Array;
  T.Element = &C.type(C.word(0));
  include(T, *T.Element);
  if (C.opcode() == Op::OpTypeArray) {
    const auto *Length = dyn_cast<ConstantInt>(C.value(1, TypeClass::Int));
    if (!Length || Length->isZero() || Length->uge(INT32_MAX))
      return C.fail("%{0} is not a length", C.word(1));
    T.Length = Length->getZExtValue();
    if (C.instruction(C.word(1)).opcode() != Op::OpConstant)
      T.SpecLength = C.word(1);
  }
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
    T.NumLeaves = saturate(T.NumLeaves + Part.NumLeaves);
    T.NumFields = saturate(T.NumFields + Part.NumFields);
    T.NumWords = saturate(T.NumWords + Part.NumWords);
  }
  T.Members = C.allocateCopy<MemberInfo>(Members);
}

static void makePointer(Context &C, TypeInfo &T, uint32_t Class) {
  if (spv::StorageClass(Class) != spv::StorageClass::PhysicalStorageBuffer)
    return makeOpaque(T, TypeKind::Pointer);
  makeScalar(C, T, ScalarType::U64);
  T.Kind = TypeKind::Pointer;
}

static void makeImage(Context &C, TypeInfo &T) {
  const bool IsSampled = C.opcode() == Op::OpTypeSampledImage;
  makeOpaque(T, IsSampled ? TypeKind::SampledImage : TypeKind::Image);
  T.Element = &C.type(C.word(0));
  T.Scalar = T.Element->Scalar;
  if (T.Element->Kind != (IsSampled ? TypeKind::Image : TypeKind::Scalar))
    C.fail("%{0} cannot be a part of this type", C.word(0));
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
    makePointer(C, T, C.word(0));
    T.Element = &C.type(C.word(1));
    if (T.IR && T.Element->IsOpaque)
      C.fail("a device address must lead to plain data");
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
    return false;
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
  makePointer(C, *Def.Declared, to_underlying(Physical));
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
  TypeInfo *&Declared = C.definition(C.current()).Declared;
  if (Declared)
    *Declared = T;
  else
    Declared = C.allocate(T);
  return true;
}
