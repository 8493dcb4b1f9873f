//===- PointSize.cpp - The size of points ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Supplies and clamps the point size.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/State/PointSize.h"
#include "StateBuilder.h"

using namespace llvm;
using namespace shaderopt;

Error PointSizePass::apply(StateBuilder &B) {
  const bool Written = B.IF.findOutput(Builtin::PointSize) != Unassigned;
  const bool HasMin = B.Options.isSet(StateKey::PointSizeMin);
  const bool HasMax = B.Options.isSet(StateKey::PointSizeMax);
  if (!B.makesVertices() ||
      !(HasMin || HasMax || (!Written && B.Options.isSet(StateKey::PointSize))))
    return Error::success();

  const unsigned Output = B.IF.getOrAddOutput(Builtin::PointSize);
  auto Edit = [&] {
    Value *Size =
        Written ? B.loadOutput({Output}) : B.read(StateKey::PointSize);
    if (HasMin)
      Size = B.createMath(Intrinsic::maximumnum,
                          {Size, B.read(StateKey::PointSizeMin)});
    if (HasMax)
      Size = B.createMath(Intrinsic::minimumnum,
                          {Size, B.read(StateKey::PointSizeMax)});
    B.storeOutput({Output}, Size);
  };
  return B.forEachEnd(StateKey::PointSize, Edit, B.IF.Outputs[Output].Stream);
}
