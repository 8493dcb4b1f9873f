//===- EarlyTests.cpp - Tests depth before shading ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Makes the depth and stencil tests run before a pixel shader.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/State/EarlyTests.h"
#include "StateBuilder.h"

using namespace llvm;
using namespace shaderopt;

Error EarlyTestsPass::apply(StateBuilder &B) {
  if (B.IF.Stage == Stage::Pixel && B.Options.mayBeOn(StateKey::EarlyTests))
    B.IF.Modes.EarlyTests = true;
  return Error::success();
}
