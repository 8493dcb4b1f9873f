//===- ValidateRiders.cpp - Checks the instructions of snippets -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Checks the operand types of the core instructions that become snippets,
/// since no later step looks into a snippet.
///
//===----------------------------------------------------------------------===//

#include "Validation.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::spirv;
using spv::Op;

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

static bool isWord(const TypeInfo &T) { return T.IR && T.IR->isIntegerTy(32); }

/// Whether the current instruction only computes with values.
static bool takesNoPointer(Context &C) {
  const GrammarEntry &Info = *C.current().Info;
  if (C.opcode() == Op::OpSelect || C.opcode() == Op::OpCopyObject)
    return C.resultType().isData();
  return Info.Version != NeverCore && Info.Class != InstructionClass::Other;
}

/// Checks what the grammar says about each operand that is an id.
static void validateOperands(Context &C) {
  const Op Opcode = C.opcode();
  // Only extensions have instructions that take a type.
  const bool TakesNoType =
      Opcode != Op::OpExtInst &&
      (C.current().Info->Version != NeverCore || Opcode == Op::OpTraceNV ||
       Opcode == Op::OpTraceRayKHR);
  SmallVector<ParsedOperand, 16> Operands;
  C.Input.decodeOperands(C.current(), Operands);
  for (const ParsedOperand &Operand : Operands) {
    if (operandCategory(Operand.Kind) != OperandCategory::Id)
      continue;
    const uint32_t Id = Operand.Words[0];
    const ParsedInstruction &I = C.instruction(Id);
    if (TakesNoType && C.definition(I).Declared)
      return C.fail("%{0} is a type, where a value is needed", Id);
    if (!I.ResultType)
      continue;
    const TypeInfo &T = C.type(I.ResultType);
    if (T.Kind == TypeKind::Pointer && !T.IR && takesNoPointer(C))
      return C.fail("%{0} is a pointer, where a value is needed", Id);
    if (Operand.Kind == OperandKind::IdRef)
      continue;
    // The others are scopes and memory semantics.
    if (!isWord(T) || I.Info->Class != InstructionClass::Constant ||
        (Operand.Kind == OperandKind::IdScope && I.opcode() == Op::OpConstant &&
         !findEnumerant(OperandKind::Scope, I.operands()[0])))
      return C.fail("%{0} is not a constant scope or memory semantics", Id);
  }
}

void spirv::validateRider(Context &C) {
  const auto Expect = [&](const TypeInfo *Found, const TypeInfo *Wanted) {
    if (Found && Wanted && Found != Wanted)
      C.fail("the types of its operands and its result do not fit each other");
  };
  const Op Opcode = C.opcode();
  validateOperands(C);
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
  case Op::OpPtrAccessChain:
  case Op::OpInBoundsPtrAccessChain:
    if (const TypeInfo &Result = C.resultType();
        Result.Kind != TypeKind::Pointer ||
        is_contained({spv::StorageClass::Function, spv::StorageClass::Private,
                      spv::StorageClass::Input, spv::StorageClass::Output},
                     spv::StorageClass(Result.Declaration->operands()[0])))
      C.fail("the result must be a pointer into a buffer or into workgroup "
             "memory");
    return;
  case Op::OpCompositeExtract:
    return Expect(findPart(C, getOperandType(C, 0), /*AreIds=*/false),
                  &C.resultType());
  case Op::OpLoad:
    return Expect(getPointee(C, 0), &C.resultType());
  case Op::OpStore:
    return Expect(getPointee(C, 0), getOperandType(C, 1));
  case Op::OpCopyMemory:
    return Expect(getPointee(C, 0), getPointee(C, 1));
  case Op::OpTraceNV:
  case Op::OpTraceRayKHR:
    // The flags, the mask and the three operands that choose shaders.
    for (const unsigned N : seq(1U, 6U))
      if (const TypeInfo *T = getOperandType(C, N); !T || !isWord(*T))
        C.fail("%{0} is not a 32-bit integer", C.word(N));
    return;
  case Op::OpIAddCarry:
  case Op::OpISubBorrow:
  case Op::OpUMulExtended:
  case Op::OpSMulExtended:
    if (C.resultType().Members.size() != 2)
      return C.fail("the result must be a struct of two members");
    for (const unsigned N : {0, 1})
      Expect(getOperandType(C, N), &C.resultType().part(N));
    return;
  case Op::OpSMod:
  case Op::OpSRem:
    if (isFloat(C.resultType().Scalar))
      return C.fail("the result must be an integer");
    [[fallthrough]];
  default:
    if (findAtomicKind(Opcode) && C.current().ResultType)
      return Expect(getPointee(C, 0), &C.resultType());
    // These take two operands of their result's type.
    if ((Opcode >= Op::OpIAdd && Opcode <= Op::OpFMod) ||
        (Opcode >= Op::OpBitwiseOr && Opcode <= Op::OpBitwiseAnd))
      for (const unsigned N : {0, 1})
        if (const TypeInfo *T = getOperandType(C, N);
            T && !T->IsForeign && !T->matches(C.resultType()))
          C.fail("%{0} has the wrong type", C.word(N));
  }
}
