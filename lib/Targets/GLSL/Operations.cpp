//===- Operations.cpp - Writes shader operations --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Dispatches each operation to the code for its group, and itself writes the
/// mathematical ones, atomics, varyings and those of single stages.
///
//===----------------------------------------------------------------------===//

#include "FunctionWriter.h"
#include "shaderopt/IR/Printf.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Support/Format.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::glsl;

/// Writes an operation that is a GLSL function in Spellings.def, or a helper.
const Expr *FunctionWriter::buildMath(const ValueInfo &Info) {
  const auto &Call = *cast<CallInst>(Info.V);
  const OpInfo &Op = getOpInfo(Info.Code);
  const StringRef Function = getSpelling(Info.Code);
  const bool IsBitField = is_contained(
      {OpCode::UBitExtract, OpCode::SBitExtract, OpCode::BitInsert}, Info.Code);
  const std::optional<bool> Signed = getOperandSign(Info.Code);
  Arguments Args;
  for (const Use &Argument : Call.args()) {
    if (IsBitField && Argument.getOperandNo() + 2 >= Call.arg_size())
      Args.push_back(get(Argument, ScalarType::I32));
    else if (Signed)
      Args.push_back(getInteger(Argument, *Signed));
    else
      Args.push_back(get(Argument));
  }

  const ExprType Type = getExprType(Call.getType(), hasSignedResult(Info.Code));
  switch (Info.Code) {
  case OpCode::NClamp:
    if (const auto *Low = dyn_cast<Constant>(Call.getArgOperand(1)),
        *High = dyn_cast<Constant>(Call.getArgOperand(2));
        Low && High && Low->isNullValue() &&
        High == ConstantFP::get(High->getType(), 1.0))
      return C.callHelper(Helper::Saturate, Args[0]);
    if (all_of(drop_begin(Call.args()), [](const Value *Bound) {
          return PatternMatch::match(Bound, PatternMatch::m_NonNaN());
        }))
      return C.callHelper(Helper::ClampNum, Args);
    return C.callHelper(
        Helper::MinNum,
        {C.callHelper(Helper::MaxNum, {Args[0], Args[1]}), Args[2]});
  case OpCode::UMulHigh:
  case OpCode::SMulHigh:
    if (getBitWidth(Type.Scalar) != 32)
      return refuse(&Call, "the upper half of this product is not legal");
    return C.callHelper(*Signed ? Helper::SMulHigh : Helper::UMulHigh, Args);
  case OpCode::Quantize: {
    const Expr *X = Body.hold(Args.pop_back_val());
    for (unsigned I = 0; I != Type.Width; ++I)
      Args.push_back(C.callHelper(Helper::Quantize, B.slice(X, I)));
    return B.vector(Args);
  }
  case OpCode::LegacyMul:
    return C.callHelper(Helper::LegacyMul, Args);
  case OpCode::LegacyMad:
    return B.binary(glsl::Operator::Add,
                    C.callHelper(Helper::LegacyMul, {Args[0], Args[1]}),
                    Args[2]);
  case OpCode::LegacyDot:
    return C.callHelper(Helper::LegacyDot, Args);
  case OpCode::FindLSB:
  case OpCode::FindUMSB:
  case OpCode::FindSMSB:
  case OpCode::UnpackHalf2x16:
    return C.widenBuiltin(B.call(Function, Type, Args));
  case OpCode::MatrixMultiply:
    return B.product(Type, Args[0], Args[1]);
  default:
    if (Function.empty())
      return refuse(&Call, Twine("GLSL has no ") + Op.Name + " operation");
    return callWithScalars(Function, Type, std::move(Args));
  }
}

/// A handle's expression is its index. Its users name the resource.
const Expr *FunctionWriter::buildHandle(const HandleOp &Handle) {
  const Expr *Index = get(Handle.getIndex());
  if (!Handle.getNonUniform() || Index->isConstant() ||
      !getResource(&Handle).IsArray)
    return Index;
  return B.call(NonUniformFunction, Index->Type, Index);
}

const Expr *FunctionWriter::buildAtomic(AtomicKind Kind, bool OnImage,
                                        Arguments Place, ScalarType Type,
                                        const Value *Operand,
                                        const Value *Expected) {
  // In the order of AtomicKind. A load adds what changes nothing.
  static constexpr const char *Names[] = {
      "Add",      "And",      "Or",  "Xor",      "Min", "Max", "Min", "Max",
      "Exchange", "CompSwap", "Add", "Exchange", "Add", "Min", "Max"};
  const std::optional<bool> Signed = getAtomicSign(Kind);
  const bool Moves = Kind == AtomicKind::Exchange ||
                     Kind == AtomicKind::Store || Kind == AtomicKind::Load;
  const ScalarType Own = getExprType(Operand->getType(), isSigned(Type)).Scalar;
  if ((Signed && *Signed != isSigned(Type)) ||
      getBitWidth(Own) != getBitWidth(Type) ||
      (!Moves && isFloat(Type) != (Kind >= AtomicKind::FAdd)))
    return refuse(Operand, "GLSL has no atomic " + getEnumName(Kind) + " on " +
                               getEnumName(Type));

  if (Expected)
    Place.push_back(get(Expected, Type));
  const uint64_t Neutral = uint64_t(isFloat(Type)) << (getBitWidth(Type) - 1);
  Place.push_back(Kind == AtomicKind::Load ? B.literal(Type, Neutral)
                                           : get(Operand, Type));
  const StringRef Function =
      B.save(Twine(OnImage ? "imageAtomic" : "atomic") + Names[unsigned(Kind)]);
  return B.reinterpret(B.effect(Function, Type, Place), Own);
}

BufferAccess FunctionWriter::getBufferAccess(const BufferAccessOp &Call) {
  const Expr *Element = get(Call.getBuffer());
  return {Call, Element, get(Call.getAddress().Index)};
}

VaryingAccess FunctionWriter::getVaryingAccess(const VaryingAccessOp &Call,
                                               const Value *Vertex) {
  const Expr *Row = get(Call.getRow());
  return {Call.getVarying(), Row, Vertex ? get(Vertex) : nullptr,
          Call.getComponent(), getWidth(Call.getAccessedType())};
}

const Expr *FunctionWriter::buildInterpolate(const InterpolateOp &Op) {
  const VaryingAccess Access = getVaryingAccess(Op, nullptr);
  const auto [Input, First] = Inputs.getVector(Access);
  const ScalarType Result = getExprType(Op.getType(), false).Scalar;
  const Varying &V = C.IF.Inputs[Access.Varying];
  const Expr *X = Input;
  if (V.Interpolation != Interpolation::Flat && isFloat(Input->Type.Scalar)) {
    if (const Value *Sample = Op.getSample())
      X = B.call("interpolateAtSample", X->Type,
                 {X, get(Sample, ScalarType::I32)});
    else if (const Value *Offset = Op.getOffset())
      X = B.call("interpolateAtOffset", X->Type, {X, get(Offset)});
    else
      X = B.call("interpolateAtCentroid", X->Type, X);
  }
  return B.reinterpret(B.slice(X, First, Access.Width), Result);
}

const Expr *FunctionWriter::buildDerivative(const CallInst &Call,
                                            StringRef Function) {
  static constexpr const char *Suffixes[] = {"", "Coarse", "Fine"};
  const Expr *X = get(Call.getArgOperand(DerivXOp::XArg));
  const auto *Which =
      cast<ConstantInt>(Call.getArgOperand(DerivXOp::GranularityArg));
  // OpenGL ES has one function, which is fine if the device has that feature.
  if (!isOpenGLES(C.Env.API))
    Function = B.save(Function + Suffixes[Which->getZExtValue()]);
  return B.call(Function, X->Type, X);
}

void FunctionWriter::writeBarrier(const BarrierOp &Barrier) {
  const auto Call = [&](const Twine &Function) {
    Body.evaluate(B.call(B.save(Function), {}, {}));
  };
  const Scope Execution = Barrier.getExecution(), Memory = Barrier.getMemory();
  const bool HasGroup = hasWorkgroup(C.Stage);
  unsigned Classes = Memory == Scope::None ? 0 : Barrier.getClasses();
  // `barrier` should order shared memory by itself, but Mesa's OpenGL compiler
  // moves a load past it, unless a memory barrier comes first.
  if (!HasGroup || (Execution >= Scope::Workgroup && C.Env.isVulkan()))
    Classes &= ~WorkgroupMemory;

  const StringRef Stem =
      Memory == Scope::Subgroup ? "subgroupMemoryBarrier" : "memoryBarrier";
  if (Memory == Scope::Workgroup && HasGroup && (Classes & ~WorkgroupMemory))
    Call("groupMemoryBarrier");
  else if (Classes)
    Call(Stem + (Classes == BufferMemory      ? "Buffer"
                 : Classes == WorkgroupMemory ? "Shared"
                 : Classes == ImageMemory     ? "Image"
                                              : ""));

  if (Execution == Scope::Subgroup)
    Call("subgroupBarrier");
  else if (Execution != Scope::None && (HasGroup || C.Stage == Stage::Hull))
    Call("barrier");
  else if (Execution != Scope::None)
    C.refuse("this stage has no barrier in GLSL; only compute, amplification, "
             "mesh and hull shaders do");
}

const Expr *FunctionWriter::buildPrintf(const PrintfOp &Printf) {
  std::string Format = "\"";
  for (const char Letter : C.IF.Formats[Printf.getFormat()])
    if (Letter == '\n')
      Format += "\\n";
    else if (isPrint(Letter) && Letter != '"' && Letter != '\\')
      Format += Letter;
    else
      raw_string_ostream(Format)
          << format("\\%03o", static_cast<uint8_t>(Letter));
  Arguments Args = {B.name(B.save(Format + '"'))};
  const SmallVector<bool> Signs =
      findSignedConversions(C.IF.Formats[Printf.getFormat()]);
  for (const auto [Index, Argument] : enumerate(drop_begin(Printf.args())))
    Args.push_back(
        Argument->getType()->isIntOrIntVectorTy()
            ? getInteger(Argument, Index < Signs.size() && Signs[Index])
            : get(Argument));
  return B.call("debugPrintfEXT", {}, Args);
}

const Expr *FunctionWriter::buildStageOp(const ValueInfo &Info) {
  const auto &Call = *cast<CallInst>(Info.V);
  const auto GetCounts = [&](unsigned Count) {
    Arguments Args;
    for (unsigned I = 0; I != Count; ++I)
      Args.push_back(get(Call.getArgOperand(I), ScalarType::U32));
    return Args;
  };
  const auto CallForStream = [&](StringRef Plain, StringRef WithStream) {
    const Expr *Stream = get(Call.getArgOperand(0));
    C.HasStreams |= !Stream->isLiteral(0);
    return Stream->isLiteral(0) ? B.call(Plain, {}, {})
                                : B.call(WithStream, {}, Stream);
  };
  switch (Info.Code) {
  case OpCode::Discard:
    return B.name("demote");
  case OpCode::Terminate:
    Body.jump(Stmt::Exit, B.name("discard"));
    return nullptr;
  case OpCode::IsHelper:
    return B.call("helperInvocationEXT", ScalarType::Bool, {});
  case OpCode::InterlockBegin:
  case OpCode::InterlockEnd:
    return B.call(getSpelling(Info.Code), {}, {});
  case OpCode::EmitVertex:
    return CallForStream("EmitVertex", "EmitStreamVertex");
  case OpCode::EndPrimitive:
    return CallForStream("EndPrimitive", "EndStreamPrimitive");
  case OpCode::SetMeshOutputs:
    return B.call(getSpelling(Info.Code), {}, GetCounts(2));
  case OpCode::DispatchMesh:
    // The payload is implied by its declaration.
    if (const Value *Payload = cast<DispatchMeshOp>(Call).getPayload())
      getPayloadLocation(Payload);
    Body.jump(Stmt::Exit, B.call("EmitMeshTasksEXT", {}, GetCounts(3)));
    return nullptr;
  case OpCode::Printf:
    return buildPrintf(cast<PrintfOp>(Call));
  case OpCode::Clock: {
    const bool IsShared = cast<ClockOp>(Call).getScope() == Scope::Device;
    return B.call(IsShared ? "clockRealtime2x32EXT" : "clock2x32ARB",
                  {ScalarType::U32, 2}, {});
  }
  default:
    return buildMath(Info);
  }
}

const Expr *FunctionWriter::buildOp(const ValueInfo &Info) {
  const auto &Call = *cast<CallInst>(Info.V);
  const auto AsResult = [&](const Expr *X) {
    return X->Type.isInteger() && Call.getType()->isIntOrIntVectorTy()
               ? X
               : B.reinterpret(X, getType(Info).Scalar);
  };
  switch (Info.Code) {
  case OpCode::Handle:
    return buildHandle(cast<HandleOp>(Call));
  case OpCode::BufferAt: {
    // A reference that is made of a constant would be `const` itself.
    const Expr *Address = get(Call.getArgOperand(0), ScalarType::U64);
    return Address->isConstantExpression() ? Body.copy(Address, "address")
                                           : Address;
  }
  case OpCode::SceneAt:
    return get(Call.getArgOperand(0), ScalarType::U64);
  case OpCode::BufferLoad:
    return AsResult(Buffers.load(getBufferAccess(cast<BufferAccessOp>(Call))));
  case OpCode::BufferStore: {
    const BufferAccess Access = getBufferAccess(cast<BufferAccessOp>(Call));
    Buffers.store(Access, get(Access.Call.getAccessed()));
    return nullptr;
  }
  case OpCode::BufferAtomic: {
    const auto &Atomic = cast<BufferAtomicOp>(Call);
    if (const Expr *Old = Buffers.count(Atomic))
      return Old;
    const Expr *Place =
        Buffers.getAtomicPlace(getBufferAccess(cast<BufferAccessOp>(Call)));
    return buildAtomic(Atomic.getKind(), /*OnImage=*/false, {Place},
                       Place->Type.Scalar, Atomic.getValue(),
                       Atomic.getExpected());
  }
  case OpCode::SharedAtomic: {
    const auto &Atomic = cast<SharedAtomicOp>(Call);
    const Expr *Place = getPlace(Atomic.getPointer());
    return buildAtomic(Atomic.getKind(), /*OnImage=*/false, {Place},
                       Place->Type.Scalar, Atomic.getValue(),
                       Atomic.getExpected());
  }
  case OpCode::BufferSize:
    return Buffers.getSize(cast<BufferSizeOp>(Call),
                           get(Call.getArgOperand(0)));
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
    return buildTextureOp(Info);
  case OpCode::InputLoad: {
    const auto &Load = cast<InputLoadOp>(Call);
    const Expr *X = Inputs.get(getVaryingAccess(Load, Load.getVertex()));
    const bool IsNarrow = is_contained(
        {Builtin::PointCoord, Builtin::SampleId, Builtin::SamplePosition},
        C.IF.Inputs[Load.getVarying()].Builtin);
    return AsResult(IsNarrow ? C.widenBuiltin(X) : X);
  }
  case OpCode::OutputLoad:
    return AsResult(Outputs.get(getVaryingAccess(
        cast<VaryingAccessOp>(Call), cast<OutputLoadOp>(Call).getVertex())));
  case OpCode::OutputStore: {
    const auto &Store = cast<OutputStoreOp>(Call);
    VaryingAccess Access = getVaryingAccess(Store, Store.getVertex());
    // An invocation may write only its own control point, and only by this
    // name.
    if (Access.Vertex && C.Stage == Stage::Hull)
      Access.Vertex = B.name("gl_InvocationID", ScalarType::I32);
    const Expr *Place = Outputs.get(Access);
    Body.assign(Place, get(Store.getValue()));
    return nullptr;
  }
  case OpCode::Interpolate:
    return buildInterpolate(cast<InterpolateOp>(Call));
  case OpCode::SpecConstant:
    return getSpecConstant(cast<SpecConstantOp>(Call).getConstant());
  case OpCode::State:
    // The sample count is the only state that is left for a writer.
    if (C.Stage != Stage::Pixel)
      C.refuse(ErrorKind::Usage,
               "OpenGL tells only a pixel shader the sample count; set it with "
               "--state=sample-count=<count or uniform>");
    return C.widenBuiltin(B.name("gl_NumSamples", ScalarType::I32));
  case OpCode::Barrier:
    writeBarrier(cast<BarrierOp>(Call));
    return nullptr;
  case OpCode::DerivX:
    return buildDerivative(Call, "dFdx");
  case OpCode::DerivY:
    return buildDerivative(Call, "dFdy");
  case OpCode::Fwidth:
    return buildDerivative(Call, "fwidth");
#define GLSL_WAVE_OP(Name, Text) case OpCode::Name:
#include "Spellings.def"
    return buildWaveOp(Info);
#define GLSL_RAY_OP(Name, Text) case OpCode::Name:
#include "Spellings.def"
    return buildRayOp(Info);
  default:
    return buildStageOp(Info);
  }
}
