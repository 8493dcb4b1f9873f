//===- Modes.cpp - A program's modes --------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Takes each stage's modes from the host, the header and the wrapper.
///
//===----------------------------------------------------------------------===//

#include "Modes.h"
#include "shaderopt/Support/Error.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::maxwell;

/// The hardware's limits.
constexpr unsigned MaxWorkgroupThreads = 2048;
constexpr unsigned MaxInvocations = 32, MaxGeometryVertices = 1024;

/// The host's answer, or else \p Given, if that is one of \p Allowed.
template <typename E>
static std::optional<E> choose(const Host &Outside, Topic About,
                               std::initializer_list<E> Allowed,
                               std::optional<unsigned> Given = std::nullopt) {
  if (Answer Asked = Outside.ask(About)) {
    const E *Found =
        find_if(Allowed, [&](E Case) { return unsigned(Case) == *Asked; });
    Given = Found - Allowed.begin();
  }
  if (!Given || *Given >= Allowed.size())
    return std::nullopt;
  return Allowed.begin()[*Given];
}

static Error setCompute(const Program &P, const Host &Outside, Modes &Out) {
  uint64_t Threads = 1;
  for (unsigned Axis = 0; Axis != 3; ++Axis) {
    Out.WorkgroupSize[Axis] =
        Outside.ask(Topic::WorkgroupSize, Axis).value_or(P.WorkgroupSize[Axis]);
    Threads = SaturatingMultiply<uint64_t>(Threads, Out.WorkgroupSize[Axis]);
  }
  if (Threads == 0)
    return makeError(wrongUsage(
        "the workgroup size is not known; give it with --workgroup-size"));
  if (Threads > MaxWorkgroupThreads)
    return makeError(pastLimit("the workgroup has more than {0} threads"),
                     MaxWorkgroupThreads);
  return Error::success();
}

static Error setDomain(const Program &P, const Host &Outside, Modes &Out) {
  // DKSH has two bits for each. Its outputs are points, lines, ccw and cw.
  auto Given = [&](unsigned First) -> std::optional<unsigned> {
    if (P.Wrapper != Wrapper::DKSH)
      return std::nullopt;
    return P.Tessellation >> First & 3;
  };
  auto Domain = choose(
      Outside, Topic::TessellationDomain,
      {Primitive::Isolines, Primitive::Triangles, Primitive::Quads}, Given(0));
  auto Division =
      choose(Outside, Topic::TessellationSpacing,
             {Spacing::Equal, Spacing::FractionalOdd, Spacing::FractionalEven},
             Given(4));
  auto Order = choose(Outside, Topic::TessellationWinding,
                      {Winding::None, Winding::Ccw, Winding::Ccw, Winding::Cw},
                      Given(8));
  if (!Domain || !Division || !Order)
    return makeError(wrongUsage("a domain program needs --tessellation"));
  Out.InputPrimitive = *Domain;
  Out.Spacing = *Division;
  Out.Winding = *Order == Winding::None ? Winding::Ccw : *Order;
  if (*Order == Winding::None)
    Out.OutputPrimitive = Primitive::Points;
  return Error::success();
}

static Error setGeometry(const Program &P, const Host &Outside, Modes &Out) {
  const ProgramHeader &Header = *P.Header;
  auto Input =
      choose(Outside, Topic::InputTopology,
             {Primitive::Points, Primitive::Lines, Primitive::LinesAdjacency,
              Primitive::Triangles, Primitive::TrianglesAdjacency});
  if (!Input)
    return makeError(wrongUsage("a geometry program needs --input-topology"));
  Out.InputPrimitive = *Input;
  // What a passthrough program emits follows from what it takes.
  if (isPassthrough(P))
    return Error::success();
  switch (unsigned Topology = Header[ProgramHeader::OutputTopology]) {
  case ProgramHeader::Points:
    Out.OutputPrimitive = Primitive::Points;
    break;
  case ProgramHeader::LineStrip:
    Out.OutputPrimitive = Primitive::Lines;
    break;
  case ProgramHeader::TriangleStrip:
    Out.OutputPrimitive = Primitive::Triangles;
    break;
  default:
    return makeError("the header has the unknown output topology {0}",
                     Topology);
  }
  Out.Invocations = std::max(Header[ProgramHeader::Threads], 1u);
  Out.OutputVertices = std::max(Header[ProgramHeader::MaxVertices], 1u);
  if (Out.Invocations > MaxInvocations ||
      Out.OutputVertices > MaxGeometryVertices)
    return makeError(
        pastLimit("the header has more than {0} invocations or {1} vertices"),
        MaxInvocations, MaxGeometryVertices);
  return Error::success();
}

Error maxwell::setModes(const Program &P, const Host &Outside, Interface &IF) {
  Modes &Out = IF.Modes;
  switch (IF.Stage = P.getStage()) {
  case Stage::Compute:
    return setCompute(P, Outside, Out);
  case Stage::Hull:
    Out.OutputVertices = (*P.Header)[ProgramHeader::Threads];
    if (Out.OutputVertices == 0 || Out.OutputVertices > MaxPatchVertices)
      return makeError("the header has {0} output vertices, not 1 to {1}",
                       Out.OutputVertices, MaxPatchVertices);
    return Error::success();
  case Stage::Domain:
    return setDomain(P, Outside, Out);
  case Stage::Geometry:
    return setGeometry(P, Outside, Out);
  default:
    Out.PostDepthCoverage = P.PixelModes & PostDepthCoverage;
    Out.EarlyTests = P.PixelModes & (EarlyTests | PostDepthCoverage);
    return Error::success();
  }
}
