//===- Places.h - Places in the inputs --------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Names the inputs for `-g`, and finds the place of an error that has none.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TOOLS_SHADEROPT_PLACES_H
#define SHADEROPT_TOOLS_SHADEROPT_PLACES_H

#include "shaderopt/Driver/Options.h"

namespace shaderopt::tool {

/// Calls \p Translate with \p Options and the names of \p Inputs.
///
/// A pass knows the place of an error only from source lines, which would slow
/// every translation down. So after an error without a place, this translates
/// once more with `-g`, unless passes would then print twice.
Error translateWithPlaces(
    ArrayRef<std::string> Inputs, const TranslateOptions &Options,
    llvm::function_ref<Error(const TranslateOptions &)> Translate);

} // namespace shaderopt::tool

#endif // SHADEROPT_TOOLS_SHADEROPT_PLACES_H
