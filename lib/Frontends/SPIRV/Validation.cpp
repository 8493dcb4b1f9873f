//===- Validation.cpp - Checks what is repeated ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Checks the rules of SPIR-V that a damaged module most often breaks. This is
/// no complete validator. A module that fails here is rebuilt from the IR,
/// which has checks of its own.
///
//===----------------------------------------------------------------------===//

#include "Validation.h"
#include "Variable.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::spirv;
using spv::Decoration;
using spv::Op;
using spv::StorageClass;

/// Whether nothing follows the string that \p Words start with.
static bool isString(ArrayRef<uint32_t> Words) {
  return decodeString(Words).size() / sizeof(uint32_t) + 1 == Words.size();
}

static bool canDecorate(Decoration Kind, const ParsedInstruction &Target) {
  const auto IsVariableIn = [&](std::initializer_list<StorageClass> Classes) {
    return isVariable(Target) && is_contained(Classes, getStorageClass(Target));
  };
  if (Target.opcode() == Op::OpDecorationGroup)
    return true;
  switch (Kind) {
  case Decoration::SpecId:
    return Target.Info->Class == InstructionClass::Constant;
  case Decoration::BuiltIn:
    return isGlobalVariable(Target) ||
           Target.Info->Class == InstructionClass::Constant;
  case Decoration::Location:
  case Decoration::Component:
    return isGlobalVariable(Target);
  case Decoration::DescriptorSet:
  case Decoration::Binding:
    return isVariable(Target) &&
           !IsVariableIn({StorageClass::Input, StorageClass::Output,
                          StorageClass::Private, StorageClass::Function,
                          StorageClass::Workgroup, StorageClass::PushConstant});
  case Decoration::Block:
  case Decoration::BufferBlock:
    return Target.opcode() == Op::OpTypeStruct;
  default:
    return true;
  }
}

static bool isValidAnnotation(Context &C, const ParsedInstruction &I) {
  const ArrayRef<uint32_t> Words = I.operands();
  // Optimizers leave the names of what they have removed.
  const ParsedInstruction *Target = C.Input.definition(Words[0]);
  if (!Target)
    return true;
  switch (I.opcode()) {
  case Op::OpName:
    return isString(Words.drop_front());
  case Op::OpDecorate:
    return canDecorate(Decoration(Words[1]), *Target);
  case Op::OpMemberName:
  case Op::OpMemberDecorate:
    return Target->opcode() == Op::OpTypeStruct &&
           Words[1] < Target->operands().size() &&
           (I.opcode() != Op::OpMemberName || isString(Words.drop_front(2)));
  default:
    return true;
  }
}

static bool isValidVariable(Context &C, const ParsedInstruction &Var) {
  const TypeInfo &Pointer = C.type(Var.ResultType);
  if (Pointer.Kind != TypeKind::Pointer || !Pointer.Element ||
      Pointer.Declaration->operands()[0] != Var.operands()[0])
    return false;
  // Only an invocation's own variables may hold a logical pointer.
  const TypeInfo &Content = *Pointer.Element;
  return isPerInvocation(Var) || Content.Kind != TypeKind::Pointer ||
         Content.IR;
}

static bool isValidDeclaration(Context &C, const ParsedInstruction &I) {
  // LongVectorEXT, which older headers lack.
  constexpr auto LongVector = spv::Capability(5425);
  const ArrayRef<uint32_t> Words = I.operands();
  switch (I.opcode()) {
  case Op::OpSource:
    return findEnumerant(OperandKind::SourceLanguage, Words[0]) &&
           (Words.size() < 4 || isString(Words.drop_front(3)));
  case Op::OpCapability: {
    const GrammarEntry *Entry =
        findEnumerant(OperandKind::Capability, Words[0]);
    return Entry &&
           !is_contained(Entry->capabilities(), spv::Capability::Kernel);
  }
  case Op::OpExtInstImport:
    // The other sets are named for their extension or for their vendor.
    return isGLSLSet(I) || C.definition(I).IsNonSemantic ||
           any_of(std::array{"SPV_", "Arm.", "TOSA."}, [&](StringRef Prefix) {
             return StringRef(decodeString(Words)).starts_with(Prefix);
           });
  case Op::OpSourceExtension:
  case Op::OpModuleProcessed:
  case Op::OpExtension:
    return isString(Words);
  case Op::OpTypeInt:
  case Op::OpTypeFloat:
    return isPowerOf2_32(Words[0]) && Words[0] >= 4 && Words[0] <= 64;
  case Op::OpTypeVector:
    return (Words[1] >= 2 && Words[1] <= 4) ||
           is_contained(C.Capabilities, LongVector);
  case Op::OpTypeMatrix:
    return Words[1] >= 2 && Words[1] <= 4 &&
           C.instruction(Words[0]).opcode() == Op::OpTypeVector;
  case Op::OpTypeImage: {
    enum { Depth = 2, Arrayed, Multisampled };
    return Words[Depth] <= 2 && Words[Arrayed] <= 1 && Words[Multisampled] <= 1;
  }
  case Op::OpTypeStruct:
    return none_of(Words, [&](uint32_t Member) {
      return C.decorations(I.Result).Block && C.decorations(Member).Block;
    });
  case Op::OpConstantComposite:
    return C.type(I.ResultType).isComposite() ||
           C.type(I.ResultType).Kind == TypeKind::Unknown;
  case Op::OpVariable:
    return isValidVariable(C, I);
  default:
    return !isAnnotation(I) || isValidAnnotation(C, I);
  }
}

void spirv::validateDeclarations(Context &C) {
  for (const ParsedInstruction &I : C.Input.instructions()) {
    if ((&I < C.FirstFunction || I.opcode() == Op::OpVariable) &&
        !isValidDeclaration(C, I)) {
      C.enter(I);
      return C.fail(
          "the instruction breaks a rule of SPIR-V; spirv-val will name it");
    }
  }
}

std::optional<uint64_t> spirv::validateLayout(Context &C, unsigned Type) {
  const DataType &T = C.IF.Types[Type];
  if (!C.spend())
    return std::nullopt;
  if (T.Kind == DataKind::Struct) {
    uint64_t End = 0;
    for (const DataMember &Member : T.Members) {
      const std::optional<uint64_t> Size = validateLayout(C, Member.Type);
      const DataType *Leaf = &C.IF.Types[Member.Type];
      while (Leaf->Kind == DataKind::Array)
        Leaf = &C.IF.Types[Leaf->Element];
      const unsigned Alignment = Leaf->Kind == DataKind::Numeric
                                     ? divideCeil(getBitWidth(Leaf->Scalar), 8)
                                     : 1;
      if (!Size || Member.Offset < End || Member.Offset % Alignment)
        return std::nullopt;
      End = SaturatingAdd<uint64_t>(Member.Offset, *Size);
    }
    return End;
  }
  // A matrix is an array of its columns or rows, and a vector one of a single.
  const bool IsArray = T.Kind == DataKind::Array;
  const uint64_t Count = IsArray      ? T.Length
                         : T.RowMajor ? T.Components
                                      : T.Columns;
  const std::optional<uint64_t> Part =
      IsArray ? validateLayout(C, T.Element)
              : (T.RowMajor ? T.Columns : T.Components) *
                    divideCeil(getBitWidth(T.Scalar), 8);
  if (!Part || (Count != 1 && T.Stride < *Part))
    return std::nullopt;
  // Nothing may follow a runtime array.
  return Count ? SaturatingMultiplyAdd<uint64_t>(Count - 1, T.Stride, *Part)
               : UINT32_MAX;
}

/// The type of the operand \p N. It is null for a type that has no known parts.
static const TypeInfo *getOperandType(Context &C, unsigned N) {
  const TypeInfo &T = C.type(C.instruction(C.word(N)).ResultType);
  return T.Kind == TypeKind::Unknown ? nullptr : &T;
}

/// What the operand \p N points at, if that is known.
static const TypeInfo *getPointee(Context &C, unsigned N) {
  const TypeInfo *Pointer = getOperandType(C, N);
  if (Pointer && Pointer->Kind != TypeKind::Pointer)
    C.fail("%{0} is not a pointer", C.word(N));
  return Pointer && !C.failed() ? Pointer->Element : nullptr;
}

/// The part of \p T that the operands from the second on select, if it is
/// known.
static const TypeInfo *findPart(Context &C, const TypeInfo *T, bool AreIds) {
  for (const uint32_t Word : C.words().drop_front()) {
    if (!T || T->Kind == TypeKind::Unknown)
      return nullptr;
    uint32_t Index = Word;
    if (AreIds) {
      const auto *Known =
          dyn_cast_or_null<ConstantInt>(C.definition(Word).Default);
      Index = T->Kind != TypeKind::Struct ? 0
              : Known                     ? Known->getLimitedValue(Unassigned)
                                          : Unassigned;
    }
    if (!T->isComposite() ||
        (T->Kind != TypeKind::Array && Index >= T->Length)) {
      C.fail("an index does not fit the type that it applies to");
      return nullptr;
    }
    T = &T->part(Index);
  }
  return T;
}

void spirv::validateRider(Context &C) {
  const auto Expect = [&](const TypeInfo *Found, const TypeInfo *Wanted) {
    if (Found && Wanted && Found != Wanted)
      C.fail("the types of its operands and its result do not fit each other");
  };
  const Op Opcode = C.opcode();
  // Only extensions have instructions that take a type.
  if (C.current().Info->Version != NeverCore || Opcode == Op::OpTraceNV ||
      Opcode == Op::OpTraceRayKHR)
    C.Input.forEachId(C.current(), [&](uint32_t Id) {
      if (C.definition(Id).Declared && Opcode != Op::OpExtInst)
        C.fail("%{0} is a type, where a value is needed", Id);
    });
  if (C.failed())
    return;
  switch (Opcode) {
  case Op::OpAccessChain:
  case Op::OpInBoundsAccessChain: {
    const TypeInfo &Result = C.resultType(), *Base = getOperandType(C, 0);
    if (Result.Kind != TypeKind::Pointer ||
        (Base && Base->Kind == TypeKind::Pointer &&
         Base->Declaration->operands()[0] != Result.Declaration->operands()[0]))
      return C.fail("the result must be a pointer of its base's storage class");
    return Expect(findPart(C, getPointee(C, 0), /*AreIds=*/true),
                  Result.Element);
  }
  case Op::OpCompositeExtract:
    return Expect(findPart(C, getOperandType(C, 0), /*AreIds=*/false),
                  &C.resultType());
  case Op::OpLoad:
    return Expect(getPointee(C, 0), &C.resultType());
  case Op::OpStore:
    return Expect(getPointee(C, 0), getOperandType(C, 1));
  case Op::OpCopyMemory:
    return Expect(getPointee(C, 0), getPointee(C, 1));
  default:
    // These take two operands of their result's type.
    if ((Opcode >= Op::OpIAdd && Opcode <= Op::OpFMod) ||
        (Opcode >= Op::OpBitwiseOr && Opcode <= Op::OpBitwiseAnd))
      for (const unsigned N : {0, 1})
        if (const TypeInfo *T = getOperandType(C, N);
            T && !T->IsForeign && !T->matches(C.resultType()))
          C.fail("%{0} has the wrong type", C.word(N));
  }
}
