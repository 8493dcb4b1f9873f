//===- ClipPlanes.cpp - User clip planes ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Computes clip distances from the position and the user clip planes.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/State/ClipPlanes.h"
#include "StateBuilder.h"

using namespace llvm;
using namespace shaderopt;

/// What every device has, for clip and cull distances together.
static constexpr unsigned MaxDistances = 8;

static unsigned countDistances(const Interface &IF, Builtin Kind) {
  const unsigned Output = IF.findOutput(Kind);
  return Output == Unassigned ? 0 : IF.Outputs[Output].Rows;
}

/// Direct3D 9 has six planes. The other two have a name of their own, so
/// that a mask which is not fixed takes them only if they are set.
static StateId getPlane(unsigned Number) {
  const unsigned Usual = getStateInfo(StateKey::ClipPlane).Count;
  return Number < Usual ? StateId(StateKey::ClipPlane, Number)
                        : StateId(StateKey::ExtraClipPlane, Number - Usual);
}

Error ClipPlanesPass::apply(StateBuilder &B) {
  Interface &IF = B.IF;
  const unsigned Position = IF.findOutput(Builtin::Position);
  if (!B.makesVertices() || Position == Unassigned ||
      !B.Options.mayBeOn(StateKey::ClipPlanes))
    return Error::success();

  SmallVector<unsigned> Planes;
  for (const unsigned Plane : seq(MaxDistances))
    if (B.isFixed(StateKey::ClipPlanes)
            ? B.getFixed(StateKey::ClipPlanes) >> Plane & 1
            : getPlane(Plane).Key == StateKey::ClipPlane ||
                  B.Options.isSet(getPlane(Plane)))
      Planes.push_back(Plane);
  const unsigned FirstRow = countDistances(IF, Builtin::ClipDistance);
  const unsigned NumRows = FirstRow + Planes.size();
  if (NumRows + countDistances(IF, Builtin::CullDistance) > MaxDistances)
    return makeError(
        pastLimit("with the clip planes, the shader has more than the limit "
                  "of {0} clip and cull distances"),
        MaxDistances);
  const unsigned Distances = IF.getOrAddOutput(Builtin::ClipDistance);
  const unsigned Stream = IF.Outputs[Position].Stream;
  IF.Outputs[Distances].Rows = NumRows;
  IF.Outputs[Distances].Stream = Stream;

  auto Clip = [&] {
    Value *Vertex = B.loadOutput({Position});
    Value *Mask = B.read(StateKey::ClipPlanes);
    unsigned Row = FirstRow;
    for (const unsigned Plane : Planes) {
      Value *Distance = B.createDot(Vertex, B.read(getPlane(Plane)));
      Value *IsOn = B.CreateIsNotNull(B.CreateAnd(Mask, 1 << Plane));
      B.storeOutput({Distances, Row++},
                    B.CreateSelect(IsOn, Distance, B.getFloat(0)));
    }
  };
  return B.forEachEnd(StateKey::ClipPlanes, Clip, Stream);
}
