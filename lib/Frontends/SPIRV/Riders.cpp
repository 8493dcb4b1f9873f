//===- Riders.cpp - Chooses what rides through ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Decides whether each instruction is lowered to operations, or "rides"
/// through the IR unchanged as a snippet. It must ride if operations would
/// change what a device sees, or would need another capability. Riding is
/// preferred if they would only be longer.
///
//===----------------------------------------------------------------------===//

#include "Lowering.h"
#include "Snippets.h"
#include "Variable.h"
#include "spirv/unified1/GLSL.std.450.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::spirv;
using spv::Op;

namespace {
enum class Verdict : uint8_t { Lower, BetterRide, MustRide };
} // namespace

static Verdict mustIf(bool Condition) {
  return Condition ? Verdict::MustRide : Verdict::Lower;
}
static Verdict betterIf(bool Condition) {
  return Condition ? Verdict::BetterRide : Verdict::Lower;
}

static bool isRider(const Object &O) {
  return O.Whole ||
         (O.Where ? O.Where->Root->Rides : O.Type && O.Type->IsForeign);
}

/// Whether only snippets can take \p I as an operand.
static bool isRider(Context &C, const ParsedInstruction &I) {
  const Definition &Def = C.definition(I);
  if (I.Info->Class == InstructionClass::Constant && Def.IsKept)
    return !C.type(I.ResultType).IR || C.type(I.ResultType).IsForeign;
  return isRider(isGlobalVariable(I) ? C.peek(I.Result) : Def.Value);
}

static bool takesRider(Context &C) {
  // Decoding the operands is slow, so first treat every word as an id, which
  // rules out most instructions.
  const auto MayBeRider = [&](uint32_t Word) {
    const ParsedInstruction *I = C.Input.definition(Word);
    if (!I)
      return false;
    const Definition &Def = C.definition(*I);
    return Def.IsKept ||
           (Def.Value.Type ? isRider(Def.Value) : isGlobalVariable(*I));
  };
  bool Found = false;
  if (any_of(C.words(), MayBeRider))
    C.Input.forEachId(C.current(), [&](uint32_t Id) {
      Found |= isRider(C, C.instruction(Id));
    });
  return Found;
}

static bool isFixedConstant(Context &C, unsigned N) {
  return C.instruction(C.word(N)).Info->Class == InstructionClass::Constant &&
         !C.definition(C.word(N)).IsSpecialized;
}

static Verdict judgeAccess(Context &C) {
  const Object Pointer = C.peek(C.word(0));
  if (isRider(Pointer) || !Pointer.Where)
    return mustIf(isRider(Pointer));
  const AccessPath &P = *Pointer.Where;
  if (!P.Root->resource() || P.Type->IsOpaque)
    return Verdict::Lower;
  const bool IsStore = C.opcode() == Op::OpStore;
  const unsigned Mask = IsStore ? 2 : 1;
  if (C.words().size() > Mask && C.word(Mask))
    return Verdict::MustRide;
  // An array or a struct that is only read may yet be read in place.
  return betterIf(P.MergesIndices ||
                  (!P.Type->IR && P.Root->resource()->Writable));
}

static Verdict judgeAtomic(Context &C) {
  const Object Pointer = C.peek(C.word(0));
  // The survey has decided for workgroup memory.
  if (!Pointer.Where || !Pointer.Where->Root->resource())
    return Verdict::Lower;
  if (!isFixedConstant(C, 1) ||
      spv::Scope(C.constant(1)) != spv::Scope::Device ||
      !isRelaxedAtomic(C, C.current()))
    return Verdict::MustRide;
  return betterIf(Pointer.Where->MergesIndices);
}

static Verdict judgeImage(Context &C) {
  using Mask = spv::ImageOperandsMask;
  const Op Opcode = C.opcode();
  const bool IsGather = C.current().Info->name().contains("Gather");
  if ((Opcode == Op::OpImageGather || Opcode == Op::OpImageSparseGather) &&
      !isFixedConstant(C, 2))
    return Verdict::MustRide;
  // The image operands that the IR's operation for this instruction has.
  Mask Lowered = Mask::Bias | Mask::Lod | Mask::Grad | Mask::ConstOffset |
                 Mask::Sample | Mask::MinLod;
  if (IsGather)
    Lowered = Mask::ConstOffset | Mask::Offset | Mask::ConstOffsets;
  else if (Opcode == Op::OpImageRead || Opcode == Op::OpImageSparseRead ||
           Opcode == Op::OpImageWrite)
    Lowered = Mask::Sample;
  SmallVector<ParsedOperand, 16> Operands;
  C.Input.decodeOperands(C.current(), Operands);
  bool HasOffset = false;
  for (const ParsedOperand &Operand : Operands) {
    const uint32_t Word = Operand.Words[0];
    if (Operand.Kind == OperandKind::ImageOperands) {
      const AccessPath *Image = C.peek(C.word(0)).Where;
      const Resource *R = Image ? Image->Root->resource() : nullptr;
      const Mask Extension =
          R && isSigned(R->TexelType) ? Mask::SignExtend : Mask::ZeroExtend;
      if (Word & ~to_underlying(Lowered | Extension))
        return Verdict::MustRide;
      HasOffset = hasBits(Word, Mask::ConstOffset | Mask::ConstOffsets);
    } else if (Operand.Kind == OperandKind::IdRef) {
      const Definition &Def = C.definition(Word);
      const TypeInfo *T = Def.Value.Type;
      if ((HasOffset && Def.IsSpecialized) ||
          (T && T->IR && getBitWidth(T->Scalar) == 16))
        return Verdict::MustRide;
    }
  }
  return betterIf(C.current().Info->name().contains("Proj"));
}

static Verdict judgeGroup(Context &C) {
  // The older instructions and the rotation would become others.
  if (C.current().Info->Version == NeverCore ||
      C.opcode() == Op::OpGroupNonUniformBroadcast)
    return Verdict::MustRide;
  if (C.opcode() == Op::OpGroupNonUniformQuadBroadcast ||
      C.opcode() == Op::OpGroupNonUniformQuadSwap)
    return mustIf(!isFixedConstant(C, 2));
  const bool IsReduction = C.opcode() >= Op::OpGroupNonUniformIAdd &&
                           C.opcode() <= Op::OpGroupNonUniformLogicalXor;
  return mustIf(
      IsReduction &&
      (spv::GroupOperation(C.word(1)) > spv::GroupOperation::ClusteredReduce ||
       (C.words().size() > 3 && !isFixedConstant(C, 3))));
}

static bool computesWithFloats(Context &C) {
  if (C.current().Info->Class != InstructionClass::Computation &&
      C.opcode() != Op::OpExtInst)
    return false;
  bool Found = C.current().ResultType && isFloat(C.resultType().Scalar);
  C.Input.forEachId(C.current(), [&](uint32_t Id) {
    const TypeInfo *T = C.definition(Id).Value.Type;
    Found |= T && !C.definition(Id).Value.Where && isFloat(T->Scalar);
  });
  return Found && (C.opcode() < Op::OpVectorExtractDynamic ||
                   C.opcode() > Op::OpTranspose);
}

static Verdict judgeByOpcode(Context &C) {
  switch (C.opcode()) {
  case Op::OpTraceNV:
  case Op::OpExecuteCallableNV:
  case Op::OpIgnoreIntersectionNV:
  case Op::OpTerminateRayNV:
  case Op::OpSDot:
  case Op::OpUDot:
  case Op::OpSUDot:
  case Op::OpSDotAccSat:
  case Op::OpUDotAccSat:
  case Op::OpSUDotAccSat:
  case Op::OpPtrAccessChain:
  case Op::OpInBoundsPtrAccessChain:
    return Verdict::MustRide;
  case Op::OpControlBarrier:
  case Op::OpMemoryBarrier:
    return mustIf(C.HasVulkanModel ||
                  !all_of(seq(C.words().size()),
                          [&](unsigned N) { return isFixedConstant(C, N); }));
  case Op::OpSelect:
    return mustIf(!C.resultType().isData());
  case Op::OpCopyMemory:
  case Op::OpArrayLength:
  case Op::OpIAddCarry:
  case Op::OpISubBorrow:
  case Op::OpUMulExtended:
  case Op::OpSMulExtended:
    return Verdict::BetterRide;
  case Op::OpSMod:
  case Op::OpSRem:
    // A remainder by a power of two is a mask.
    if (C.opcode() == Op::OpSMod &&
        PatternMatch::match(C.value(1), PatternMatch::m_Power2()))
      return Verdict::Lower;
    return betterIf(!isa<Constant>(C.value(0)) || !isa<Constant>(C.value(1)));
  case Op::OpBitCount:
  case Op::OpBitReverse:
  case Op::OpBitFieldInsert:
  case Op::OpBitFieldSExtract:
  case Op::OpBitFieldUExtract:
    return mustIf(C.value(0)->getType()->getScalarSizeInBits() != 32);
  case Op::OpExtInst:
    return betterIf(
        isGLSLSet(C.instruction(C.word(0))) &&
        is_contained<uint32_t>({GLSLstd450ModfStruct, GLSLstd450FrexpStruct,
                                GLSLstd450Modf, GLSLstd450Frexp},
                               C.word(1)));
  default:
    break;
  }
  switch (C.current().Info->Class) {
  case InstructionClass::Image:
    return judgeImage(C);
  case InstructionClass::Group:
    return judgeGroup(C);
  case InstructionClass::Derivative:
    return mustIf(getBitWidth(C.resultType().Scalar) != 32);
  default:
    return findAtomicKind(C.opcode()) ? judgeAtomic(C) : Verdict::Lower;
  }
}

static Verdict judge(Context &C) {
  switch (C.opcode()) {
  case Op::OpLoad:
  case Op::OpStore:
    return judgeAccess(C);
  case Op::OpVariable:
  case Op::OpUndef:
  case Op::OpCopyObject:
  case Op::OpSelectionMerge:
  case Op::OpLoopMerge:
    return Verdict::Lower;
  default:
    break;
  }
  const ParsedInstruction &I = C.current();
  if (takesRider(C) || C.definition(I).HasExactMode ||
      (I.ResultType && C.resultType().IsForeign) ||
      (C.HasFloatMode && computesWithFloats(C)))
    return Verdict::MustRide;
  return judgeByOpcode(C);
}

bool spirv::shouldRide(Context &C) {
  return C.keeps() &&
         judge(C) >= (C.mayRide() ? Verdict::BetterRide : Verdict::MustRide);
}
