//===- Writer.cpp - The SPIR-V target -------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Writes each entry point with its execution modes.
///
//===----------------------------------------------------------------------===//

#include "FunctionWriter.h"
#include "KeptEntry.h"
#include "shaderopt/Targets/SPIRV.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::spirv::writer;
using Mode = spv::ExecutionMode;
using Model = spv::ExecutionModel;

/// Stands for "no mode" in the tables below.
static constexpr Mode NoMode = Mode::Max;
/// MaximallyReconvergesKHR, which old SPIRV-Headers lack.
static constexpr auto MaximallyReconverges = Mode(6023);

static Model getModel(Stage S) {
  static constexpr Model Models[] = {Model::Vertex,
                                     Model::TessellationControl,
                                     Model::TessellationEvaluation,
                                     Model::Geometry,
                                     Model::Fragment,
                                     Model::GLCompute,
                                     Model::TaskEXT,
                                     Model::MeshEXT,
                                     Model::Max,
                                     Model::RayGenerationKHR,
                                     Model::IntersectionKHR,
                                     Model::AnyHitKHR,
                                     Model::ClosestHitKHR,
                                     Model::MissKHR,
                                     Model::CallableKHR};
  static_assert(std::size(Models) == NumCases<Stage>);
  return Models[unsigned(S)];
}

namespace {

class ModeWriter {
public:
  ModeWriter(WriterContext &W, Id Function)
      : W(W), M(W.IF.Modes), Function(Function) {}

  void write();

private:
  void add(Mode Which, Operands Values = {}) {
    if (Which != NoMode)
      W.addMode(Function, Which, Values);
  }

  /// Adds the mode that \p Table has for \p Case.
  template <typename E> void choose(E Case, const Mode (&Table)[NumCases<E>]) {
    add(Table[unsigned(Case)]);
  }

  void writeInputPrimitive();
  void writeTessellation();
  void writeGeometry();
  void writePixel();
  void writeWorkgroup();
  void writeMesh();

  WriterContext &W;
  const Modes &M;
  Id Function;
};

} // namespace

void ModeWriter::writeInputPrimitive() {
  choose(M.InputPrimitive,
         {NoMode, Mode::InputPoints, Mode::InputLines,
          Mode::InputLinesAdjacency, Mode::Triangles,
          Mode::InputTrianglesAdjacency, Mode::Isolines, Mode::Quads});
}

void ModeWriter::writeTessellation() {
  writeInputPrimitive();
  choose(M.Spacing, {NoMode, Mode::SpacingEqual, Mode::SpacingFractionalOdd,
                     Mode::SpacingFractionalEven});
  choose(M.Winding, {NoMode, Mode::VertexOrderCw, Mode::VertexOrderCcw});
  if (M.OutputPrimitive == Primitive::Points)
    add(Mode::PointMode);
  if (W.Stage == Stage::Hull)
    add(Mode::OutputVertices, {Literal{M.OutputVertices}});
}

void ModeWriter::writeGeometry() {
  writeInputPrimitive();
  add(M.OutputPrimitive == Primitive::Points  ? Mode::OutputPoints
      : M.OutputPrimitive == Primitive::Lines ? Mode::OutputLineStrip
                                              : Mode::OutputTriangleStrip);
  add(Mode::OutputVertices, {Literal{std::max(M.OutputVertices, 1u)}});
  add(Mode::Invocations, {Literal{M.Invocations}});
}

void ModeWriter::writePixel() {
  add(Mode::OriginUpperLeft);
  if (M.EarlyTests)
    add(Mode::EarlyFragmentTests);
  if (M.PostDepthCoverage)
    add(Mode::PostDepthCoverage);
  if (W.IF.findOutput(Builtin::FragDepth) != Unassigned) {
    add(Mode::DepthReplacing);
    choose(M.Depth,
           {NoMode, Mode::DepthGreater, Mode::DepthLess, Mode::DepthUnchanged});
  }
  if (W.IF.findOutput(Builtin::StencilRef) != Unassigned)
    add(Mode::StencilRefReplacingEXT);
  choose(M.Interlock,
         {NoMode, Mode::PixelInterlockOrderedEXT,
          Mode::PixelInterlockUnorderedEXT, Mode::SampleInterlockOrderedEXT,
          Mode::SampleInterlockUnorderedEXT});
}

void ModeWriter::writeWorkgroup() {
  const auto [X, Y, Z] = M.WorkgroupSize;
  add(Mode::LocalSize, {Literal{X}, Literal{Y}, Literal{Z}});
  // NV's names, which old SPIRV-Headers have, are the same as KHR's.
  choose(M.Derivatives,
         {NoMode, Mode::DerivativeGroupLinearNV, Mode::DerivativeGroupQuadsNV});
  if (all_of(M.WorkgroupSizeConstants,
             [](unsigned C) { return C == Unassigned; }))
    return;
  // Unlike LocalSizeId, this needs no device feature.
  OperandList Sizes;
  for (auto [Size, Constant] : zip(M.WorkgroupSize, M.WorkgroupSizeConstants))
    Sizes.push_back(Constant == Unassigned ? W.getUInt(Size)
                                           : W.getSpecConstant(Constant));
  W.decorate(W.declare(spv::Op::OpSpecConstantComposite,
                       W.getType(ScalarType::U32, 3), Sizes),
             spv::Decoration::BuiltIn, spv::BuiltIn::WorkgroupSize);
}

void ModeWriter::writeMesh() {
  add(M.OutputPrimitive == Primitive::Points  ? Mode::OutputPoints
      : M.OutputPrimitive == Primitive::Lines ? Mode::OutputLinesEXT
                                              : Mode::OutputTrianglesEXT);
  add(Mode::OutputVertices, {Literal{std::max(M.OutputVertices, 1u)}});
  add(Mode::OutputPrimitivesEXT, {Literal{std::max(M.OutputPrimitives, 1u)}});
}

void ModeWriter::write() {
  if (W.Stage == Stage::Hull || W.Stage == Stage::Domain)
    writeTessellation();
  if (W.Stage == Stage::Geometry)
    writeGeometry();
  if (W.Stage == Stage::Pixel)
    writePixel();
  if (hasWorkgroup(W.Stage))
    writeWorkgroup();
  if (W.Stage == Stage::Mesh)
    writeMesh();
  if (any_of(W.IF.Outputs,
             [](const Varying &V) { return V.XfbBuffer != Unassigned; }))
    add(Mode::Xfb);
  for (unsigned Width : {16, 32, 64})
    if (M.NaNWidths & Width)
      add(Mode::SignedZeroInfNanPreserve, {Literal{Width}});
  for (unsigned Width : {16, 64})
    if (M.DenormalWidths & Width)
      add(Mode::DenormPreserve, {Literal{Width}});
  if (M.Denormals != Denormals::Any)
    add(M.Denormals == Denormals::Preserve ? Mode::DenormPreserve
                                           : Mode::DenormFlushToZero,
        {Literal{32}});
  if (M.MaximalReconvergence)
    add(MaximallyReconverges);
}

static void requireFeatures(WriterContext &W, const FeatureSet &Needs) {
  using spv::Capability;
  static constexpr std::pair<Feature, Capability> Rows[] = {
#define SPIRV_FEATURE(Name, Spelling) {Feature::Name, Capability::Spelling},
#include "shaderopt/SPIRV/Capabilities.def"
  };
  // Compilers leave these out, or declare a vendor's capability in their place.
  const auto IsOptional = [](Feature F) {
    return (F >= Feature::UnboundedArrays &&
            F <= Feature::NonUniformInputAttachments) ||
           is_contained(
               {Feature::RayQuery, Feature::RayTracing, Feature::RayCulling,
                Feature::ReadWithoutFormat, Feature::WriteWithoutFormat,
                Feature::MultisampledImages, Feature::WaveArithmetic,
                Feature::Uniforms16, Feature::Storage16, Feature::Storage8},
               F);
  };
  for (const auto &[Needed, Spelling] : Rows)
    if (Needs.has(Needed) && !(W.Kept && IsOptional(Needed)))
      W.require(Spelling);
  if (W.Kept && W.IF.SPIRV.Outputs)
    return;
  // The spelling of these depends on the version or the stage.
  const auto Require = [&](Feature Needed, Capability Spelling) {
    if (Needs.has(Needed))
      W.require(Spelling);
  };
  const bool IsCore = W.isAtLeast(1, 5);
  Require(Feature::OutputLayer, IsCore
                                    ? Capability::ShaderLayer
                                    : Capability::ShaderViewportIndexLayerEXT);
  Require(Feature::OutputViewport,
          IsCore ? Capability::ShaderViewportIndex
                 : Capability::ShaderViewportIndexLayerEXT);
  Require(Feature::LatePointSize, W.IF.Stage == Stage::Geometry
                                      ? Capability::GeometryPointSize
                                      : Capability::TessellationPointSize);
}

Error spirv::write(const Module &M, const Interface &IF, const Environment &Env,
                   const FeatureSet &Needs, SmallVectorImpl<char> &Out) {
  std::optional<Binary> Source;
  WriterContext W(M, IF, Env, Needs);
  if (IF.Modes.OmitsNames)
    W.omitNames();
  if (!IF.SPIRV.Words.empty()) {
    Expected<Binary> Parsed = Binary::parse(IF.SPIRV.Words);
    if (!Parsed)
      return Parsed.takeError();
    if (Parsed->instructions().empty())
      return makeError("the kept SPIR-V is empty");
    startKeeping(W, Source.emplace(std::move(*Parsed)));
  }
  requireFeatures(W, Needs);
  OperationWriter Operations(W);
  for (const EntryPoint &Entry : IF.EntryPoints) {
    W.Stage = Entry.Stage;
    Operations.Varyings.declareRequired();
    const Id Function =
        writeFunction(W, Operations, *M.getFunction(Entry.Name));
    W.setName(Function, Entry.Name);
    const ParsedInstruction *Kept = findKeptEntry(W, Entry);
    if (Kept)
      repeatEntry(W, *Kept, Function);
    if (!Kept || !IF.SPIRV.Modes)
      ModeWriter(W, Function).write();
    W.addEntryPoint(Kept ? Model(Kept->operands()[0]) : getModel(Entry.Stage),
                    Function, Entry.Name, W.takeUsedVariables());
  }
  Operations.Buffers.finish();
  Operations.Images.finish();
  if (W.Kept && !W.omitsNames())
    W.Kept->copySources();
  return W.finish(Out);
}
