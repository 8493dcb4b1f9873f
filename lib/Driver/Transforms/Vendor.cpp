//===- Vendor.cpp - Options for vendor intrinsics -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Reads the option that names the slot of NVAPI.
///
//===----------------------------------------------------------------------===//

#include "Component.h"
#include "shaderopt/Transforms/Vendor/DecodeNVAPI.h"

using namespace llvm;
using namespace shaderopt;

static constexpr OptionInfo Rows[] = {
    {"nvapi-slot", "u<n>[,space<n>]",
     "The UAV through which shaders call NVAPI (default: found by its name)",
     [](TranslateOptions &O, const OptionValue &V) {
       return parseNVAPISlot(V.Text).moveInto(O.NVAPISlot);
     }},
};

OptionGroup shaderopt::getVendorOptions() {
  return {"Options for vendor intrinsics", Rows};
}
