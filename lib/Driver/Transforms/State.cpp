//===- State.cpp - Pipeline state in the driver ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Reads the options for pipeline state.
///
//===----------------------------------------------------------------------===//

#include "Component.h"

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
     "The depth range of the caller's clip space\n"
     "(default: zero-to-one, or minus-one-to-one without clip control)",
     [](TranslateOptions &O, const OptionValue &V) {
       O.ClipSpace.KeepsDepth = V.Text == "zero-to-one";
       return V.toEnum<bool>({"zero-to-one", "minus-one-to-one"},
                             O.ClipSpace.SignedDepth);
     }},
};

OptionGroup shaderopt::getStateOptions() {
  return {"Pipeline state options", Rows};
}
