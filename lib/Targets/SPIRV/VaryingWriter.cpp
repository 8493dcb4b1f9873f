//===- VaryingWriter.cpp - Inputs and outputs in SPIR-V -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares inputs and outputs in SPIR-V, and writes the accesses to them.
///
//===----------------------------------------------------------------------===//

#include "VaryingWriter.h"
#include "shaderopt/IR/Precision.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::spirv;
using namespace shaderopt::spirv::writer;
using spv::Decoration;
using spv::Op;
using spv::StorageClass;

static spv::BuiltIn getSpelling(Builtin Kind) {
  switch (Kind) {
#define SPIRV_BUILTIN(Name, Spelling)                                          \
  case Builtin::Name:                                                          \
    return spv::Spelling;
#include "shaderopt/SPIRV/Spellings.def"
  case Builtin::None:
    break;
  }
  llvm_unreachable("only a built-in has a spelling");
}

static StorageClass getClass(bool IsInput) {
  return IsInput ? StorageClass::Input : StorageClass::Output;
}

/// The types that lead from the varying \p V in its kept variable down to its
/// scalars: its arrays, its matrix, its vector and its scalar.
static SmallVector<const ParsedInstruction *, 4>
getKeptTypes(WriterContext &W, const Varying &V) {
  constexpr unsigned MaxLevels = 64;
  Importer &Kept = *W.Kept;
  const bool IsInput = Kept.getClass(V.Declaration) == StorageClass::Input;
  uint32_t Type = Kept.getPart(Kept.get(V.Declaration).ResultType);
  if (IsInput ? W.IF.getInputVertexCount(V) : W.IF.getOutputVertexCount(V))
    Type = Kept.getPart(Type);
  for (const unsigned Index : V.Path)
    Type = Kept.getPart(Type, Index);
  SmallVector<const ParsedInstruction *, 4> Types = {&Kept.get(Type)};
  while (is_contained({Op::OpTypeArray, Op::OpTypeMatrix, Op::OpTypeVector},
                      Types.back()->opcode()) &&
         Types.size() != MaxLevels)
    Types.push_back(&Kept.get(Types.back()->operands()[0]));
  return Types;
}

/// Appends an index for each array and matrix whose rows \p Row counts.
static void appendKeptRow(WriterContext &W, const Varying &V, const Value *Row,
                          OperandList &Indices) {
  const Id UInt = W.getIntType(32);
  const auto *Known = dyn_cast<ConstantInt>(Row);
  unsigned Outer = V.Rows;
  for (const ParsedInstruction *T : getKeptTypes(W, V)) {
    if (T->opcode() != Op::OpTypeArray && T->opcode() != Op::OpTypeMatrix)
      break;
    const ArrayRef<uint32_t> Words =
        T->opcode() == Op::OpTypeArray
            ? W.Kept->get(T->operands()[1]).operands()
            : T->operands().drop_front();
    const unsigned Length = Words.empty() ? 1 : std::max(Words[0], 1U),
                   Inner = std::max(Outer / Length, 1U);
    Id Index =
        Known ? W.getUInt(Known->getZExtValue() / Inner % Length) : W.get(Row);
    if (!Known && Inner != 1)
      Index = W.emitOnce(Op::OpUDiv, UInt, {Index, W.getUInt(Inner)});
    if (!Known && Outer != V.Rows)
      Index = W.emitOnce(Op::OpUMod, UInt, {Index, W.getUInt(Length)});
    Indices.push_back(Index);
    Outer = Inner;
  }
}

Id VaryingWriter::getScalarType(const Varying &V) {
  if (V.Declaration)
    return W.Kept->import(getKeptTypes(W, V).back()->Result);
  // Vulkan takes a built-in integer of either sign.
  return W.getType(V.isBuiltin() && V.Type == ScalarType::I32 ? ScalarType::U32
                                                              : V.Type);
}

void VaryingWriter::decorateBuiltin(Id Variable, const Varying &V,
                                    bool IsInput) {
  W.decorate(Variable, Decoration::BuiltIn, getSpelling(V.Builtin));
  const Stage S = W.Stage;
  if (V.Builtin == Builtin::InstanceId && S == Stage::Vertex)
    W.fail("Vulkan has no instance id in a vertex shader, only an index");
  // These built-ins are volatile, since a ray tracing shader may move to
  // another subgroup, and a pixel shader's invocation may become a helper.
  if (isRayStage(S)
          ? V.Builtin >= Builtin::SubgroupSize &&
                V.Builtin <= Builtin::SubgroupLtMask
          : V.Builtin == Builtin::HelperInvocation && W.isAtLeast(1, 6))
    W.decorate(Variable, Decoration::Volatile);
}

void VaryingWriter::decorateLocation(Id Variable, const Varying &V,
                                     bool IsInput) {
  if (V.Location == Unassigned)
    W.fail("the varying " + V.Semantic + Twine(V.SemanticIndex) +
           " has no location; run shader-assign-locations first");
  W.decorate(Variable, Decoration::Location, Literal{V.Location});
  if (V.Component)
    W.decorate(Variable, Decoration::Component, Literal{V.Component});
  if (V.BlendIndex)
    W.decorate(Variable, Decoration::Index, Literal{V.BlendIndex});
}

/// Only a pixel shader's decorations decide how its inputs are interpolated.
static void decorateInterpolation(WriterContext &W, Id Variable,
                                  const Varying &V) {
  // A built-in float or Boolean takes no interpolation decoration.
  Interpolation Mode = V.getInterpolation();
  if (V.isBuiltin())
    Mode = isFloat(V.Type) || V.Type == ScalarType::Bool ? Interpolation::Smooth
                                                         : Interpolation::Flat;
  if (Mode == Interpolation::PerVertex)
    return W.decorate(Variable, Decoration::PerVertexKHR);
  if (Mode == Interpolation::Flat)
    W.decorate(Variable, Decoration::Flat);
  else if (Mode == Interpolation::NoPerspective)
    W.decorate(Variable, Decoration::NoPerspective);
  if (V.Sampling != Sampling::Center)
    W.decorate(Variable, V.Sampling == Sampling::Sample ? Decoration::Sample
                                                        : Decoration::Centroid);
}

Id VaryingWriter::getVariable(bool IsInput, unsigned Index) {
  Id &Variable = (IsInput ? Inputs : Outputs)[Index];
  if (Variable != Id::None)
    return W.use(Variable, getClass(IsInput));

  const Varying &V = (IsInput ? W.IF.Inputs : W.IF.Outputs)[Index];
  if (V.Declaration)
    return Variable = W.useKept(V.Declaration);
  Id Type = W.getVectorType(getScalarType(V), V.Components);
  if (V.Matrix)
    Type = W.getType(Op::OpTypeMatrix, {Type, Literal{V.Rows}});
  else if (V.Rows)
    Type = W.getArrayType(Type, V.Rows);
  if (unsigned Vertices =
          IsInput ? W.IF.getInputVertexCount(V) : W.IF.getOutputVertexCount(V))
    Type = W.getArrayType(Type, Vertices);
  Variable = W.declareVariable(getClass(IsInput), Type);
  // GLSL that is made of this module may have to link by name.
  if (V.Name.empty() && !V.Semantic.empty() && !V.isBuiltin())
    W.setName(Variable, V.Semantic + std::to_string(V.SemanticIndex));
  else
    W.setName(Variable, V.Name);

  if (V.isBuiltin())
    decorateBuiltin(Variable, V, IsInput);
  else
    decorateLocation(Variable, V, IsInput);
  if (IsInput && W.Stage == Stage::Pixel)
    decorateInterpolation(W, Variable, V);
  const bool IsIndices = V.Builtin >= Builtin::PointIndices &&
                         V.Builtin <= Builtin::TriangleIndices;
  if (V.Rate != Rate::Vertex && !IsIndices)
    W.decorate(Variable, V.Rate == Rate::Patch ? Decoration::Patch
                                               : Decoration::PerPrimitiveEXT);
  if (V.Invariant && !IsInput)
    W.decorate(Variable, Decoration::Invariant);
  if (V.Relaxed)
    W.decorate(Variable, Decoration::RelaxedPrecision);
  if (V.Stream)
    W.decorate(Variable, Decoration::Stream, Literal{V.Stream});
  if (V.XfbBuffer != Unassigned && !IsInput) {
    W.decorate(Variable, Decoration::XfbBuffer, Literal{V.XfbBuffer});
    W.decorate(Variable, Decoration::XfbStride, Literal{V.XfbStride});
    W.decorate(Variable, Decoration::Offset, Literal{V.XfbOffset});
  }
  return W.use(Variable, getClass(IsInput));
}

void VaryingWriter::declareRequired() {
  for (auto [Index, V] : enumerate(W.IF.Inputs))
    if (W.Stage == Stage::Pixel && V.forcesSampleRate())
      getVariable(/*IsInput=*/true, Index);
  for (unsigned Index : seq<unsigned>(Outputs.size()))
    getVariable(/*IsInput=*/false, Index);
}

Id VaryingWriter::getPointer(bool IsInput, unsigned Index, const Value *Vertex,
                             const Value *Row,
                             std::optional<unsigned> Component) {
  const Varying &V = (IsInput ? W.IF.Inputs : W.IF.Outputs)[Index];
  const Id Variable = getVariable(IsInput, Index);
  OperandList Indices;
  if (Vertex)
    Indices.push_back(W.get(Vertex));
  for (const unsigned Step : V.Path)
    Indices.push_back(W.getUInt(Step));
  if (V.Rows && V.Declaration)
    appendKeptRow(W, V, Row, Indices);
  else if (V.Rows)
    Indices.push_back(W.get(Row));
  if (Component && V.Components > 1)
    Indices.push_back(W.getUInt(*Component));
  const Id Type =
      W.getVectorType(getScalarType(V), Component ? 1 : V.Components);
  return W.emitAccessChain(getClass(IsInput), Type, Variable, Indices);
}

Id VaryingWriter::select(Id Row, const Varying &V, unsigned Component,
                         Type *T) {
  // The components share one cast, as they share the load.
  const Id Scalar = W.getType(T->getScalarType());
  Row = W.emitCast(Row, W.getVectorType(getScalarType(V), V.Components),
                   W.getVectorType(Scalar, V.Components));
  return W.emitSlice(Row, Scalar, V.Components, Component, getWidth(T));
}

Id VaryingWriter::write(const InputLoadOp &Load) {
  const Varying &V = W.IF.Inputs[Load.getVarying()];
  const Id Pointer = getPointer(/*IsInput=*/true, Load.getVarying(),
                                Load.getVertex(), Load.getRow());
  // Inputs do not change, so the loads of a row's components share one.
  bool IsNew = false;
  const Id Row =
      W.emitOnce(Op::OpLoad, W.getVectorType(getScalarType(V), V.Components),
                 {Pointer}, &IsNew);
  if (IsNew && isRelaxed(&Load) && getWidth(Load.getType()) != V.Components)
    W.decorate(Row, Decoration::RelaxedPrecision);
  return select(Row, V, Load.getComponent(), Load.getType());
}

Id VaryingWriter::write(const OutputLoadOp &Load) {
  const Varying &V = W.IF.Outputs[Load.getVarying()];
  const Id Pointer = getPointer(/*IsInput=*/false, Load.getVarying(),
                                Load.getVertex(), Load.getRow());
  const Id Row = W.emit(
      Op::OpLoad, W.getVectorType(getScalarType(V), V.Components), {Pointer});
  return select(Row, V, Load.getComponent(), Load.getType());
}

void VaryingWriter::write(const OutputStoreOp &Store) {
  const Varying &V = W.IF.Outputs[Store.getVarying()];
  Type *T = Store.getValue()->getType();
  const unsigned Width = getWidth(T);
  const Id Scalar = getScalarType(V);
  const Id Declared = W.getVectorType(Scalar, Width);
  const Id Value = W.getAs(Store.getValue(), Declared);
  auto GetPointer = [&](std::optional<unsigned> Component) {
    return getPointer(/*IsInput=*/false, Store.getVarying(), Store.getVertex(),
                      Store.getRow(), Component);
  };
  if (Width == V.Components)
    return W.emitVoid(Op::OpStore, {GetPointer({}), Value});
  // Other invocations may be writing the other components.
  for (unsigned I = 0; I != Width; ++I)
    W.emitVoid(Op::OpStore, {GetPointer(Store.getComponent() + I),
                             W.emitSlice(Value, Scalar, Width, I, 1)});
}

Id VaryingWriter::write(const InterpolateOp &Load) {
  const Varying &V = W.IF.Inputs[Load.getVarying()];
  OperandList Ops = {
      getPointer(/*IsInput=*/true, Load.getVarying(), nullptr, Load.getRow())};
  GLSLstd450 Instruction = GLSLstd450InterpolateAtCentroid;
  if (const Value *Sample = Load.getSample()) {
    Instruction = GLSLstd450InterpolateAtSample;
    Ops.push_back(W.get(Sample));
  } else if (const Value *Offset = Load.getOffset()) {
    Instruction = GLSLstd450InterpolateAtOffset;
    Ops.push_back(W.get(Offset));
  }
  const Id Row =
      W.emitExtended(Instruction, W.getType(V.Type, V.Components), Ops);
  return select(Row, V, Load.getComponent(), Load.getType());
}

Id VaryingWriter::write(const RayTMaxOp &Load) {
  const Id Float = W.getType(Load.getType());
  if (RayTMax == Id::None) {
    RayTMax = W.declareVariable(StorageClass::Input, Float);
    W.decorate(RayTMax, Decoration::BuiltIn, spv::BuiltIn::RayTmaxKHR);
    W.decorate(RayTMax, Decoration::Volatile);
  }
  return W.emit(Op::OpLoad, Float, {W.use(RayTMax, StorageClass::Input)});
}
