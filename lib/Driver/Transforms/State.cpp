//===- State.cpp - Pipeline state in the driver ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Joins --state and its passes to the driver.
///
//===----------------------------------------------------------------------===//

#include "Component.h"
#include "Pipeline.h"
#include "shaderopt/Transforms/ControlFlow/InlineCalls.h"
#include "shaderopt/Transforms/State/AdjustClipSpace.h"
#include "shaderopt/Transforms/State/AlphaTest.h"
#include "shaderopt/Transforms/State/ClipPlanes.h"
#include "shaderopt/Transforms/State/DualSource.h"
#include "shaderopt/Transforms/State/FlatShading.h"
#include "shaderopt/Transforms/State/Fog.h"
#include "shaderopt/Transforms/State/HalfPixel.h"
#include "shaderopt/Transforms/State/LowerState.h"
#include "shaderopt/Transforms/State/OutputSwizzle.h"
#include "shaderopt/Transforms/State/PointSize.h"
#include "shaderopt/Transforms/State/PointSprite.h"
#include "shaderopt/Transforms/State/SamplerState.h"

using namespace shaderopt;

static constexpr OptionInfo Rows[] = {
    {"state", "name=value",
     "Set pipeline state to a value, to spec:<id> or to uniform",
     [](TranslateOptions &O, const OptionValue &V) {
       return O.State.set(V.Text);
     }},
    {"flip-y", "", "Negate the position's y",
     [](TranslateOptions &O, const OptionValue &V) {
       return V.toFlag(O.ClipSpace.FlipY);
     }},
    {"depth-range", "zero-to-one|minus-one-to-one",
     "The depth range of the caller's clip space (default: zero-to-one)",
     [](TranslateOptions &O, const OptionValue &V) {
       return V.toEnum<bool>({"zero-to-one", "minus-one-to-one"},
                             O.ClipSpace.SignedDepth);
     }},
};

namespace {

class StateTransforms final : public TransformGroup {
  OptionGroup getOptions() const override {
    return {"Pipeline state options", Rows};
  }

  void addPasses(Pipeline &Passes, const Job &J) const override {
    StateOptions State = J.Options.State;
    // Where it comes from by default depends on the target.
    State.KeepsSampleCount = true;
    if (State.empty()) {
      // Printed IR keeps its `state` operations for a later run to settle.
      if (J.Options.Target != OutputFormat::LLVM &&
          J.Options.Target != OutputFormat::Bitcode)
        Passes.add(LowerStatePass(State));
      return;
    }
    Passes.add(LowerStatePass(State));
    Passes.add(SamplerStatePass(State));
    Passes.add(PointSpritePass(State));
    Passes.add(FlatShadingPass(State));
    if (J.mayFeedRasterizer()) {
      // The planes clip the position that the shader gave.
      Passes.add(ClipPlanesPass(State));
      Passes.add(HalfPixelPass(State));
    }
    Passes.add(PointSizePass(State));
    // Both sources take target 0's swizzle, after all that means true colours.
    Passes.add(DualSourcePass(State));
    Passes.add(FogPass(State));
    Passes.add(AlphaTestPass(State));
    Passes.add(OutputSwizzlePass(State));
  }

  void addTargetPasses(Pipeline &Passes, const Job &J) const override {
    // A caller of writeShader may have run its own passes in place of ours.
    StateOptions State = J.Options.State;
    State.KeepsSampleCount = J.Env.isOpenGL();
    Passes.add(LowerStatePass(std::move(State)));
    if (J.Options.ClipSpace.any() && J.mayFeedRasterizer()) {
      Passes.add(InlineCallsPass());
      Passes.add(AdjustClipSpacePass(J.Options.ClipSpace));
    }
  }
};

} // namespace

const TransformGroup &shaderopt::getStateTransforms() {
  static const StateTransforms Instance;
  return Instance;
}
