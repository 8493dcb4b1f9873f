//===- Applicability.h - Options that cannot take effect --------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Refuses options that would have no effect, so that none is silently ignored.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_DRIVER_APPLICABILITY_H
#define SHADEROPT_LIB_DRIVER_APPLICABILITY_H

#include "shaderopt/Driver/Options.h"
#include "shaderopt/IR/Enums.h"

namespace shaderopt {

/// Refuses the options that the target and the environment cannot honour.
Error checkTarget(const TranslateOptions &Options);
/// The same for the stages of a pipeline that are translated together.
Error checkLinking(const TranslateOptions &Options);

/// These refuse the options that are for other inputs, unless the options are
/// meant for mixed inputs. What applies to one stage of a graphics pipeline is
/// accepted for all of them.
Error checkInputFormat(const TranslateOptions &Options, InputFormat Format);
Error checkStage(const TranslateOptions &Options, Stage S);

/// Whether a pipeline can run \p Second directly after \p First.
bool canFollow(Stage First, Stage Second);

} // namespace shaderopt

#endif // SHADEROPT_LIB_DRIVER_APPLICABILITY_H
