//===- OperationWriter.cpp - Shader operations in SPIR-V ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Writes the shader operations as SPIR-V.
///
//===----------------------------------------------------------------------===//

#include "OperationWriter.h"
#include "Arithmetic.h"
#include "HitObjects.h"
#include "shaderopt/IR/Printf.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::spirv::writer;
using spv::Op;

static Id getScope(WriterContext &W, Scope S) {
  static constexpr spv::Scope Scopes[] = {
      spv::Scope::Invocation, spv::Scope::Subgroup, spv::Scope::Workgroup,
      spv::Scope::Device};
  static_assert(std::size(Scopes) == NumCases<Scope>);
  return W.getUInt(uint32_t(Scopes[unsigned(S)]));
}

static spv::GroupOperation getGroupOperation(Scan S) {
  return S == Scan::Reduce      ? spv::GroupOperation::Reduce
         : S == Scan::Inclusive ? spv::GroupOperation::InclusiveScan
                                : spv::GroupOperation::ExclusiveScan;
}

static Id writeReduction(WriterContext &W, const WaveReduceOp &Call) {
  static constexpr Op Opcodes[] = {
      Op::OpGroupNonUniformIAdd,       Op::OpGroupNonUniformIMul,
      Op::OpGroupNonUniformSMin,       Op::OpGroupNonUniformSMax,
      Op::OpGroupNonUniformUMin,       Op::OpGroupNonUniformUMax,
      Op::OpGroupNonUniformBitwiseAnd, Op::OpGroupNonUniformBitwiseOr,
      Op::OpGroupNonUniformBitwiseXor, Op::OpGroupNonUniformFAdd,
      Op::OpGroupNonUniformFMul,       Op::OpGroupNonUniformFMin,
      Op::OpGroupNonUniformFMax};
  static_assert(std::size(Opcodes) == NumCases<Reduction>);
  const Reduction Kind = Call.getReduction();
  Op Opcode = Opcodes[unsigned(Kind)];
  if (Call.getType()->isIntOrIntVectorTy(1))
    Opcode = Kind == Reduction::And  ? Op::OpGroupNonUniformLogicalAnd
             : Kind == Reduction::Or ? Op::OpGroupNonUniformLogicalOr
                                     : Op::OpGroupNonUniformLogicalXor;
  OperandList Ops = {getScope(W, Scope::Subgroup),
                     Call.getCluster() ? spv::GroupOperation::ClusteredReduce
                                       : getGroupOperation(Call.getScan()),
                     W.get(Call.getValue())};
  if (Call.getCluster())
    Ops.push_back(W.getUInt(Call.getCluster()));
  return W.emit(Opcode, W.getType(Call.getType()), Ops);
}

static void writeBarrier(WriterContext &W, const BarrierOp &Barrier) {
  using Semantics = spv::MemorySemanticsMask;
  const unsigned Classes =
      Barrier.getMemory() == Scope::None ? 0 : Barrier.getClasses();
  Semantics Bits = Classes ? Semantics::AcquireRelease : Semantics::MaskNone;
  if (Classes & BufferMemory)
    Bits = Bits | Semantics::UniformMemory;
  if (Classes & WorkgroupMemory)
    Bits = Bits | Semantics::WorkgroupMemory;
  if (Classes & ImageMemory)
    Bits = Bits | Semantics::ImageMemory;

  Scope Memory = Classes ? Barrier.getMemory() : Scope::None;
  // Vulkan gives a hull shader this scope only with its own memory model.
  if (Memory == Scope::Workgroup && W.Stage == Stage::Hull)
    Memory = Scope::Device;
  if (Barrier.getExecution() != Scope::None)
    W.emitVoid(Op::OpControlBarrier,
               {getScope(W, Barrier.getExecution()), getScope(W, Memory),
                W.getUInt(uint32_t(Bits))});
  else if (Classes)
    W.emitVoid(Op::OpMemoryBarrier,
               {getScope(W, Memory), W.getUInt(uint32_t(Bits))});
}

static Id writeDerivative(WriterContext &W, const DerivXOp &Call, OpCode Code) {
  // By granularity.
  static constexpr Op X[] = {Op::OpDPdx, Op::OpDPdxCoarse, Op::OpDPdxFine};
  static constexpr Op Y[] = {Op::OpDPdy, Op::OpDPdyCoarse, Op::OpDPdyFine};
  static constexpr Op Width[] = {Op::OpFwidth, Op::OpFwidthCoarse,
                                 Op::OpFwidthFine};
  const Op *Opcodes = Code == OpCode::DerivX   ? X
                      : Code == OpCode::DerivY ? Y
                                               : Width;
  const Id Type = W.getType(Call.getType());
  return W.emit(Opcodes[unsigned(Call.getGranularity())], Type,
                {W.get(Call.getX())});
}

static Op getProductOpcode(const MatrixMultiplyOp &Call) {
  Type *Right = Call.getY()->getType();
  if (!Call.getX()->getType()->isArrayTy())
    return Op::OpVectorTimesMatrix;
  return Right->isArrayTy()    ? Op::OpMatrixTimesMatrix
         : Right->isVectorTy() ? Op::OpMatrixTimesVector
                               : Op::OpMatrixTimesScalar;
}

OperationWriter::OperationWriter(WriterContext &W)
    : Varyings(W), Variables(W), Buffers(W), Images(W), Snippets(W), Lines(W),
      W(W) {}

Id OperationWriter::getOperand(const Value *V) {
  if (V->getType()->isPointerTy())
    return Variables.getPayload(V);
  if (!V->getType()->isTargetExtTy())
    return W.get(V);
  if (const auto *Handle = dyn_cast<HandleOp>(V))
    return Images.load(*Handle);
  if (const auto *At = dyn_cast<SceneAtOp>(V)) {
    const Id Type = W.getType(Op::OpTypeAccelerationStructureKHR);
    return W.emitOnce(Op::OpConvertUToAccelerationStructureKHR, Type,
                      {W.get(At->getAddress())});
  }
  return Variables.getQuery(V);
}

Id OperationWriter::writeDirect(const ShaderOp &Call, Op Opcode,
                                OperandList Ops) {
  for (const Value *Argument : Call.args())
    if (!isa<ConstantTokenNone>(Argument))
      Ops.push_back(getOperand(Argument));
  if (!Call.getType()->isVoidTy())
    return W.emit(Opcode, W.getType(Call.getType()), Ops);
  W.emitVoid(Opcode, Ops);
  return Id::None;
}

Id OperationWriter::writeFromTable(const ShaderOp &Call, OpCode Code) {
  Op Opcode = Op::OpNop;
  GLSLstd450 Extended = GLSLstd450Bad;
  switch (Code) {
#define SPIRV_OP(Name, Instruction)                                            \
  case OpCode::Name:                                                           \
    Opcode = Op::Instruction;                                                  \
    break;
#define SPIRV_STD_OP(Name, Instruction)                                        \
  case OpCode::Name:                                                           \
    Extended = Instruction;                                                    \
    break;
#include "shaderopt/SPIRV/Spellings.def"
  default:
    Opcode = getHitObjectOpcode(Call, Code);
    if (Opcode != Op::OpNop)
      break;
    return W.fail(Twine("SPIR-V has nothing for the operation '") +
                  getOpInfo(Code).Name + "'");
  }
  if (Opcode == Op::OpNop) {
    OperandList Ops;
    for (const Value *Argument : Call.args())
      Ops.push_back(W.get(Argument));
    return keepPrecise(
        W, W.emitExtended(Extended, W.getType(Call.getType()), Ops), Call);
  }
  if (Opcode >= Op::OpGroupNonUniformElect &&
      Opcode <= Op::OpGroupNonUniformQuadSwap)
    return writeDirect(Call, Opcode, {getScope(W, Scope::Subgroup)});
  return keepPrecise(W, writeDirect(Call, Opcode), Call);
}

void OperationWriter::writeGeometry(const ShaderOp &Call, OpCode Code) {
  const bool Emit = Code == OpCode::EmitVertex;
  if (W.Features.has(Feature::GeometryStreams))
    writeDirect(Call, Emit ? Op::OpEmitStreamVertex : Op::OpEndStreamPrimitive);
  else
    W.emitVoid(Emit ? Op::OpEmitVertex : Op::OpEndPrimitive);
}

void OperationWriter::writePrintf(const PrintfOp &Call) {
  constexpr Literal DebugPrintf = {1};
  const StringRef Format = W.IF.Formats[Call.getFormat()];
  const SmallVector<bool> Signs = findSignedConversions(Format);
  OperandList Ops = {W.getInstructionSet(PrintfSetName), DebugPrintf,
                     W.getString(Format)};
  for (const auto [Index, V] : enumerate(drop_begin(Call.args()))) {
    Type *T = V->getType();
    const bool IsSigned = Index < Signs.size() && Signs[Index] &&
                          isNumericType(T) && T->isIntOrIntVectorTy();
    Ops.push_back(
        IsSigned
            ? W.getAs(V, W.getVectorType(W.getIntType(T->getScalarSizeInBits(),
                                                      /*Signed=*/true),
                                         getWidth(T)))
            : W.get(V));
  }
  W.emit(Op::OpExtInst, W.getType(Op::OpTypeVoid), Ops);
}

Id OperationWriter::writeQueryGet(const QueryGetOp &Get) {
  static constexpr Op Opcodes[] = {
      Op::OpRayQueryGetRayTMinKHR,
      Op::OpRayQueryGetRayFlagsKHR,
      Op::OpRayQueryGetWorldRayOriginKHR,
      Op::OpRayQueryGetWorldRayDirectionKHR,
      Op::OpRayQueryGetIntersectionCandidateAABBOpaqueKHR,
      Op::OpRayQueryGetIntersectionTypeKHR,
      Op::OpRayQueryGetIntersectionTKHR,
      Op::OpRayQueryGetIntersectionInstanceCustomIndexKHR,
      Op::OpRayQueryGetIntersectionInstanceIdKHR,
      Op::OpRayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetKHR,
      Op::OpRayQueryGetIntersectionGeometryIndexKHR,
      Op::OpRayQueryGetIntersectionPrimitiveIndexKHR,
      Op::OpRayQueryGetIntersectionBarycentricsKHR,
      Op::OpRayQueryGetIntersectionFrontFaceKHR,
      Op::OpRayQueryGetIntersectionObjectRayDirectionKHR,
      Op::OpRayQueryGetIntersectionObjectRayOriginKHR,
      Op::OpRayQueryGetIntersectionObjectToWorldKHR,
      Op::OpRayQueryGetIntersectionWorldToObjectKHR};
  static_assert(std::size(Opcodes) == NumCases<RayProperty>);
  OperandList Ops = {Variables.getQuery(Get.getQuery())};
  if (Get.getProperty() >= RayProperty::Type)
    Ops.push_back(W.getUInt(Get.getCommitted()));
  return W.emit(Opcodes[unsigned(Get.getProperty())], W.getType(Get.getType()),
                Ops);
}

Id OperationWriter::write(const ShaderOp &Call, OpCode Code) {
  switch (Code) {
  case OpCode::Handle:
  case OpCode::BufferAt:
  case OpCode::SceneAt:
  case OpCode::Query:
  case OpCode::HitObject:
    return Id::None;

  case OpCode::InputLoad:
    return Varyings.write(cast<InputLoadOp>(Call));
  case OpCode::OutputLoad:
    return Varyings.write(cast<OutputLoadOp>(Call));
  case OpCode::OutputStore:
    Varyings.write(cast<OutputStoreOp>(Call));
    return Id::None;
  case OpCode::Interpolate:
    return Varyings.write(cast<InterpolateOp>(Call));
  case OpCode::RayTMax:
    return Varyings.write(cast<RayTMaxOp>(Call));
  case OpCode::SpecConstant:
    return W.getSpecConstant(cast<SpecConstantOp>(Call).getConstant());

  case OpCode::BufferLoad:
    return Buffers.write(cast<BufferLoadOp>(Call));
  case OpCode::BufferStore:
    Buffers.write(cast<BufferStoreOp>(Call));
    return Id::None;
  case OpCode::BufferAtomic:
    return Buffers.write(cast<BufferAtomicOp>(Call));
  case OpCode::BufferSize:
    return Buffers.write(cast<BufferSizeOp>(Call));
  case OpCode::SharedAtomic:
    return Variables.write(cast<SharedAtomicOp>(Call));

  case OpCode::Sample:
  case OpCode::SampleLod:
  case OpCode::Gather:
  case OpCode::TexelLoad:
  case OpCode::TexelStore:
  case OpCode::TexelAtomic:
  case OpCode::TextureSize:
  case OpCode::TextureLevels:
  case OpCode::TextureSamples:
  case OpCode::TextureLod:
    return Images.write(Call, Code);

  case OpCode::UMulHigh:
  case OpCode::SMulHigh: {
    const Id Type = W.getType(Call.getType());
    const Id Pair = W.getType(Op::OpTypeStruct, {Type, Type});
    const Id Both = W.emit(
        Code == OpCode::UMulHigh ? Op::OpUMulExtended : Op::OpSMulExtended,
        Pair, {W.get(Call.getArgOperand(0)), W.get(Call.getArgOperand(1))});
    return W.emit(Op::OpCompositeExtract, Type, {Both, Literal{1}});
  }
  case OpCode::MatrixMultiply:
    return keepPrecise(
        W, writeDirect(Call, getProductOpcode(cast<MatrixMultiplyOp>(Call))),
        Call);
  case OpCode::DerivX:
  case OpCode::DerivY:
  case OpCode::Fwidth:
    return writeDerivative(W, static_cast<const DerivXOp &>(Call), Code);

  case OpCode::True:
    return W.get(ConstantInt::getTrue(Call.getContext()));
  case OpCode::Barrier:
    writeBarrier(W, cast<BarrierOp>(Call));
    return Id::None;
  case OpCode::Clock: {
    const Id Type = W.getType(Call.getType());
    return W.emit(Op::OpReadClockKHR, Type,
                  {getScope(W, cast<ClockOp>(Call).getScope())});
  }
  case OpCode::Discard:
    return writeDirect(Call, Op::OpDemoteToHelperInvocation);
  case OpCode::Terminate:
    return writeDirect(Call, W.isAtLeast(1, 6) ? Op::OpTerminateInvocation
                                               : Op::OpKill);
  case OpCode::IsHelper:
    return writeDirect(Call, Op::OpIsHelperInvocationEXT);
  case OpCode::EmitVertex:
  case OpCode::EndPrimitive:
    writeGeometry(Call, Code);
    return Id::None;
  case OpCode::DispatchMesh:
    return writeDirect(Call, Op::OpEmitMeshTasksEXT);
  case OpCode::QueryGet:
    return writeQueryGet(cast<QueryGetOp>(Call));

  case OpCode::HitGet:
    return W.emit(getHitObjectOpcode(Call, Code), W.getType(Call.getType()),
                  {getOperand(cast<HitGetOp>(Call).getObject())});
  case OpCode::WaveReduce:
    return writeReduction(W, cast<WaveReduceOp>(Call));
  case OpCode::WaveBallotCount: {
    const auto &Count = cast<WaveBallotCountOp>(Call);
    return W.emit(Op::OpGroupNonUniformBallotBitCount, W.getIntType(32),
                  {getScope(W, Scope::Subgroup),
                   getGroupOperation(Count.getScan()),
                   W.get(Count.getBallot())});
  }
  // SPIR-V numbers a quad's lanes and directions as the IR does.
  case OpCode::QuadRead:
  case OpCode::QuadSwap:
    return writeDirect(Call,
                       Code == OpCode::QuadRead
                           ? Op::OpGroupNonUniformQuadBroadcast
                           : Op::OpGroupNonUniformQuadSwap,
                       {getScope(W, Scope::Subgroup)});
  case OpCode::Printf:
    writePrintf(cast<PrintfOp>(Call));
    return Id::None;
  default:
    return SnippetOp::hasCode(Code)
               ? Snippets.write(static_cast<const SnippetOp &>(Call))
               : writeFromTable(Call, Code);
  }
}
