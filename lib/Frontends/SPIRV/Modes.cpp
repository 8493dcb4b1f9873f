//===- Modes.cpp - Stages and execution modes -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Reads an entry point's execution model and modes into the interface.
///
//===----------------------------------------------------------------------===//

#include "Lowering.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::spirv;
using Mode = spv::ExecutionMode;

/// The modes that older headers lack.
enum NewerMode : uint32_t {
  MaximallyReconverges = 6023,
  FPFastMathDefault = 6028
};

std::optional<Stage> spirv::findStage(const ParsedInstruction &EntryPoint) {
  using Model = spv::ExecutionModel;
  static constexpr std::pair<Model, Stage> Stages[] = {
      {Model::Vertex, Stage::Vertex},
      {Model::TessellationControl, Stage::Hull},
      {Model::TessellationEvaluation, Stage::Domain},
      {Model::Geometry, Stage::Geometry},
      {Model::Fragment, Stage::Pixel},
      {Model::GLCompute, Stage::Compute},
      {Model::TaskEXT, Stage::Amplification},
      {Model::MeshEXT, Stage::Mesh},
      {Model::TaskNV, Stage::Amplification},
      {Model::MeshNV, Stage::Mesh},
      {Model::RayGenerationKHR, Stage::RayGeneration},
      {Model::IntersectionKHR, Stage::Intersection},
      {Model::AnyHitKHR, Stage::AnyHit},
      {Model::ClosestHitKHR, Stage::ClosestHit},
      {Model::MissKHR, Stage::Miss},
      {Model::CallableKHR, Stage::Callable},
  };
  return lookUp(Stages, Model(EntryPoint.operands()[0]));
}

static constexpr std::pair<Mode, Primitive> InputPrimitives[] = {
    {Mode::InputPoints, Primitive::Points},
    {Mode::InputLines, Primitive::Lines},
    {Mode::InputLinesAdjacency, Primitive::LinesAdjacency},
    {Mode::Triangles, Primitive::Triangles},
    {Mode::InputTrianglesAdjacency, Primitive::TrianglesAdjacency},
    {Mode::Isolines, Primitive::Isolines},
    {Mode::Quads, Primitive::Quads},
};

static constexpr std::pair<Mode, Primitive> OutputPrimitives[] = {
    {Mode::PointMode, Primitive::Points},
    {Mode::OutputPoints, Primitive::Points},
    {Mode::OutputLineStrip, Primitive::Lines},
    {Mode::OutputLinesEXT, Primitive::Lines},
    {Mode::OutputTriangleStrip, Primitive::Triangles},
    {Mode::OutputTrianglesEXT, Primitive::Triangles},
};

static constexpr std::pair<Mode, Spacing> Spacings[] = {
    {Mode::SpacingEqual, Spacing::Equal},
    {Mode::SpacingFractionalOdd, Spacing::FractionalOdd},
    {Mode::SpacingFractionalEven, Spacing::FractionalEven},
};

static constexpr std::pair<Mode, Winding> Windings[] = {
    {Mode::VertexOrderCw, Winding::Cw},
    {Mode::VertexOrderCcw, Winding::Ccw},
};

static constexpr std::pair<Mode, DepthBound> DepthBounds[] = {
    {Mode::DepthGreater, DepthBound::Greater},
    {Mode::DepthLess, DepthBound::Less},
    {Mode::DepthUnchanged, DepthBound::Unchanged},
};

static constexpr std::pair<Mode, Interlock> Interlocks[] = {
    {Mode::PixelInterlockOrderedEXT, Interlock::PixelOrdered},
    {Mode::PixelInterlockUnorderedEXT, Interlock::PixelUnordered},
    {Mode::SampleInterlockOrderedEXT, Interlock::SampleOrdered},
    {Mode::SampleInterlockUnorderedEXT, Interlock::SampleUnordered},
};

static constexpr std::pair<Mode, DerivativeGroup> DerivativeGroups[] = {
    {Mode::DerivativeGroupLinearNV, DerivativeGroup::Linear},
    {Mode::DerivativeGroupQuadsNV, DerivativeGroup::Quads},
};

/// Sets \p Field if \p Which is one of \p Choices.
template <typename T, size_t N>
static bool choose(const std::pair<Mode, T> (&Choices)[N], Mode Which,
                   T &Field) {
  const std::optional<T> Chosen = lookUp(Choices, Which);
  Field = Chosen.value_or(Field);
  return Chosen.has_value();
}

static void setWorkgroupSize(Context &C, unsigned Axis, Value *Size,
                             Constant *Default) {
  Modes &M = C.IF.Modes;
  M.WorkgroupSizeConstants[Axis] = Unassigned;
  if (const auto *Known = dyn_cast<ConstantInt>(Size)) {
    M.WorkgroupSize[Axis] = Known->getLimitedValue(UINT32_MAX);
  } else if (const auto *Spec = dyn_cast<SpecConstantOp>(Size)) {
    M.WorkgroupSizeConstants[Axis] = Spec->getConstant();
    M.WorkgroupSize[Axis] = C.IF.SpecConstants[Spec->getConstant()].Default;
  } else if (const auto *Known = dyn_cast_or_null<ConstantInt>(Default);
             Known && C.mayRide()) {
    // The kept declaration says how the size is computed.
    M.WorkgroupSize[Axis] = Known->getLimitedValue(UINT32_MAX);
  } else {
    C.fail(unsupported(
        "a workgroup size that is computed from specialization constants "
        "is not supported"));
  }
}

/// Returns false for a mode that the interface cannot hold.
static bool setDenormals(Context &C, bool Flush) {
  if (C.word(2) != 32) {
    C.HasFloatMode |= Flush;
    C.IF.Modes.DenormalWidths |= Flush ? 0 : C.word(2) & (16 | 64);
    return !Flush;
  }
  C.IF.Modes.Denormals = Flush ? Denormals::Flush : Denormals::Preserve;
  if (Flush)
    C.B.GetInsertBlock()->getParent()->addFnAttr("denormal-fp-math-f32",
                                                 "preserve-sign,preserve-sign");
  return true;
}

/// Returns whether the interface holds the mode.
static bool readMode(Context &C) {
  Modes &M = C.IF.Modes;
  const auto Which = Mode(C.word(1));
  switch (Which) {
  case Mode::LocalSize:
    copy(C.words().drop_front(2), M.WorkgroupSize.begin());
    return true;
  case Mode::LocalSizeId:
    for (unsigned Axis = 0; Axis != M.WorkgroupSize.size(); ++Axis)
      setWorkgroupSize(C, Axis, C.index(2 + Axis),
                       C.definition(C.word(2 + Axis)).Default);
    return true;
  case Mode::Invocations:
    M.Invocations = C.word(2);
    return true;
  case Mode::OutputVertices:
    M.OutputVertices = C.word(2);
    return true;
  case Mode::OutputPrimitivesEXT:
    M.OutputPrimitives = C.word(2);
    return true;
  case Mode::EarlyFragmentTests:
    M.EarlyTests = true;
    return true;
  case Mode::PostDepthCoverage:
    M.PostDepthCoverage = true;
    return true;
  case Mode::Xfb:
    C.HasXfb = true;
    return true;
  case Mode::SignedZeroInfNanPreserve:
    if (is_contained({16U, 32U, 64U}, C.word(2)))
      M.NaNWidths |= C.word(2);
    // Other targets lack the mode, and `precise` comes closest to it.
    C.IsAllPrecise = !C.mayRide();
    return true;
  case Mode::DenormPreserve:
  case Mode::DenormFlushToZero:
    return setDenormals(C, Which == Mode::DenormFlushToZero);
  // Targets derive these.
  case Mode::OriginUpperLeft:
  case Mode::DepthReplacing:
  case Mode::StencilRefReplacingEXT:
    return true;
  default:
    break;
  }
  if (C.word(1) == MaximallyReconverges) {
    M.MaximalReconvergence = true;
    return true;
  }
  if (C.word(1) == FPFastMathDefault && !C.keeps()) {
    C.IsAllPrecise = true;
    return true;
  }
  C.HasFloatMode |=
      C.word(1) == FPFastMathDefault || Which == Mode::RoundingModeRTZ;
  return choose(InputPrimitives, Which, M.InputPrimitive) ||
         choose(OutputPrimitives, Which, M.OutputPrimitive) ||
         choose(Spacings, Which, M.Spacing) ||
         choose(Windings, Which, M.Winding) ||
         choose(DepthBounds, Which, M.Depth) ||
         choose(Interlocks, Which, M.Interlock) ||
         choose(DerivativeGroups, Which, M.Derivatives);
}

void spirv::readModes(Context &C, ModuleParts &Parts, uint32_t Function) {
  C.spend(Parts.Modes.size());
  for (const ParsedInstruction *I : Parts.Modes) {
    if (I->operands()[0] != Function)
      continue;
    C.enter(*I);
    if (readMode(C))
      Parts.KnownModes.insert(I);
    else if (C.mayRide())
      Parts.OtherModes.insert(I);
    else
      C.refuse(OperandKind::ExecutionMode, C.word(1));
  }
  if (!Parts.WorkgroupSize || !hasWorkgroup(C.EntryStage) || C.failed())
    return;
  C.enter(C.instruction(Parts.WorkgroupSize));
  const Object Size = C.object(Parts.WorkgroupSize);
  const Constant *Default = C.definition(Parts.WorkgroupSize).Default;
  C.Kept.keep(Parts.WorkgroupSize);
  const unsigned Axes = C.IF.Modes.WorkgroupSize.size();
  if (Size.Type->IR != withWidth(C.B.getInt32Ty(), Axes))
    return C.fail("the WorkgroupSize must be a constant of three integers");
  for (unsigned Axis = 0; Axis != Axes; ++Axis)
    setWorkgroupSize(C, Axis, C.B.createComponent(Size.Leaves[0], Axis),
                     Default ? Default->getAggregateElement(Axis) : nullptr);
}
