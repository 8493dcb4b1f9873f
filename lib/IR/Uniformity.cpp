//===- Uniformity.cpp - Sources of divergence -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Reads the uniformity of an operation from its record, and decides the cases
/// that depend on an input, a resource or a constant operand.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/IR/Uniformity.h"
#include "shaderopt/IR/Interface.h"
#include "shaderopt/IR/Ops.h"
#include "shaderopt/IR/ValueFacts.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace shaderopt;

static bool isSameIn(LaneGroup Group, const Varying &V, Stage S) {
  // A quad lies within one primitive, but a wave may cover several.
  const bool IsInPrimitive = Group == LaneGroup::Quad && S == Stage::Pixel;
  switch (V.Builtin) {
  case Builtin::None:
    return IsInPrimitive && (V.Interpolation == Interpolation::Flat ||
                             V.Interpolation == Interpolation::PerVertex);
  case Builtin::FrontFacing:
  case Builtin::PrimitiveId:
  case Builtin::Layer:
  case Builtin::ViewportIndex:
  case Builtin::ViewIndex:
  case Builtin::ShadingRate:
    return IsInPrimitive;
  case Builtin::WorkgroupId:
  case Builtin::NumWorkgroups:
  case Builtin::NumSubgroups:
  case Builtin::DrawIndex:
  case Builtin::LaunchSize:
    return true;
  case Builtin::SubgroupId:
    return Group != LaneGroup::Invocations;
  case Builtin::SubgroupSize:
    // A device may choose another size for each wave of a draw.
    return Group != LaneGroup::Invocations || S == Stage::Compute;
  default:
    return false;
  }
}

/// Whether each invocation reads different data through the same handle of \p
/// R.
static bool isPerInvocation(const Resource &R) {
  return R.Descriptor == Descriptor::InputAttachment ||
         R.Descriptor == Descriptor::ShaderRecord;
}

/// The uniformity of an operation whose record says `ByConstants`.
static Uniformity decideByConstants(const CallInst &Call, OpCode Code,
                                    LaneGroup Group, const Interface *IF) {
  const auto OnlyIf = [](bool Holds, Uniformity Result) {
    return Holds ? Result : Uniformity::Divergent;
  };
  switch (Code) {
  case OpCode::InputLoad: {
    const unsigned Index = cast<InputLoadOp>(Call).getVarying();
    return OnlyIf(IF && Index < IF->Inputs.size() &&
                      isSameIn(Group, IF->Inputs[Index], IF->Stage),
                  Uniformity::AsOperands);
  }
  case OpCode::Handle: {
    const unsigned Index = cast<HandleOp>(Call).getResource();
    return OnlyIf(IF && Index < IF->Resources.size() &&
                      !isPerInvocation(IF->Resources[Index]),
                  Uniformity::AsOperands);
  }
  case OpCode::WaveBallotCount:
    return OnlyIf(cast<WaveBallotCountOp>(Call).getScan() == Scan::Reduce,
                  Uniformity::AsOperands);
  case OpCode::WaveReduce: {
    const auto &Reduce = cast<WaveReduceOp>(Call);
    return OnlyIf(Reduce.getScan() == Scan::Reduce && !Reduce.getCluster(),
                  Uniformity::WaveUniform);
  }
  case OpCode::WaveShuffle:
    return OnlyIf(isa<ConstantInt>(cast<WaveShuffleOp>(Call).getLane()),
                  Uniformity::WaveUniform);
  default:
    return Uniformity::Divergent;
  }
}

static Agreement getOpAgreement(const CallInst &Call, OpCode Code,
                                LaneGroup Group, const Interface *IF) {
  Uniformity Kind = getOpInfo(Code).Uniformity;
  if (Kind == Uniformity::ByConstants)
    Kind = decideByConstants(Call, Code, Group, IF);
  switch (Kind) {
  case Uniformity::AsOperands:
    return Agreement::AsOperands;
  case Uniformity::QuadUniform:
    return Group == LaneGroup::Quad ? Agreement::Always : Agreement::AsOperands;
  case Uniformity::WaveUniform:
    // Ray tracing may form new waves whenever one shader calls another.
    return Group != LaneGroup::Invocations && IF && IF->Stage < Stage::Library
               ? Agreement::Always
               : Agreement::Never;
  default:
    return Agreement::Never;
  }
}

Agreement shaderopt::getAgreement(const Value &V, LaneGroup Group,
                                  const Interface *IF) {
  const auto Unless = [](bool Differs) {
    return Differs ? Agreement::Never : Agreement::AsOperands;
  };
  if (const auto *Load = dyn_cast<LoadInst>(&V))
    return Unless(!readsConstantTable(*Load));
  const auto *Call = dyn_cast<CallInst>(&V);
  if (!Call)
    return Unless(isa<Argument, AtomicRMWInst, AtomicCmpXchgInst, CallBase>(V));
  if (Call->getType()->isVoidTy())
    return Agreement::AsOperands;
  if (const OpCode Code = getOpCode(Call); Code != OpCode::None)
    return getOpAgreement(*Call, Code, Group, IF);
  return Unless(Call->getIntrinsicID() == Intrinsic::not_intrinsic ||
                !Call->doesNotAccessMemory());
}
