//===- StageOps.cpp - What only some stages can do ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Lowers derivatives, the ways to end an invocation, and the instructions of
/// geometry, mesh and ray tracing shaders.
///
//===----------------------------------------------------------------------===//

#include "Lowering.h"
#include "Variable.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::spirv;
using spv::Op;

/// The instructions whose operands are the operation's.
static constexpr std::pair<Op, OpCode> Same[] = {
    {Op::OpKill, OpCode::Terminate},
    {Op::OpTerminateInvocation, OpCode::Terminate},
    {Op::OpDemoteToHelperInvocation, OpCode::Discard},
    {Op::OpIsHelperInvocationEXT, OpCode::IsHelper},
    {Op::OpBeginInvocationInterlockEXT, OpCode::InterlockBegin},
    {Op::OpEndInvocationInterlockEXT, OpCode::InterlockEnd},
    {Op::OpEmitStreamVertex, OpCode::EmitVertex},
    {Op::OpEndStreamPrimitive, OpCode::EndPrimitive},
    {Op::OpSetMeshOutputsEXT, OpCode::SetMeshOutputs},
    {Op::OpTraceRayKHR, OpCode::TraceRay},
    {Op::OpExecuteCallableKHR, OpCode::CallShader},
    {Op::OpReportIntersectionKHR, OpCode::ReportHit},
    {Op::OpIgnoreIntersectionKHR, OpCode::IgnoreHit},
    {Op::OpTerminateRayKHR, OpCode::AcceptHit},
    {Op::OpRayQueryInitializeKHR, OpCode::QueryStart},
    {Op::OpRayQueryProceedKHR, OpCode::QueryProceed},
    {Op::OpRayQueryTerminateKHR, OpCode::QueryAbort},
    {Op::OpRayQueryConfirmIntersectionKHR, OpCode::QueryConfirm},
    {Op::OpRayQueryGenerateIntersectionKHR, OpCode::QueryGenerate},
};

static constexpr std::pair<Op, std::pair<OpCode, Granularity>> Derivatives[] = {
    {Op::OpDPdx, {OpCode::DerivX, Granularity::Any}},
    {Op::OpDPdy, {OpCode::DerivY, Granularity::Any}},
    {Op::OpFwidth, {OpCode::Fwidth, Granularity::Any}},
    {Op::OpDPdxFine, {OpCode::DerivX, Granularity::Fine}},
    {Op::OpDPdyFine, {OpCode::DerivY, Granularity::Fine}},
    {Op::OpFwidthFine, {OpCode::Fwidth, Granularity::Fine}},
    {Op::OpDPdxCoarse, {OpCode::DerivX, Granularity::Coarse}},
    {Op::OpDPdyCoarse, {OpCode::DerivY, Granularity::Coarse}},
    {Op::OpFwidthCoarse, {OpCode::Fwidth, Granularity::Coarse}},
};

// clang-format off
static constexpr std::pair<Op, RayProperty> RayProperties[] = {
#define PROPERTY(Name, Property) {Op::OpRayQueryGet##Name##KHR, RayProperty::Property}
    PROPERTY(RayTMin, TMin),
    PROPERTY(RayFlags, Flags),
    PROPERTY(WorldRayOrigin, WorldOrigin),
    PROPERTY(WorldRayDirection, WorldDirection),
    PROPERTY(IntersectionCandidateAABBOpaque, CandidateIsOpaque),
    PROPERTY(IntersectionType, Type),
    PROPERTY(IntersectionT, T),
    PROPERTY(IntersectionInstanceCustomIndex, InstanceCustomIndex),
    PROPERTY(IntersectionInstanceId, InstanceId),
    PROPERTY(IntersectionInstanceShaderBindingTableRecordOffset, RecordOffset),
    PROPERTY(IntersectionGeometryIndex, GeometryIndex),
    PROPERTY(IntersectionPrimitiveIndex, PrimitiveIndex),
    PROPERTY(IntersectionBarycentrics, Barycentrics),
    PROPERTY(IntersectionFrontFace, FrontFace),
    PROPERTY(IntersectionObjectRayDirection, ObjectDirection),
    PROPERTY(IntersectionObjectRayOrigin, ObjectOrigin),
    PROPERTY(IntersectionObjectToWorld, ObjectToWorld),
    PROPERTY(IntersectionWorldToObject, WorldToObject),
#undef PROPERTY
};
// clang-format on

namespace {

/// An acceleration structure at the address `Outer`.
class SceneAtAddress final : public Variable {
public:
  using Variable::Variable;

  Value *handle(const AccessPath &P) override {
    return C.B.createSceneAt(P.Outer);
  }
};

} // namespace

/// The operands before \p End, with a handle for each that is opaque.
static SmallVector<Value *, 12> getOperands(Context &C, unsigned End) {
  SmallVector<Value *, 12> Operands;
  for (unsigned N = 0; N != End; ++N) {
    const Object O = C.object(C.word(N));
    Operands.push_back(O.Where ? O.Where->Root->handle(*O.Where) : C.value(N));
  }
  return Operands;
}

static void createStageOp(Context &C, OpCode Code, ArrayRef<Value *> Operands) {
  if (C.current().Result)
    C.define(C.createOp(Code, C.resultLeaf(), Operands));
  else
    C.createOp(Code, C.B.getVoidTy(), Operands);
}

/// SPV_NV_ray_tracing names a payload by its location, in the last operand.
static void lowerByLocation(Context &C, OpCode Code, spv::StorageClass Outgoing,
                            spv::StorageClass Incoming) {
  const unsigned Last = C.words().size() - 1;
  SmallVector<Value *, 12> Operands = getOperands(C, Last);
  const uint32_t Location = C.constant(Last);
  for (const ParsedInstruction &I : C.Input.instructions()) {
    if (I.opcode() == Op::OpFunction || !C.spend())
      break;
    if (I.opcode() != Op::OpVariable ||
        (getStorageClass(I) != Outgoing && getStorageClass(I) != Incoming) ||
        C.decorations(I.Result).Location != Location)
      continue;
    if (const AccessPath *Payload = C.object(I.Result).Where)
      Operands.push_back(Payload->Root->handle(*Payload));
    return createStageOp(C, Code, Operands);
  }
  C.fail("no variable has the location {0}", Location);
}

static void lowerSceneAt(Context &C) {
  Value *Address = C.value(0, TypeClass::Int);
  if (!CastInst::isBitCastable(Address->getType(), C.B.getInt64Ty()))
    return C.fail("%{0} is not an address", C.word(0));
  C.define(AccessPath{&C.create<SceneAtAddress>(), &C.resultType(),
                      C.B.CreateBitCast(Address, C.B.getInt64Ty())});
}

static void lowerClock(Context &C) {
  const bool IsDevice = spv::Scope(C.constant(0)) == spv::Scope::Device;
  Value *Time = C.B.createClock(IsDevice ? Scope::Device : Scope::Subgroup);
  C.define(C.resultLeaf()->isVectorTy()
               ? Time
               : C.B.CreateBitCast(Time, C.B.getInt64Ty()));
}

static bool lowerIrregular(Context &C) {
  using spv::StorageClass;
  switch (C.opcode()) {
  case Op::OpEmitVertex:
    createStageOp(C, OpCode::EmitVertex, C.B.getIndex(0));
    return true;
  case Op::OpEndPrimitive:
    createStageOp(C, OpCode::EndPrimitive, C.B.getIndex(0));
    return true;
  case Op::OpEmitMeshTasksEXT: {
    SmallVector<Value *, 12> Operands = getOperands(C, C.words().size());
    Operands.resize(DispatchMeshOp::PayloadArg + 1);
    createStageOp(C, OpCode::DispatchMesh, Operands);
    return true;
  }
  case Op::OpIgnoreIntersectionNV:
  case Op::OpTerminateRayNV:
    // Unlike their successors, these are not the last of their blocks.
    createStageOp(C,
                  C.opcode() == Op::OpTerminateRayNV ? OpCode::AcceptHit
                                                     : OpCode::IgnoreHit,
                  {});
    C.B.CreateUnreachable();
    C.B.SetInsertPoint(C.B.createBlock());
    return true;
  case Op::OpTraceNV:
    lowerByLocation(C, OpCode::TraceRay, StorageClass::RayPayloadKHR,
                    StorageClass::IncomingRayPayloadKHR);
    return true;
  case Op::OpExecuteCallableNV:
    lowerByLocation(C, OpCode::CallShader, StorageClass::CallableDataKHR,
                    StorageClass::IncomingCallableDataKHR);
    return true;
  case Op::OpConvertUToAccelerationStructureKHR:
    lowerSceneAt(C);
    return true;
  case Op::OpReadClockKHR:
    lowerClock(C);
    return true;
  default:
    return false;
  }
}

bool spirv::isKnownQuery(Op Opcode) {
  return (Opcode >= Op::OpRayQueryInitializeKHR &&
          Opcode <= Op::OpRayQueryProceedKHR) ||
         lookUp(RayProperties, Opcode);
}

static void lowerDerivative(Context &C, OpCode Code, Granularity Kind) {
  Value *X = C.value(0, TypeClass::Float);
  Value *Wide =
      C.B.CreateFPCast(X, X->getType()->getWithNewType(C.B.getFloatTy()));
  C.define(C.B.CreateFPCast(
      C.createOp(Code, Wide->getType(), {Wide, C.immediate(Kind)}),
      X->getType()));
}

bool spirv::lowerStageOp(Context &C) {
  const Op Opcode = C.opcode();
  if (const std::optional<OpCode> Code = lookUp(Same, Opcode)) {
    createStageOp(C, *Code, getOperands(C, C.words().size()));
  } else if (const auto Derivative = lookUp(Derivatives, Opcode)) {
    lowerDerivative(C, Derivative->first, Derivative->second);
  } else if (const auto Property = lookUp(RayProperties, Opcode)) {
    const bool IsCommitted = C.words().size() > 1 && C.constant(1);
    createStageOp(C, OpCode::QueryGet,
                  {getOperands(C, 1)[0], C.immediate(*Property),
                   C.B.getInt1(IsCommitted)});
  } else {
    return lowerIrregular(C);
  }
  return true;
}
