//===- DualSource.cpp - Dual-source blending ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Makes render target 1 the second blend source of target 0.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/State/DualSource.h"
#include "StateBuilder.h"

using namespace llvm;
using namespace shaderopt;

Error DualSourcePass::apply(StateBuilder &B) {
  if (B.IF.Stage != Stage::Pixel || !B.Options.mayBeOn(StateKey::DualSource))
    return Error::success();
  for (Varying &V : B.IF.Outputs) {
    if (V.isBuiltin())
      continue;
    if (V.Location > 1 || V.getNumLocations() > 1)
      return makeError(
          wrongUsage("dual-source blending needs targets 0 and 1 as separate "
                     "outputs, and allows no others"));
    if (V.Location == 1) {
      V.Location = 0;
      V.BlendIndex = 1;
    }
  }
  return Error::success();
}
