//===- Modes.cpp - Declarations of a stage's modes ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Turns the declarations of a stage's modes, such as the size of a thread
/// group, into the modes of the interface.
///
//===----------------------------------------------------------------------===//

#include "Modes.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::dxbc;

/// Direct3D's limits.
static constexpr unsigned MaxThreads = 1024, MaxGeometryVertices = 1024;
static constexpr unsigned MaxGeometryInstances = 32;

Stage dxbc::getStage(ProgramKind Kind) {
  static constexpr Stage Stages[] = {Stage::Pixel,    Stage::Vertex,
                                     Stage::Geometry, Stage::Hull,
                                     Stage::Domain,   Stage::Compute};
  return Stages[to_underlying(Kind)];
}

/// The entry of \p Meanings for the value in a field of \p S.
template <typename T>
static T lookUp(Context &Ctx, const Statement &S, Field Bits,
                std::initializer_list<std::pair<unsigned, T>> Meanings) {
  for (const auto &[Number, Meaning] : Meanings)
    if (Number == S.get(Bits))
      return Meaning;
  Ctx.fail(unsupported("this mode has no equivalent in the target"));
  return T::None;
}

template <typename E, typename T>
static std::pair<unsigned, T> map(E From, T To) {
  return {to_underlying(From), To};
}

/// A count of 0 means 1, since targets have no empty patches or strips.
static unsigned checkCount(Context &Ctx, uint64_t Count, unsigned Max) {
  if (Count > Max)
    Ctx.fail(pastLimit("it exceeds the limit of {0}"), Max);
  return std::clamp<uint64_t>(Count, 1, Max);
}

static void declareThreadGroup(Context &Ctx, const Statement &S) {
  uint64_t Threads = 1;
  for (auto [Size, Word] : zip(Ctx.IF.Modes.WorkgroupSize, S.Words)) {
    if (Word == 0)
      Ctx.fail("a thread group needs at least one thread along each axis");
    Size = checkCount(Ctx, Word, MaxThreads);
    Threads *= Size;
  }
  checkCount(Ctx, Threads, MaxThreads);
}

static void declareGeometryMode(Context &Ctx, const Statement &S) {
  Modes &M = Ctx.IF.Modes;
  switch (S.opcode()) {
  case Opcode::DclInputPrimitive:
    M.InputPrimitive =
        lookUp(Ctx, S, field::Primitive,
               {map(InputPrimitive::Point, Primitive::Points),
                map(InputPrimitive::Line, Primitive::Lines),
                map(InputPrimitive::Triangle, Primitive::Triangles),
                map(InputPrimitive::LineAdjacency, Primitive::LinesAdjacency),
                map(InputPrimitive::TriangleAdjacency,
                    Primitive::TrianglesAdjacency)});
    break;
  case Opcode::DclOutputTopology: {
    const Primitive Kind =
        lookUp(Ctx, S, field::Topology,
               {map(OutputTopology::PointList, Primitive::Points),
                map(OutputTopology::LineStrip, Primitive::Lines),
                map(OutputTopology::TriangleStrip, Primitive::Triangles)});
    if (M.OutputPrimitive != Primitive::None && M.OutputPrimitive != Kind)
      Ctx.fail("all streams must have the same topology");
    M.OutputPrimitive = Kind;
    break;
  }
  case Opcode::DclMaxOut:
    M.OutputVertices = checkCount(Ctx, S.Words[0], MaxGeometryVertices);
    break;
  case Opcode::DclGSInstances:
    M.Invocations = checkCount(Ctx, S.Words[0], MaxGeometryInstances);
    break;
  default:
    break;
  }
}

static void declareTessellatorOutput(Context &Ctx, const Statement &S) {
  Modes &M = Ctx.IF.Modes;
  M.Winding = lookUp(Ctx, S, field::TessOutput,
                     {map(TessOutput::Point, Winding::None),
                      map(TessOutput::Line, Winding::None),
                      map(TessOutput::TriangleCW, Winding::Cw),
                      map(TessOutput::TriangleCCW, Winding::Ccw)});
  if (S.get<TessOutput>(field::TessOutput) == TessOutput::Point)
    M.OutputPrimitive = Primitive::Points;
}

static void declareTessellationMode(Context &Ctx, const Statement &S) {
  Modes &M = Ctx.IF.Modes;
  switch (S.opcode()) {
  case Opcode::DclInputPoints:
    M.InputVertices =
        checkCount(Ctx, S.get(field::ControlPoints), MaxPatchVertices);
    break;
  case Opcode::DclOutputPoints:
    if (Ctx.requireStage(Stage::Hull))
      M.OutputVertices =
          checkCount(Ctx, S.get(field::ControlPoints), MaxPatchVertices);
    break;
  case Opcode::DclTessDomain:
    M.InputPrimitive =
        lookUp(Ctx, S, field::TessDomain,
               {map(TessDomainKind::Isoline, Primitive::Isolines),
                map(TessDomainKind::Triangle, Primitive::Triangles),
                map(TessDomainKind::Quad, Primitive::Quads)});
    break;
  case Opcode::DclTessPartitioning:
    // The tessellator treats `pow2` as `integer`; rounding is up to the shader.
    M.Spacing = lookUp(
        Ctx, S, field::TessPartitioning,
        {map(TessPartitioning::Integer, Spacing::Equal),
         map(TessPartitioning::PowerOfTwo, Spacing::Equal),
         map(TessPartitioning::FractionalOdd, Spacing::FractionalOdd),
         map(TessPartitioning::FractionalEven, Spacing::FractionalEven)});
    break;
  case Opcode::DclTessOutput:
    declareTessellatorOutput(Ctx, S);
    break;
  default:
    break;
  }
}

void dxbc::declareMode(Context &Ctx, const Statement &S) {
  switch (Ctx.IF.Stage) {
  case Stage::Compute:
    if (S.opcode() == Opcode::DclThreadGroup)
      declareThreadGroup(Ctx, S);
    break;
  case Stage::Pixel:
    if (S.opcode() == Opcode::DclGlobalFlags)
      Ctx.IF.Modes.EarlyTests |=
          (S.get(field::GlobalFlags) & ForceEarlyDepthStencil) != 0;
    break;
  case Stage::Geometry:
    declareGeometryMode(Ctx, S);
    break;
  case Stage::Hull:
  case Stage::Domain:
    declareTessellationMode(Ctx, S);
    break;
  default:
    break;
  }
}

void dxbc::checkModes(Context &Ctx) {
  const Modes &M = Ctx.IF.Modes;
  const Stage S = Ctx.IF.Stage;
  const auto Require = [&](bool Present, Opcode Op) {
    if (!Present)
      Ctx.fail("a {0} shader needs '{1}'", getEnumName(S),
               getInfo(Op).Mnemonic);
  };
  if (S == Stage::Geometry) {
    Require(M.InputPrimitive != Primitive::None, Opcode::DclInputPrimitive);
    Require(M.OutputVertices, Opcode::DclMaxOut);
    // A shader that emits nothing declares no stream, and so no topology.
    if (M.OutputPrimitive == Primitive::None)
      Ctx.IF.Modes.OutputPrimitive = Primitive::Points;
  }
  if (S == Stage::Hull || S == Stage::Domain)
    Require(M.InputPrimitive != Primitive::None, Opcode::DclTessDomain);
  if (S == Stage::Hull)
    Require(M.OutputVertices, Opcode::DclOutputPoints);
}
